//! Who is calling, and what they may do.
//!
//! Access is an allow-list. A use case asks for a [`Permission`], never for a role, and a caller has only
//! the permissions that are listed for them in `permissions`.

mod accounts;
mod contests;
mod permissions;

use std::{
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
};

use self::permissions::{ADMIN_PERMISSIONS, RUNNER_PERMISSIONS, SITE_PERMISSIONS, permissions_of};
pub(super) use self::{
    contests::{Acting, Entered},
    permissions::Permission,
};
use super::{Error, Judge, Result, state::ContestState, token};
use crate::contest::{
    Action, Actor, ContestId, ContestSettings, Moment, NamedToken, Participant, ParticipantSlot,
    RequestDigest, RequestId, ServerRole, TokenHash, Username, Visibility, Word, admission,
};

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
    Account(AccountCaller),
    /// A site, or a runner for the whole server.
    Named(Arc<NamedToken>),
    /// Reads the public results of a season's round for somebody who took part in another. No request has this caller.
    Spectator,
}

/// A person who is signed in, with their participants as they were when the call began.
#[derive(Clone)]
pub(crate) struct AccountCaller {
    pub username: Username,
    pub(super) token: TokenHash,
    pub(super) address: IpAddr,
    entries: Arc<[ParticipantCaller]>,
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
    /// All of a person's sessions, by a hash of the username, which unlike a `String` is `Copy`.
    Account(TokenHash),
    Named(TokenHash),
    Address(IpAddr),
}

