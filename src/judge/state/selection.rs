//! Which contestants a leaderboard ranks.

use std::sync::Arc;

use super::ContestState;
use crate::contest::{AttributeFilter, LeaderboardKind, ParticipantSlot, Row};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct LeaderboardQuery {
    pub kind: LeaderboardKind,
    pub attributes: AttributeFilter,
    /// Whether to leave out those who have no submission within the contest's times.
    pub submitted_only: bool,
}

impl LeaderboardQuery {
    pub fn of_everybody(kind: LeaderboardKind) -> Self {
        Self { kind, attributes: AttributeFilter::default(), submitted_only: false }
    }

    pub(in crate::judge) fn is_of_everybody(&self) -> bool {
        self.attributes.is_empty() && !self.submitted_only
    }
}

impl ContestState {
    /// The participant's row, if `query` ranks them.
    pub fn selected_row(&self, query: &LeaderboardQuery, slot: ParticipantSlot) -> Option<&Arc<Row>> {
        let row = self.standings.row(query.kind, slot)?;
        let has_submitted = || self.submissions.of_participant(slot).any(|own| self.settings().counts(own));
        let is_selected = query.attributes.matches(&row.participant.attributes)
            && (!query.submitted_only || has_submitted());
        is_selected.then_some(row)
    }

    /// In no order.
    pub fn selected_rows(&self, query: &LeaderboardQuery) -> Vec<Arc<Row>> {
        let candidates = self.roster.candidates_for(&query.attributes);
        candidates.into_iter().filter_map(|slot| self.selected_row(query, slot).cloned()).collect()
    }
}
