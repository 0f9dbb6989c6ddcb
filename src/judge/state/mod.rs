//! What is kept in memory to serve reads. It changes only after a commit, to match the disk.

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

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

pub(super) use self::{
    contest::ContestState,
    recount::Recount,
    snapshots::{Snapshot, SnapshotKey, Snapshots},
    submission_index::Among,
};
pub(crate) use self::{reruns::RejudgeState, selection::LeaderboardQuery, submission_index::Direction};
use super::{Error, Result};
use crate::{
    contest::{Change, ContestId, ContestSettings, Edit, ParticipantSlot, PendingProgram, TokenHash},
    store::StoredContest,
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
    /// Whether the state may differ from the disk. That is so while the disk is being loaded again or cannot
    /// be read after a failed commit, and for good if the writer dies.
    pub in_doubt: bool,
}

impl State {
    pub fn new(stored: Vec<StoredContest>, archived: Vec<ContestSettings>) -> Self {
        let archived =
            archived.into_iter().map(|settings| (settings.id.clone(), Arc::new(settings))).collect();
        let mut state = Self { archived, ..Self::default() };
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

    /// Makes the part of `change` that lies outside the contest: which contests and tokens exist.
    fn apply_across_contests(&mut self, id: &ContestId, change: &Change) {
        match change {
            Change::SaveSettings(settings) => {
                self.contests.entry(id.clone()).or_insert_with(|| ContestState::empty(settings.clone()));
            }
            Change::DeleteContest(_) => self.remove(id),
            Change::Archive => {
                if let Some(contest) = self.contests.get(id) {
                    self.archived.insert(id.clone(), Arc::new(contest.settings().clone()));
                }
                self.remove(id);
            }
            Change::SaveParticipants(entries) => {
                for (slot, entry) in entries {
                    self.forget_token(id, *slot);
                    self.token_holders.insert(entry.token, TokenHolder { contest: id.clone(), slot: *slot });
                }
            }
            Change::DeleteParticipant(slot, _) => self.forget_token(id, *slot),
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
            | Change::RememberRequest(_) => {}
        }
    }

    fn remove(&mut self, id: &ContestId) {
        self.contests.remove(id);
        self.token_holders.retain(|_, holder| holder.contest != *id);
        self.token_holders.shrink_to_fit();
    }

    fn forget_token(&mut self, contest: &ContestId, slot: ParticipantSlot) {
        if let Some(entry) = self.contests.get(contest).and_then(|contest| contest.roster.get(slot)) {
            self.token_holders.remove(&entry.token);
        }
    }
}