impl CallerKey {
    fn of_address(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            // One host may use any address of its /64, so only the first 64 bits tell callers apart.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

impl Judge {
    pub fn authenticate(&self, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        let Some(token) = token.map(token::hash) else { return Ok(Caller::Anonymous(address)) };
        if token == self.admin_token {
            return Ok(Caller::Admin);
        }
        let state = self.shared.state.read();
        if let Some(holder) = state.holder_of(token) {
            return Ok(Caller::Participant(holder));
        }
        let named = state.named_tokens.get(&token).cloned().map(Caller::Named);
        named.or_else(|| state.signed_in(token, address, self.now())).ok_or(Error::UnknownToken)
    }

    /// Returns the caller with their account's participants as they are now. Fails if their session has ended.
    pub(super) fn up_to_date(&self, caller: &Caller) -> Result<Caller> {
        let Caller::Account(own) = caller else { return Ok(caller.clone()) };
        self.shared.state.read().signed_in(own.token, own.address, self.now()).ok_or(Error::UnknownToken)
    }

    /// The contests whose programs the caller may run, going by their token as it stands now.
    pub(super) fn runner_scope(&self, caller: &Caller) -> Result<Scope> {
        caller.require_runner()?;
        self.shared.state.read().require_token_still_valid(caller)?;
        let Caller::Participant(runner) = caller else { return Ok(Scope::AllContests) };
        self.state()?.enter(caller, &runner.contest)?;
        Ok(Scope::Contest(runner.contest.clone()))
    }
}

impl ParticipantCaller {
    fn has(&self, permission: Permission) -> bool {
        permissions_of(&self.participant).contains(&permission)
    }
}

impl Caller {
    pub fn key(&self) -> CallerKey {
        match self {
            Self::Admin => CallerKey::Admin,
            Self::Participant(caller) => CallerKey::Token(caller.token),
            Self::Account(caller) => CallerKey::Account(token::hash(&caller.username)),
            Self::Named(token) => CallerKey::Named(token.hash),
            Self::Anonymous(address) => CallerKey::of_address(*address),
            Self::Spectator => CallerKey::of_address(Ipv6Addr::UNSPECIFIED.into()),
        }
    }

    /// Like [`Self::key`], but goes by the address for somebody who is signed in.
    pub(super) fn address_key(&self) -> CallerKey {
        if let Self::Account(caller) = self { CallerKey::of_address(caller.address) } else { self.key() }
    }

    /// The participants that the caller acts as.
    fn entries(&self) -> &[ParticipantCaller] {
        match self {
            Self::Participant(caller) => std::slice::from_ref(caller),
            Self::Account(caller) => &caller.entries,
            Self::Anonymous(_) | Self::Admin | Self::Named(_) | Self::Spectator => &[],
        }
    }

    fn has_everywhere(&self, permission: Permission) -> bool {
        let permissions = match self {
            Self::Admin => ADMIN_PERMISSIONS,
            Self::Named(token) if token.role == ServerRole::Site => SITE_PERMISSIONS,
            Self::Named(_) => RUNNER_PERMISSIONS,
            Self::Spectator => &[Permission::SeeContest],
            Self::Anonymous(_) | Self::Participant(_) | Self::Account(_) => &[],
        };
        permissions.contains(&permission)
    }

    /// For a permission that is about one contest, use [`Self::has_in`].
    pub(super) fn has(&self, permission: Permission) -> bool {
        self.has_everywhere(permission) || self.entries().iter().any(|own| own.has(permission))
    }

    fn has_in(&self, contest: &str, permission: Permission) -> bool {
        self.has_everywhere(permission)
            || self.as_participant_of(contest).is_some_and(|own| own.has(permission))
    }

    /// The error for a caller who lacks a permission. One without a token is asked for a token instead.
    pub fn refusal(&self, why: &'static str) -> Error {
        if matches!(self, Self::Anonymous(_)) { Error::NoToken } else { Error::Denied(why) }
    }

    fn require(&self, permission: Permission, why: &'static str) -> Result<()> {
        if self.has(permission) { Ok(()) } else { Err(self.refusal(why)) }
    }

    pub fn require_admin(&self) -> Result<()> {
        self.require(Permission::Administer, "only an admin may do this")
    }

    /// A juror of any contest passes this check. [`State::officiate`] checks the contest too.
    pub fn require_official(&self) -> Result<()> {
        self.require(Permission::Officiate, FOR_OFFICIALS)
    }

    pub fn require_admin_or_site(&self) -> Result<()> {
        self.require(Permission::ManageAccounts, "only an admin or a site may do this")
    }

    /// Whom the audit log names for what the admin or a site does.
    pub(super) fn server_actor(&self) -> Option<Actor> {
        match self {
            Self::Admin => Some(Actor::Admin),
            Self::Named(token) if token.role == ServerRole::Site => Some(Actor::Site(token.name.clone())),
            _ => None,
        }
    }

    /// Whom the audit log names for what the caller does to this contest.
    pub(super) fn actor_in(&self, contest: &str) -> Result<Actor> {
        let juror = self.as_participant_of(contest).filter(|own| own.has(Permission::Officiate));
        let actor = juror.map(|own| Actor::Juror(own.participant.id.clone())).or_else(|| self.server_actor());
        actor.ok_or_else(|| self.refusal(FOR_OFFICIALS))
    }

    /// Returns what a repeat of this caller's request is known by. A request with no id is never a repeat.
    pub(super) fn request_digest(
        &self,
        contest: &str,
        id: Option<RequestId>,
        action: Action,
        content: &[&str],
    ) -> Option<RequestDigest> {
        let sender = self.as_participant_of(contest).map_or("", |own| &own.participant.id);
        Some(RequestDigest::new(&id?, &[&[sender, action.word()], content].concat()))
    }

    pub fn require_runner(&self) -> Result<()> {
        self.require(Permission::RunPrograms, "only a runner or an admin may do this")
    }

    pub fn as_participant_of(&self, contest: &str) -> Option<&ParticipantCaller> {
        self.entries().iter().find(|own| *own.contest == *contest)
    }

    pub fn as_contestant_of(&self, contest: &str) -> Option<&ParticipantCaller> {
        self.as_participant_of(contest).filter(|own| own.has(Permission::Compete))
    }

    /// The caller as this contest's roster has them now. They may have started since their call began.
    pub(super) fn in_roster_of<'a>(&self, contest: &'a ContestState) -> Option<&'a Participant> {
        let own = self.as_participant_of(&contest.settings().id)?;
        contest.roster.get(own.slot).filter(|entry| entry.token == own.token).map(|entry| &*entry.participant)
    }

    /// Before their start, only the jury may know what the problems are called, or how many there are.
    pub(super) fn may_know_problems(&self, contest: &ContestState, now: Moment) -> bool {
        self.require_started(contest, now).is_ok()
    }

    /// A site has no window of its own, and waits only for the contest's start.
    fn require_started(&self, contest: &ContestState, now: Moment) -> Result<()> {
        let is_open_to_site = self.has_everywhere(Permission::ActAsSite) && contest.settings().start <= now;
        if self.is_jury_of(contest) || is_open_to_site {
            return Ok(());
        }
        Ok(admission::require_started(contest.settings(), self.in_roster_of(contest), now)?)
    }

    /// Where each contestant has their own window, only the jury and those who have finished see others' results
    /// before the end.
    pub(super) fn may_see_results(&self, contest: &ContestState, now: Moment) -> bool {
        self.is_jury_of(contest) || contest.settings().shows_results_to(self.in_roster_of(contest), now)
    }

    fn is_jury_of(&self, contest: &ContestState) -> bool {
        self.has_everywhere(Permission::ActAsJury)
            || self
                .in_roster_of(contest)
                .is_some_and(|own| permissions_of(own).contains(&Permission::ActAsJury))
    }

    pub(super) fn can_see(&self, contest: &ContestSettings) -> bool {
        contest.visibility == Visibility::Public || self.has_in(&contest.id, Permission::SeeContest)
    }
}
