//! What is kept in memory to serve reads. It changes only after a commit, to match the disk.

mod accounts;
mod clarifications;
mod contest;
mod live_standings;
mod ordered_list;
mod recount;
mod reruns;
mod roster;
mod selection;
mod snapshots;
mod submission_index;
#[cfg(test)]
mod tests;
mod verdict_log;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

pub(super) use self::{
    accounts::{AccountState, Accounts},
    contest::ContestState,
    recount::Recount,
    snapshots::{Snapshot, SnapshotKey, Snapshots},
    submission_index::Among,
    verdict_log::LoggedChange,
};
pub(crate) use self::{reruns::RejudgeState, selection::LeaderboardQuery, submission_index::Direction};
use super::{Error, Result};
use crate::{
    contest::{
        Change, ContestId, ContestSettings, Edit, NamedToken, ParticipantSlot, PendingProgram, Season,
        SeasonId, ServerChange, ServerEdit, TokenHash, Username,
    },
    store::{AccountEntry, StoredContest, StoredServer},
};

pub(super) struct TokenHolder {
    pub contest: ContestId,
    pub slot: ParticipantSlot,
}

#[derive(Default)]
pub(super) struct State {
    pub contests: BTreeMap<ContestId, ContestState>,
    /// The settings of the archived contests. Nothing else of those contests is in memory.
    pub archived: BTreeMap<ContestId, Arc<ContestSettings>>,
    pub token_holders: HashMap<TokenHash, TokenHolder>,
    pub accounts: Accounts,
    pub named_tokens: HashMap<TokenHash, Arc<NamedToken>>,
    pub seasons: BTreeMap<SeasonId, Arc<Season>>,
    /// Whether the state may differ from the disk. That is so while the disk is being loaded again or cannot
    /// be read after a failed commit, and for good if the writer dies.
    pub in_doubt: bool,
}

impl State {
    pub fn new(stored: Vec<StoredContest>, archived: Vec<ContestSettings>, server: StoredServer) -> Self {
        let archived =
            archived.into_iter().map(|settings| (settings.id.clone(), Arc::new(settings))).collect();
        let mut state = Self {
            archived,
            accounts: Accounts::new(server.accounts),
            named_tokens: server
                .named_tokens
                .into_iter()
                .map(|token| (token.hash, Arc::new(token)))
                .collect(),
            seasons: server.seasons.into_iter().map(|season| (season.id.clone(), Arc::new(season))).collect(),
            ..Self::default()
        };
        for contest in stored {
            state.add(ContestState::new(contest));
        }
        state
    }

    /// Adds a contest that has been read from the disk.
    pub fn add(&mut self, contest: ContestState) {
        let id = contest.settings().id.clone();
        for (slot, entry) in contest.roster.entries() {
            self.token_holders.insert(entry.token, TokenHolder { contest: id.clone(), slot });
        }
        self.archived.remove(&id);
        self.contests.insert(id, contest);
    }

    pub fn pending_programs(&self) -> Vec<PendingProgram> {
        self.contests.values().flat_map(ContestState::pending_programs).collect()
    }

    /// Checks no permission. `access` has the look-ups that do.
    pub fn contest(&self, id: &str) -> Result<&ContestState> {
        self.contests.get(id).ok_or_else(|| match self.archived.get(id) {
            Some(archived) => Error::Archived(archived.id.clone()),
            None => Error::unknown("contest", id),
        })
    }

    pub fn apply(&mut self, edit: Edit, recount: Option<Recount>) {
        for change in &edit.changes {
            self.apply_across_contests(&edit.contest, change);
        }
        let Some(contest) = self.contests.get_mut(&edit.contest) else { return };
        match recount {
            Some(recount) => recount.apply(contest, edit),
            None => contest.apply(edit),
        }
    }

    /// Whether a participant, a session, a site or a runner has this token.
    pub fn knows_token(&self, token: TokenHash) -> bool {
        self.token_holders.contains_key(&token)
            || self.accounts.session(token).is_some()
            || self.named_tokens.contains_key(&token)
    }

    /// Returns the change that deletes the accounts which were made only for the participants that `edit` takes away.
    pub fn deletion_of_unused_accounts(&self, edit: &Edit) -> Option<Change> {
        let roster = &self.contests.get(&edit.contest)?.roster;
        let account_at = |slot| roster.participant(slot)?.account.as_ref();
        let mut left: Vec<&Username> = Vec::new();
        for change in &edit.changes {
            match change {
                Change::DeleteContest(_) => {
                    left.extend(roster.entries().filter_map(|(slot, _)| account_at(slot)))
                }
                Change::DeleteParticipant(slot, _) => left.extend(account_at(*slot)),
                Change::SaveParticipants(entries) => {
                    left.extend(entries.iter().filter_map(|(slot, entry)| {
                        account_at(*slot).filter(|&old| Some(old) != entry.participant.account.as_ref())
                    }))
                }
                _ => {}
            }
        }
        let is_unused =
            |state: &AccountState| state.entries.len() == 1 && state.account.goes_with_its_entries();
        let unused: Vec<_> = left
            .into_iter()
            .filter(|username| self.accounts.get(username).is_some_and(is_unused))
            .cloned()
            .collect();
        (!unused.is_empty()).then_some(Change::OnServer(ServerChange::DeleteAccounts(unused)))
    }

