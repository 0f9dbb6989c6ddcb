//! Who is calling, and what they may do.
//!
//! Access is an allow-list. A use case asks for a [`Permission`], never for a role, and a caller has only
//! the permissions that are listed for them here.

use std::{
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
};

use super::{
    Error, Judge, Result,
    state::{ContestState, State},
    token,
};
use crate::contest::{
    ContestId, ContestSettings, LeaderboardKind, Moment, Participant, ParticipantSlot, Party, Role,
    TokenHash, Visibility, admission,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Permission {
    // These are about one contest. The admin has them in every contest, and a participant in their own.
    /// See the contest and its public leaderboard, even if it is for participants only.
    SeeContest,
    /// Read the problems from the start on, submit for oneself, and read one's own submissions.
    Compete,
    /// Read every test and every submission, and submit for any contestant.
    ActAsJury,
    /// Claim its programs, and report how they ran.
    RunPrograms,
    SeeUnfrozenLeaderboard,

    // These are about the whole server.
    /// Call the checkers, and read back one's own checks.
    UseCheckers,
    ReadAllChecks,
    /// Change any contest, and operate the server.
    Administer,
}

/// The contests whose jobs a runner may take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Scope {
    AllContests,
    Contest(ContestId),
}

impl Scope {
    pub fn covers(&self, contest: &str) -> bool {
        match self {
            Self::AllContests => true,
            Self::Contest(own) => **own == *contest,
        }
    }
}

const ADMIN_PERMISSIONS: &[Permission] = &[
    Permission::SeeContest,
    Permission::ActAsJury,
    Permission::RunPrograms,
    Permission::SeeUnfrozenLeaderboard,
    Permission::UseCheckers,
    Permission::ReadAllChecks,
    Permission::Administer,
];

fn permissions_of(participant: &Participant) -> &'static [Permission] {
    match participant.role {
        // A disqualified contestant may still read. It is `admission` that refuses their submissions.
        Role::Contestant => &[Permission::SeeContest, Permission::Compete],
        Role::Runner if participant.disqualified => &[Permission::SeeContest],
        Role::Runner => {
            &[Permission::SeeContest, Permission::ActAsJury, Permission::RunPrograms, Permission::UseCheckers]
        }
    }
}

/// Whether callers without [`Permission::UseCheckers`] may call the checkers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckerAccess {
    Jury,
    /// They may, and their calls are not recorded.
    Open,
}

#[derive(Clone)]
pub(crate) enum Caller {
    Anonymous(IpAddr),
    Admin,
    Participant(ParticipantCaller),
}

/// A participant, as they were when their call began.
#[derive(Clone)]
pub(crate) struct ParticipantCaller {
    pub contest: ContestId,
    pub participant: Arc<Participant>,
    pub(super) slot: ParticipantSlot,
    pub(super) token: TokenHash,
}

/// What the limits for each caller are counted by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CallerKey {
    Admin,
    Token(TokenHash),
    Address(IpAddr),
}

impl Judge {
    pub fn authenticate(&self, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        let Some(token) = token.map(token::hash) else { return Ok(Caller::Anonymous(address)) };
        if token == self.admin_token {
            return Ok(Caller::Admin);
        }
        self.shared.state.read().holder_of(token).map(Caller::Participant).ok_or(Error::UnknownToken)
    }

    /// The contests whose programs the caller may run, going by their token as it stands now.
    pub(super) fn runner_scope(&self, caller: &Caller) -> Result<Scope> {
        caller.require_runner()?;
        let Caller::Participant(runner) = caller else { return Ok(Scope::AllContests) };
        self.state()?.enter(caller, &runner.contest)?;
        Ok(Scope::Contest(runner.contest.clone()))
    }
}

impl Caller {
    pub fn key(&self) -> CallerKey {
        match self {
            Self::Admin => CallerKey::Admin,
            Self::Participant(caller) => CallerKey::Token(caller.token),
            Self::Anonymous(address) => CallerKey::Address(match address.to_canonical() {
                // One host may use any address of its /64, so only the first 64 bits tell callers apart.
                IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
                address => address,
            }),
        }
    }

    /// For a permission that is about one contest, use [`Self::has_in`].
    pub(super) fn has(&self, permission: Permission) -> bool {
        let permissions = match self {
            Self::Anonymous(_) => &[],
            Self::Admin => ADMIN_PERMISSIONS,
            Self::Participant(caller) => permissions_of(&caller.participant),
        };
        permissions.contains(&permission)
    }

    fn has_in(&self, contest: &str, permission: Permission) -> bool {
        let is_their_contest = matches!(self, Self::Admin) || self.as_participant_of(contest).is_some();
        is_their_contest && self.has(permission)
    }

    /// The error for a caller who lacks a permission. One without a token is asked for a token instead.
    pub fn refusal(&self, why: &'static str) -> Error {
        if matches!(self, Self::Anonymous(_)) { Error::NoToken } else { Error::Denied(why) }
    }

    pub fn require_admin(&self) -> Result<()> {
        if self.has(Permission::Administer) { Ok(()) } else { Err(self.refusal("only an admin may do this")) }
    }

    pub fn require_runner(&self) -> Result<()> {
        if self.has(Permission::RunPrograms) {
            Ok(())
        } else {
            Err(self.refusal("only a runner or an admin may do this"))
        }
    }

    pub(super) fn as_participant_of(&self, contest: &str) -> Option<&ParticipantCaller> {
        match self {
            Self::Participant(caller) if *caller.contest == *contest => Some(caller),
            _ => None,
        }
    }

