//! Creating, merging and deleting accounts.

use std::sync::Arc;

use crate::{
    contest::{
        Account, AccountOrigin, Action, Change, Edit, Fact, FactName, FactValue, Invalid, Issuer,
        Participant, ServerChange, ServerEdit, StatedAccount, Username,
    },
    judge::{
        Caller, Judge, Password, Result,
        access::Permission,
        state::{AccountState, State},
        writer::Planned,
    },
};

pub(super) fn account_fact(username: &Username) -> Fact {
    FactName::Account.is(FactValue::text(username))
}

impl Judge {
    pub async fn create_account(
        &self,
        caller: &Caller,
        stated: StatedAccount,
        password: Option<String>,
    ) -> Result<Arc<Account>> {
        caller.require_admin_or_site()?;
        let origin =
            if caller.has(Permission::Administer) { AccountOrigin::Admin } else { AccountOrigin::Site };
        let password = self.hash_if_given(password.as_deref().map(Password::chosen).transpose()?).await?;
        let (actor, caller) = (caller.server_actor(), caller.clone());
        let plan = move |state: &State, _| {
            state.require_token_still_valid(&caller)?;
            let account = Account::new(stated, origin, |username| state.accounts.contains(username));
            let account = Arc::new(Account { password, ..account.map_err(|error| error.under("account"))? });
            let accounts = vec![account.clone()];
            state.accounts.require_new(&accounts)?;
            let facts = vec![account_fact(&account.username)];
            let edit =
                ServerEdit::new(Action::CreateAccount, facts, vec![ServerChange::SaveAccounts(accounts)]);
            Ok(Planned { edit, reply: account })
        };
        self.queue.edit_server(actor, plan).await
    }

    pub async fn merge_accounts(&self, caller: &Caller, from: String, into: String) -> Result<Arc<Account>> {
        let (actor, caller) = (caller.server_actor(), caller.clone());
        caller.require_admin_or_site()?;
        let plan = move |state: &State, _| {
            let from = state.managed_account(&caller, "from_username", &from)?;
            let into = state.managed_account(&caller, "into_username", &into)?;
            let username = &into.account.username;
            if from.account.username == *username {
                return Err(Invalid::new("into_username", "is the same account").into());
            }
            from.entries.iter().try_for_each(|entry| into.require_not_in(&entry.contest))?;
            from.entries.iter().try_for_each(|entry| into.require_may_become(entry.role))?;
            // Somebody besides its owner may know a password from a juror or a site.
            let is_private =
                from.account.password_issuer == Issuer::Judge && from.account.origin != AccountOrigin::Site;
            let merged = Arc::new(Account {
                external_id: into.account.external_id.clone().or_else(|| from.account.external_id.clone()),
                password: into
                    .account
                    .password
                    .clone()
                    .or_else(|| from.account.password.clone().filter(|_| is_private)),
                ..Account::clone(&into.account)
            });
            let mut edit = plan_removal(state, Action::MergeAccounts, from, Some(username));
            edit.facts.push(FactName::MergedInto.is(FactValue::text(username)));
            edit.changes.push(ServerChange::SaveAccounts(vec![merged.clone()]));
            Ok(Planned { edit, reply: merged })
        };
        self.queue.edit_server(actor, plan).await
    }

    pub async fn delete_account(&self, caller: &Caller, username: String) -> Result<()> {
        let (actor, caller) = (caller.server_actor(), caller.clone());
        caller.require_admin_or_site()?;
        let plan = move |state: &State, _| {
            let account = state.managed_account(&caller, "username", &username)?;
            Ok(Planned { edit: plan_removal(state, Action::DeleteAccount, account, None), reply: () })
        };
        self.queue.edit_server(actor, plan).await
    }
}

/// The edit that deletes an account, and leaves its participants to `heir` or to nobody.
fn plan_removal(
    state: &State,
    action: Action,
    removed: &AccountState,
    heir: Option<&Username>,
) -> ServerEdit {
    let username = &removed.account.username;
    let in_open_contests = removed.entries.iter().filter_map(|entry| -> Option<Edit> {
        let contest = state.contests.get(&entry.contest)?;
        let old = contest.roster.get(entry.slot)?;
        let new = old
            .with_participant(Participant { account: heir.cloned(), ..Participant::clone(&old.participant) });
        Some(contest.new_edit(action, Vec::new(), vec![Change::SaveParticipants(vec![(entry.slot, new)])]))
    });
    ServerEdit {
        action,
        facts: vec![account_fact(username)],
        contest_edits: in_open_contests.collect(),
        changes: vec![
            ServerChange::MoveArchivedEntries { from: username.clone(), to: heir.cloned() },
            ServerChange::DeleteAccounts(vec![username.clone()]),
        ],
    }
}
