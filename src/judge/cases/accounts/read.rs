//! Reading accounts, and a person's contests.

use std::{cmp::Reverse, sync::Arc};

use crate::{
    contest::{Account, Contest, Invalid, LeaderboardKind, NameSearch, Participant, RowView},
    judge::{
        Caller, Error, Judge, LeaderboardQuery, Page, PageRequest, Result,
        access::Permission,
        paging::Cursor,
        state::{AccountState, State},
    },
    limits::MAX_ITEMS_PER_PAGE,
    store::AccountEntry,
};

pub(crate) enum WhichAccount {
    Own,
    Username(String),
    ExternalId(String),
}

pub(crate) struct AccountView {
    pub account: Arc<Account>,
    /// The latest contest first.
    pub entries: Vec<EntryView>,
}

pub(crate) struct EntryView {
    pub contest: Arc<Contest>,
    pub participant: Arc<Participant>,
    /// The participant's row on the public leaderboard, once the contest has started.
    pub row: Option<RowView>,
}

impl Judge {
    pub fn get_account(&self, caller: &Caller, which: &WhichAccount) -> Result<AccountView> {
        let (account, mut entries) = {
            let state = self.state()?;
            let found = find_readable(&state, caller, which)?;
            let entry = |entry: &AccountEntry| {
                let contest = state.contests.get(&entry.contest)?;
                let participant = contest.roster.participant(entry.slot)?.clone();
                Some(EntryView { contest: contest.contest.clone(), participant, row: None })
            };
            (found.account.clone(), found.entries.iter().filter_map(entry).collect::<Vec<_>>())
        };
        if !caller.has(Permission::ManageAccounts) {
            entries.retain(|entry| caller.as_participant_of(&entry.contest.settings.id).is_some());
        }
        entries.sort_by_key(|entry| Reverse(entry.contest.settings.start));
        entries.truncate(MAX_ITEMS_PER_PAGE);
        let now = self.now();
        for entry in entries.iter_mut().filter(|entry| entry.contest.settings.start <= now) {
            let query = LeaderboardQuery::of_everybody(LeaderboardKind::Public);
            let page =
                self.leaderboard_row(caller, &entry.contest.settings.id, &query, &entry.participant.id);
            entry.row = page.ok().and_then(|mut page| page.rows.items.pop());
        }
        Ok(AccountView { account, entries })
    }

    pub fn list_accounts(
        &self,
        caller: &Caller,
        search: &NameSearch,
        page: &PageRequest,
    ) -> Result<Page<Arc<Account>>> {
        caller.require_admin()?;
        let state = self.state()?;
        let cursor = Cursor::<String>::new(page, ("accounts", search))?;
        let rest = state.accounts.starting_after(cursor.after.as_deref()).map(|one| &one.account);
        let found = rest.filter(|account| search.finds_name(&account.username, &account.display_name));
        Ok(cursor.fill(found.cloned(), |account| account.username.to_string()))
    }
}

fn find_readable<'a>(state: &'a State, caller: &Caller, which: &WhichAccount) -> Result<&'a AccountState> {
    state.require_token_still_valid(caller)?;
    let found = match which {
        WhichAccount::Own => state.own_account(caller).ok_or(Invalid::missing("username").into()),
        WhichAccount::Username(username) => state.accounts.find("username", username),
        WhichAccount::ExternalId(id) => {
            state.accounts.with_external_id(id).ok_or_else(|| Error::unknown("account", id))
        }
    };
    let is_own = |one: &AccountState| {
        state.own_account(caller).is_some_and(|own| own.account.username == one.account.username)
    };
    if caller.has(Permission::ManageAccounts) || found.as_ref().is_ok_and(|one| is_own(one)) {
        return found;
    }
    Err(caller.refusal("an account is read by its owner, by an admin and by sites"))
}
