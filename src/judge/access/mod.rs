//! Who is calling, and what they may do.
//!
//! Access is an allow-list. A use case asks for a [`Permission`], never for a role, and a caller has only
//! the permissions that are listed for them here.

mod contests;

use std::{
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
};

pub(super) use self::contests::{Acting, Entered};
use super::{Error, Judge, Result, state::ContestState, token};
use crate::contest::{
    Action, Actor, ContestId, ContestSettings, Moment, Participant, ParticipantSlot, RequestDigest,
    RequestId, Role, TokenHash, Visibility, Word, admission,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Permission {
    // The next permissions are about one contest. The admin has them in every contest, and a participant in their own.
    /// See the contest and its public leaderboard, even if it is for participants only.
    SeeContest,
    /// Read the problems from the start on, submit for oneself, and read one's own submissions.
    Compete,
    /// Read every test and every submission.
    ActAsJury,
    /// Submit for the contestants, and start their windows.
    SubmitForOthers,
    /// Claim the contest's programs, and report how they ran.
    RunPrograms,
    /// Read all that is kept from the public, answer, announce, correct verdicts, move the times, and manage the
    /// contestants. Only the contest's officials (its jurors and the admin) have this permission.
    Officiate,

    // The next permissions are about the whole server.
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

const FOR_OFFICIALS: &str = "only an admin or one of the contest's jurors may do this";

const ADMIN_PERMISSIONS: &[Permission] = &[
    Permission::SeeContest,
    Permission::ActAsJury,
    Permission::RunPrograms,
    Permission::SubmitForOthers,
    Permission::Officiate,
    Permission::UseCheckers,
    Permission::ReadAllChecks,
    Permission::Administer,
];

fn permissions_of(participant: &Participant) -> &'static [Permission] {
    match participant.role {
        // A disqualified contestant may still read. `admission` refuses their submissions.
        Role::Contestant => &[Permission::SeeContest, Permission::Compete],
        Role::Runner | Role::Jury if participant.disqualified => &[Permission::SeeContest],
        Role::Runner => &[
            Permission::SeeContest,
            Permission::ActAsJury,
            Permission::SubmitForOthers,
            Permission::RunPrograms,
            Permission::UseCheckers,
        ],
        Role::Jury => &[Permission::SeeContest, Permission::ActAsJury, Permission::Officiate],
    }
}

/// Whether callers without [`Permission::UseCheckers`] may call the checkers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckerAccess {
    Jury,
    /// Anybody may call the checkers. Calls without the permission are not recorded.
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

    /// A juror of any contest passes this check. [`State::officiate`] checks the contest too.
    pub fn require_official(&self) -> Result<()> {
        if self.has(Permission::Officiate) { Ok(()) } else { Err(self.refusal(FOR_OFFICIALS)) }
    }

    /// Whom the audit log names for what an official does.
    pub(super) fn actor(&self) -> Result<Actor> {
        self.require_official()?;
        Ok(match self {
            Self::Participant(juror) => Actor::Juror(juror.participant.id.clone()),
            Self::Admin | Self::Anonymous(_) => Actor::Admin,
        })
    }

    /// Returns what a repeat of this caller's request is known by. A request with no id is never a repeat.
    pub(super) fn request_digest(
        &self,
        id: Option<RequestId>,
        action: Action,
        content: &[&str],
    ) -> Option<RequestDigest> {
        let sender = match self {
            Self::Participant(own) => &own.participant.id,
            Self::Admin | Self::Anonymous(_) => "",
        };
        Some(RequestDigest::new(&id?, &[&[sender, action.word()], content].concat()))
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

    /// The caller as this contest's roster has them now. They may have started since their call began.
    pub(super) fn in_roster_of<'a>(&self, contest: &'a ContestState) -> Option<&'a Participant> {
        let own = self.as_participant_of(&contest.settings().id)?;
        contest.roster.get(own.slot).filter(|entry| entry.token == own.token).map(|entry| &*entry.participant)
    }

    /// Before their start, only the jury may know what the problems are called, or how many there are.
    pub(super) fn may_know_problems(&self, contest: &ContestState, now: Moment) -> bool {
        self.is_jury_of(contest)
            || admission::require_started(contest.settings(), self.in_roster_of(contest), now).is_ok()
    }

    /// Where each contestant has their own window, only the jury and those who have finished see others' results
    /// before the end.
    pub(super) fn may_see_results(&self, contest: &ContestState, now: Moment) -> bool {
        self.is_jury_of(contest) || contest.settings().shows_results_to(self.in_roster_of(contest), now)
    }

    fn is_jury_of(&self, contest: &ContestState) -> bool {
        let permissions = match self {
            Self::Admin => ADMIN_PERMISSIONS,
            Self::Anonymous(_) | Self::Participant(_) => {
                self.in_roster_of(contest).map_or(&[][..], permissions_of)
            }
        };
        permissions.contains(&Permission::ActAsJury)
    }

    pub(super) fn can_see(&self, contest: &ContestSettings) -> bool {
        contest.visibility == Visibility::Public || self.has_in(&contest.id, Permission::SeeContest)
    }
}