    /// The caller, if they compete in their contest.
    pub fn as_contestant(&self) -> Option<&ParticipantCaller> {
        match self {
            Self::Participant(caller) if self.has(Permission::Compete) => Some(caller),
            _ => None,
        }
    }

    /// Before the start, only the jury may know what the problems are called, or how many there are.
    pub(super) fn may_know_problems(&self, contest: &ContestSettings, now: Moment) -> bool {
        self.has_in(&contest.id, Permission::ActAsJury) || admission::require_started(contest, now).is_ok()
    }

    pub(super) fn can_see(&self, contest: &ContestSettings) -> bool {
        contest.visibility == Visibility::Public || self.has_in(&contest.id, Permission::SeeContest)
    }
}

/// On whose behalf a caller has entered a contest.
#[derive(Clone, Copy)]
pub(super) enum Acting<'a> {
    AsContestant(&'a ParticipantCaller),
    AsJury,
}

impl Acting<'_> {
    pub fn party(self) -> Party {
        match self {
            Self::AsContestant(_) => Party::Contestant,
            Self::AsJury => Party::Jury,
        }
    }
}

/// A contest that the caller takes part in.
#[derive(Clone, Copy)]
pub(super) struct Entered<'state, 'caller> {
    pub contest: &'state ContestState,
    pub acting: Acting<'caller>,
}

impl Entered<'_, '_> {
    /// The participant whom a request is about, given the id that it has `named`, if any.
    ///
    /// The jury may name anybody, or nobody. A contestant's request is always about themselves, and gets
    /// `refusal` if it names another.
    pub fn participant_meant(
        &self,
        named: Option<&str>,
        refusal: &'static str,
    ) -> Result<Option<ParticipantSlot>> {
        match (self.acting, named) {
            (Acting::AsJury, Some(id)) => self.contest.roster.slot_of(id).map(Some),
            (Acting::AsJury, None) => Ok(None),
            (Acting::AsContestant(caller), Some(id)) if *id != *caller.participant.id => {
                Err(Error::Denied(refusal))
            }
            (Acting::AsContestant(caller), _) => Ok(Some(caller.slot)),
        }
    }
}

impl State {
    fn holder_of(&self, token: TokenHash) -> Option<ParticipantCaller> {
        let holder = self.token_holders.get(&token)?;
        let participant = self.contests.get(&holder.contest)?.roster.participant(holder.slot)?.clone();
        Some(ParticipantCaller { contest: holder.contest.clone(), participant, slot: holder.slot, token })
    }

    /// Fails if the caller's token has been reset or deleted since their call began. A request can take
    /// long to arrive, and a stream stays open.
    pub(super) fn require_token_still_valid(&self, caller: &Caller) -> Result<()> {
        match caller {
            Caller::Participant(caller) if !self.token_holders.contains_key(&caller.token) => {
                Err(Error::UnknownToken)
            }
            _ => Ok(()),
        }
    }

    /// A contest that the caller may look at. They are told that any other does not exist.
    pub(super) fn visible_contest(&self, caller: &Caller, id: &str) -> Result<&ContestState> {
        let visible = self.contests.get(id).filter(|contest| caller.can_see(contest.settings()));
        visible.ok_or_else(|| Error::unknown("contest", id))
    }

    /// A contest whose leaderboard of this kind the caller may look at.
    pub(super) fn contest_for_leaderboard(
        &self,
        caller: &Caller,
        id: &str,
        kind: LeaderboardKind,
    ) -> Result<&ContestState> {
        if kind != LeaderboardKind::Public && !caller.has_in(id, Permission::SeeUnfrozenLeaderboard) {
            return Err(caller.refusal("only an admin may read the unfrozen standings"));
        }
        self.visible_contest(caller, id)
    }

    /// A contest that the caller takes part in, as a contestant or for the jury.
    pub(super) fn enter<'caller>(&self, caller: &'caller Caller, id: &str) -> Result<Entered<'_, 'caller>> {
        if matches!(caller, Caller::Anonymous(_)) {
            return Err(Error::NoToken);
        }
        self.require_token_still_valid(caller)?;
        let contest = self.visible_contest(caller, id)?;
        if matches!(caller, Caller::Admin) && caller.has_in(id, Permission::ActAsJury) {
            return Ok(Entered { contest, acting: Acting::AsJury });
        }
        let other_contest = || Error::Denied("this token belongs to another contest");
        let caller = caller.as_participant_of(id).ok_or_else(other_contest)?;
        // They may have been disqualified since their call began, so the roster is asked again.
        let participant = contest.roster.participant(caller.slot).ok_or_else(other_contest)?;
        let permissions = permissions_of(participant);
        if permissions.contains(&Permission::Compete) {
            Ok(Entered { contest, acting: Acting::AsContestant(caller) })
        } else if permissions.contains(&Permission::ActAsJury) {
            Ok(Entered { contest, acting: Acting::AsJury })
        } else if participant.disqualified {
            Err(Error::Disqualified)
        } else {
            Err(Error::Denied("this token's role takes no part in the contest"))
        }
    }

    /// Like [`Self::enter`], but only the jury may come in before the start.
    pub(super) fn enter_started<'caller>(
        &self,
        caller: &'caller Caller,
        id: &str,
        now: Moment,
    ) -> Result<Entered<'_, 'caller>> {
        let entered = self.enter(caller, id)?;
        if entered.acting.party() != Party::Jury {
            admission::require_started(entered.contest.settings(), now)?;
        }
        Ok(entered)
    }
}
