//! What is kept in memory to serve reads. It changes only after a commit, to match the disk.

mod contest;
mod live_standings;
mod roster;
mod snapshots;
mod submission_index;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

pub(super) use self::contest::ContestState;
pub(crate) use self::submission_index::Direction;
use super::{Error, Result};
use crate::{
    contest::{Change, ContestId, Edit, ParticipantSlot, TokenHash},
    store::StoredContest,
};

pub(super) struct TokenHolder {
    pub contest: ContestId,
    pub slot: ParticipantSlot,
}

#[derive(Default)]
pub(super) struct State {
    pub contests: BTreeMap<ContestId, ContestState>,
    pub token_holders: HashMap<TokenHash, TokenHolder>,
    /// Whether the state may differ from the disk. That is so while the disk is being loaded again or cannot
    /// be read after a failed commit, and for good if the writer dies.
    pub in_doubt: bool,
}

impl State {
    pub fn new(stored: Vec<StoredContest>) -> Self {
        let mut state = Self::default();
        for contest in stored.into_iter().map(ContestState::new) {
            let id = contest.settings().id.clone();
            for (slot, entry) in contest.roster.entries() {
                state.token_holders.insert(entry.token, TokenHolder { contest: id.clone(), slot });
            }
            state.contests.insert(id, contest);
        }
        state
    }

    /// This checks no permission. `access` has the look-ups that do.
    pub fn contest(&self, id: &str) -> Result<&ContestState> {
        self.contests.get(id).ok_or_else(|| Error::unknown("contest", id))
    }

    pub fn apply(&mut self, edit: Edit) {
        for change in &edit.changes {
            self.apply_across_contests(&edit.contest, change);
        }
        if let Some(contest) = self.contests.get_mut(&edit.contest) {
            contest.apply(edit);
        }
    }

    /// Makes the part of `change` that lies outside the contest: which contests and tokens exist.
    fn apply_across_contests(&mut self, id: &ContestId, change: &Change) {
        match change {
            Change::SaveSettings(settings) => {
                self.contests.entry(id.clone()).or_insert_with(|| ContestState::empty(settings.clone()));
            }
            Change::DeleteContest => {
                self.contests.remove(id);
                self.token_holders.retain(|_, holder| holder.contest != *id);
            }
            Change::SaveParticipant(slot, entry) => {
                self.forget_token(id, *slot);
                self.token_holders.insert(entry.token, TokenHolder { contest: id.clone(), slot: *slot });
            }
            Change::DeleteParticipant(slot) => self.forget_token(id, *slot),
            Change::SaveProblem(..)
            | Change::DeleteProblem(_)
            | Change::AddAnnouncement(_)
            | Change::AddJudgement(..) => {}
        }
    }

    fn forget_token(&mut self, contest: &ContestId, slot: ParticipantSlot) {
        if let Some(entry) = self.contests.get(contest).and_then(|contest| contest.roster.get(slot)) {
            self.token_holders.remove(&entry.token);
        }
    }
}
