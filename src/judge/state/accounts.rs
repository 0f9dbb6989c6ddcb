//! The accounts, with their participants and their sessions.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Bound,
    sync::Arc,
};

use crate::{
    contest::{
        Account, AccountOrigin, ContestId, Invalid, Issuer, ParticipantSlot, Role, Session, TokenHash,
        Username,
    },
    judge::{Error, Result},
    limits::MAX_ACCOUNTS,
    store::{AccountEntry, StoredAccounts},
};

pub(in crate::judge) struct AccountState {
    pub account: Arc<Account>,
    /// At most one for each contest, including the archived ones.
    pub entries: Vec<AccountEntry>,
    pub sessions: Vec<TokenHash>,
}

impl AccountState {
    pub fn entry_in(&self, contest: &str) -> Option<&AccountEntry> {
        self.entries.iter().find(|entry| *entry.contest == *contest)
    }

    pub fn require_not_in(&self, contest: &ContestId) -> Result<()> {
        if self.entry_in(contest).is_some() {
            return Err(Error::AlreadyEntered {
                username: self.account.username.clone(),
                contest: contest.clone(),
            });
        }
        Ok(())
    }

    /// Fails if somebody who can sign in as this account would gain by its getting a participant with this role.
    pub fn require_may_become(&self, role: Role) -> Result<()> {
        if self.account.password_issuer == Issuer::Delegate {
            return Err(Error::PasswordFromJuror(self.account.username.clone()));
        }
        if role == Role::Jury && self.account.origin == AccountOrigin::Site {
            let fault = "a site may know this account's password, so a juror needs one from `account create`";
            return Err(Invalid::new("account", fault).into());
        }
        Ok(())
    }

    pub fn is_juror(&self) -> bool {
        self.entries.iter().any(|entry| entry.role == Role::Jury)
    }
}

#[derive(Default)]
pub(in crate::judge) struct Accounts {
    by_username: BTreeMap<Username, AccountState>,
    by_external_id: HashMap<String, Username>,
    sessions: HashMap<TokenHash, Session>,
}

impl Accounts {
    pub(super) fn new(stored: StoredAccounts) -> Self {
        let mut accounts = Self::default();
        stored.accounts.into_iter().for_each(|account| accounts.save(Arc::new(account)));
        stored.entries.into_iter().for_each(|(username, entry)| accounts.add_entry(&username, entry));
        stored.sessions.into_iter().for_each(|(token, session)| accounts.add_session(token, session));
        accounts
    }

    pub fn get(&self, username: &str) -> Option<&AccountState> {
        self.by_username.get(username)
    }

    pub fn contains(&self, username: &str) -> bool {
        self.by_username.contains_key(username)
    }

    /// Finds the account that the request's `field` names, in any letter case.
    pub fn find(&self, field: &str, typed: &str) -> Result<&AccountState> {
        let username = Username::typed(field, typed)?;
        self.get(&username).ok_or_else(|| Error::unknown("account", &username))
    }

    pub fn with_external_id(&self, id: &str) -> Option<&AccountState> {
        self.get(self.by_external_id.get(id)?)
    }

    /// Returns the accounts in the order of their usernames, starting after `after` if it is given.
    pub fn starting_after(&self, after: Option<&str>) -> impl Iterator<Item = &AccountState> {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        self.by_username.range::<str, _>((start, Bound::Unbounded)).map(|(_, state)| state)
    }

    /// A session that has expired stays until its account signs in again.
    pub fn session(&self, token: TokenHash) -> Option<&Session> {
        self.sessions.get(&token)
    }

    /// Fails unless all these accounts can be added. Their usernames must differ from each other.
    pub fn require_new(&self, accounts: &[Arc<Account>]) -> Result<()> {
        if self.by_username.len() + accounts.len() > MAX_ACCOUNTS {
            return Err(Invalid::past_limit("account", format!("{MAX_ACCOUNTS} accounts")).into());
        }
        for account in accounts {
            if let Some(owner) = account.external_id.as_deref().and_then(|id| self.by_external_id.get(id)) {
                return Err(Error::ExternalIdTaken(owner.clone()));
            }
            if self.contains(&account.username) {
                return Err(Error::UsernameTaken(account.username.clone()));
            }
        }
        Ok(())
    }

    pub(super) fn save(&mut self, account: Arc<Account>) {
        if let Some(id) = &account.external_id {
            self.by_external_id.insert(id.clone(), account.username.clone());
        }
        if let Some(state) = self.by_username.get_mut(&account.username) {
            state.account = account;
        } else {
            let username = account.username.clone();
            self.by_username
                .insert(username, AccountState { account, entries: Vec::new(), sessions: Vec::new() });
        }
    }

    pub(super) fn delete(&mut self, username: &str) {
        let Some(state) = self.by_username.remove(username) else { return };
        if let Some(id) = &state.account.external_id {
            self.by_external_id.remove(id);
        }
        state.sessions.iter().for_each(|token| _ = self.sessions.remove(token));
    }

    pub(super) fn add_entry(&mut self, username: &str, entry: AccountEntry) {
        if let Some(state) = self.by_username.get_mut(username) {
            state.entries.push(entry);
        }
    }

    pub(super) fn remove_entry(&mut self, username: &str, contest: &ContestId, slot: ParticipantSlot) {
        if let Some(state) = self.by_username.get_mut(username) {
            state.entries.retain(|entry| (&entry.contest, entry.slot) != (contest, slot));
        }
    }

    pub(super) fn move_entries(&mut self, from: &str, to: Option<&str>) {
        let entries = self.by_username.get_mut(from).map(|state| std::mem::take(&mut state.entries));
        if let Some(heir) = to.and_then(|to| self.by_username.get_mut(to)) {
            heir.entries.extend(entries.unwrap_or_default());
        }
    }

    pub(super) fn add_session(&mut self, token: TokenHash, session: Session) {
        if let Some(state) = self.by_username.get_mut(&session.username) {
            state.sessions.push(token);
            self.sessions.insert(token, session);
        }
    }

    pub(super) fn end_session(&mut self, token: TokenHash) {
        let ended = self.sessions.remove(&token);
        if let Some(state) = ended.and_then(|session| self.by_username.get_mut(&session.username)) {
            state.sessions.retain(|own| *own != token);
        }
    }
}