    pub fn apply_to_server(&mut self, edit: ServerEdit) {
        edit.contest_edits.into_iter().for_each(|edit| self.apply(edit, None));
        edit.changes.iter().for_each(|change| self.apply_server_change(change));
    }

    fn apply_server_change(&mut self, change: &ServerChange) {
        match change {
            ServerChange::SaveAccounts(saved) => saved.iter().for_each(|one| self.accounts.save(one.clone())),
            ServerChange::DeleteAccounts(usernames) => {
                usernames.iter().for_each(|one| self.accounts.delete(one))
            }
            ServerChange::MoveArchivedEntries { from, to } => self.accounts.move_entries(from, to.as_deref()),
            ServerChange::AddSession(token, session) => self.accounts.add_session(*token, session.clone()),
            ServerChange::EndSessions(tokens) => {
                tokens.iter().for_each(|&one| self.accounts.end_session(one))
            }
            ServerChange::AddToken(token) => {
                _ = self.named_tokens.insert(token.hash, Arc::new(token.clone()))
            }
            ServerChange::DeleteToken(name) => self.named_tokens.retain(|_, token| token.name != *name),
            ServerChange::SaveSeason(season) => _ = self.seasons.insert(season.id.clone(), season.clone()),
            ServerChange::DeleteSeason(id) => _ = self.seasons.remove(id),
        }
    }

    /// Makes the part of `change` that lies outside the contest: which contests and tokens exist, and whose they are.
    fn apply_across_contests(&mut self, id: &ContestId, change: &Change) {
        match change {
            Change::SaveSettings(settings) => {
                self.contests.entry(id.clone()).or_insert_with(|| ContestState::empty(settings.clone()));
            }
            Change::DeleteContest(_) => self.delete(id),
            Change::OnServer(change) => self.apply_server_change(change),
            Change::Archive => {
                if let Some(contest) = self.contests.get(id) {
                    self.archived.insert(id.clone(), Arc::new(contest.settings().clone()));
                }
                self.remove(id);
            }
            Change::SaveParticipants(entries) => {
                for (slot, entry) in entries {
                    self.forget_participant(id, *slot);
                    if let Some(username) = &entry.participant.account {
                        let role = entry.participant.role;
                        self.accounts
                            .add_entry(username, AccountEntry { contest: id.clone(), slot: *slot, role });
                    }
                    self.token_holders.insert(entry.token, TokenHolder { contest: id.clone(), slot: *slot });
                }
            }
            Change::DeleteParticipant(slot, _) => self.forget_participant(id, *slot),
            Change::Unarchive
            | Change::SaveProblem(..)
            | Change::DeleteProblem(_)
            | Change::AddAnnouncement(_)
            | Change::SaveClarification(_)
            | Change::AddJudgement(..)
            | Change::ApplyStaged(..)
            | Change::AddReruns(_)
            | Change::DeleteReruns(_)
            | Change::SavePreview(..)
            | Change::DeletePreviews(_)
            | Change::NoteChangedVerdicts(_)
            | Change::RememberRequest(_) => {}
        }
    }

    fn delete(&mut self, id: &ContestId) {
        for (slot, entry) in self.contests.get(id).into_iter().flat_map(|contest| contest.roster.entries()) {
            if let Some(username) = &entry.participant.account {
                self.accounts.remove_entry(username, id, slot);
            }
        }
        for season in self.seasons.values_mut().filter(|season| season.rules.contest_ids.contains(id)) {
            Arc::make_mut(season).rules.contest_ids.retain(|round| round != id);
        }
        self.remove(id);
    }

    fn remove(&mut self, id: &ContestId) {
        self.contests.remove(id);
        self.token_holders.retain(|_, holder| holder.contest != *id);
        self.token_holders.shrink_to_fit();
    }

    fn forget_participant(&mut self, contest: &ContestId, slot: ParticipantSlot) {
        if let Some(entry) = self.contests.get(contest).and_then(|contest| contest.roster.get(slot)) {
            self.token_holders.remove(&entry.token);
            if let Some(username) = &entry.participant.account {
                self.accounts.remove_entry(username, contest, slot);
            }
        }
    }
}
