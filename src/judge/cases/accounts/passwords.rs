//! Checking and setting passwords.

use std::sync::Arc;

use super::manage::account_fact;
use crate::{
    contest::{
        Account, AccountOrigin, Action, Actor, Issuer, PasswordHash, ServerChange, ServerEdit, Username,
    },
    judge::{
        Caller, Error, Judge, Password, Result,
        password::PasswordKind,
        state::{AccountState, State},
        writer::Planned,
    },
};

pub(crate) struct PasswordChange {
    /// Unset for the caller's own account.
    pub username: Option<String>,
    /// If unset, a slip's password is made.
    pub new: Option<String>,
    pub current: String,
}

impl Judge {
    pub(in crate::judge) async fn hash_if_given(
        &self,
        password: Option<Password>,
    ) -> Result<Option<PasswordHash>> {
        let Some(password) = password else { return Ok(None) };
        self.pools.chosen_passwords.run(move || password.hash()).await?.map(Some)
    }

    /// Returns the account whose password is `typed`. Takes the same steps whether or not the account exists or has a password.
    pub(super) async fn check_password(
        &self,
        caller: &Caller,
        username: &Username,
        typed: &str,
    ) -> Result<Arc<Account>> {
        let account = self.state()?.accounts.get(username).map(|state| state.account.clone());
        let stored = account.as_ref().and_then(|account| account.password.clone());
        let check_as = |kind| {
            let (password, stored) = (Password::typed(typed, kind)?, stored.clone());
            Ok::<_, Error>(move || password.matches(stored.as_ref()))
        };
        // A slip's password is beyond guessing, so it waits behind nobody's guesses.
        if !self.pools.slip_passwords.run(check_as(PasswordKind::Slip)?).await? {
            let turn = self.guesses.wait_for_turn(username.clone(), caller.address_key());
            let guess = self.stopping.run_until_cancelled(turn).await.ok_or(Error::Stopping)??;
            if !self.pools.chosen_passwords.run(check_as(PasswordKind::Chosen)?).await? {
                return Err(Error::WrongPassword);
            }
            guess.was_right();
        }
        account.ok_or(Error::WrongPassword)
    }

    /// Returns the password if the judge has made it.
    pub async fn set_password(&self, caller: &Caller, change: PasswordChange) -> Result<Option<Password>> {
        let (account, actor) = {
            let state = self.state()?;
            let (target, actor) = state.own_or_reset_account(caller, change.username.as_deref())?;
            (target.account.clone(), actor)
        };
        let password = match &change.new {
            Some(text) => Password::chosen(text)?,
            None => Password::random()?,
        };
        if actor.is_none() {
            self.require_owner(caller, &account, &change.current).await?;
        }
        let hash = self.hash_if_given(Some(password.clone())).await?;
        let password_issuer = match actor {
            None => account.password_issuer,
            Some(Actor::Juror(_)) => Issuer::Delegate,
            Some(Actor::Admin | Actor::Site(_)) => Issuer::Judge,
        };
        let (caller, username) = (caller.clone(), change.username);
        let plan = move |state: &State, _| {
            let (target, _) = state.own_or_reset_account(&caller, username.as_deref())?;
            if !Arc::ptr_eq(&target.account, &account) {
                return Err(Error::Changed("the account"));
            }
            let is_other = |token: &_| !matches!(&caller, Caller::Account(own) if own.token == *token);
            let changes = vec![
                ServerChange::SaveAccounts(vec![Arc::new(Account {
                    password: hash,
                    password_issuer,
                    ..Account::clone(&account)
                })]),
                ServerChange::EndSessions(target.sessions.iter().copied().filter(is_other).collect()),
            ];
            let edit = ServerEdit::new(Action::SetPassword, vec![account_fact(&account.username)], changes);
            Ok(Planned { edit, reply: () })
        };
        self.queue.edit_server(actor, plan).await?;
        Ok(change.new.is_none().then_some(password))
    }

    /// A site may make a link for anybody, so only a registration's token gives its account a first password.
    async fn require_owner(&self, caller: &Caller, account: &Account, current_password: &str) -> Result<()> {
        let is_juror = self.state()?.accounts.get(&account.username).is_some_and(AccountState::is_juror);
        let is_bare =
            account.password.is_none() && account.origin == AccountOrigin::Registration && !is_juror;
        if is_bare && matches!(caller, Caller::Participant(_)) {
            return Ok(());
        }
        self.check_password(caller, &account.username, current_password).await.map(drop)
    }
}

impl State {
    /// Finds the caller's own account, or one whose password they may reset. For the latter, also returns whom the audit
    /// log names.
    pub(super) fn own_or_reset_account(
        &self,
        caller: &Caller,
        username: Option<&str>,
    ) -> Result<(&AccountState, Option<Actor>)> {
        let is_meant = |own: &&AccountState| {
            username.is_none_or(|name| {
                Username::typed("username", name).is_ok_and(|name| name == own.account.username)
            })
        };
        if let Some(own) = self.own_account(caller).filter(is_meant) {
            return Ok((own, None));
        }
        let target = self.account_to_reset(caller, username.unwrap_or_default())?;
        let contest = target.entries.last().map_or("", |entry| &entry.contest);
        Ok((target, Some(caller.actor_in(contest)?)))
    }
}
