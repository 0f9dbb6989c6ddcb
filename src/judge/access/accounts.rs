//! Who a signed-in caller is, and who may manage an account.

use std::net::{IpAddr, Ipv4Addr};

use super::{AccountCaller, Caller, ParticipantCaller, Permission};
use crate::{
    contest::{AccountOrigin, Issuer, Moment, Role, SessionKind, TokenHash, Username},
    judge::{
        Result,
        state::{AccountState, State},
    },
};

impl State {
    /// Returns the caller who has the session with this token, unless it has ended.
    pub(super) fn signed_in(&self, token: TokenHash, address: IpAddr, now: Moment) -> Option<Caller> {
        let session = self.accounts.session(token).filter(|session| now < session.end)?;
        self.account_caller(&session.username, session.kind, token, address)
    }

    fn account_caller(
        &self,
        username: &Username,
        kind: SessionKind,
        token: TokenHash,
        address: IpAddr,
    ) -> Option<Caller> {
        let entries = self.accounts.get(username)?.entries.iter();
        let entries = entries.filter(|entry| kind == SessionKind::Password || entry.role == Role::Contestant);
        let entries =
            entries.filter_map(|entry| self.participant_caller(&entry.contest, entry.slot)).collect();
        Some(Caller::Account(AccountCaller { username: username.clone(), token, address, entries }))
    }

    /// Whether the participant's token shows who they are outside their contest too.
    pub(in crate::judge) fn proves_person(&self, holder: &ParticipantCaller) -> bool {
        let entry = self.contests.get(&holder.contest).and_then(|contest| contest.roster.get(holder.slot));
        holder.participant.is_contestant() && entry.is_some_and(|entry| entry.issuer == Issuer::Judge)
    }

    /// The account that the caller's session or participant's token proves to be theirs.
    pub(in crate::judge) fn own_account(&self, caller: &Caller) -> Option<&AccountState> {
        self.require_token_still_valid(caller).ok()?;
        match caller {
            Caller::Account(own) => self.accounts.get(&own.username),
            Caller::Participant(own) if self.proves_person(own) => {
                self.accounts.get(own.participant.account.as_ref()?)
            }
            _ => None,
        }
    }

    /// Lets a contestant's token read results as its holder would in each of their contests. Only a series uses this.
    pub(in crate::judge) fn as_whole_person(&self, caller: &Caller) -> Caller {
        let Caller::Participant(own) = caller else { return caller.clone() };
        let person = self.own_account(caller).and_then(|state| {
            self.account_caller(
                &state.account.username,
                SessionKind::Link,
                own.token,
                Ipv4Addr::UNSPECIFIED.into(),
            )
        });
        person.unwrap_or_else(|| caller.clone())
    }

    /// Finds an account that the caller may merge, delete or give a password. Whoever may do that can act as its owner,
    /// so a site manages only the accounts that sites have made. None of those is a juror's.
    pub(in crate::judge) fn managed_account(
        &self,
        caller: &Caller,
        field: &str,
        username: &str,
    ) -> Result<&AccountState> {
        self.require_token_still_valid(caller)?;
        caller.require_admin_or_site()?;
        let state = self.accounts.find(field, username)?;
        if caller.has(Permission::Administer) || state.account.origin == AccountOrigin::Site {
            return Ok(state);
        }
        Err(caller.refusal("a site manages only the accounts that a site has made"))
    }

    /// Like [`Self::managed_account`], but a juror too may reset the password of somebody from a roster, if that gives
    /// the juror nothing in another jury's contest.
    pub(in crate::judge) fn account_to_reset(
        &self,
        caller: &Caller,
        username: &str,
    ) -> Result<&AccountState> {
        if caller.has(Permission::ManageAccounts) {
            return self.managed_account(caller, "username", username);
        }
        let is_theirs = |state: &&AccountState| {
            state.account.origin.is_roster()
                && !state.is_juror()
                && !state.entries.is_empty()
                && state.entries.iter().all(|entry| self.officiate(caller, &entry.contest).is_ok())
        };
        self.accounts.find("username", username).ok().filter(is_theirs).ok_or_else(|| {
            caller.refusal(
                "only an admin may do this, or the jury of somebody from a roster who is in no other jury's contest",
            )
        })
    }
}
