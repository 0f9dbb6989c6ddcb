//! Which contestants a leaderboard ranks.

use crate::contest::{AttributeFilter, LeaderboardKind};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct LeaderboardQuery {
    pub kind: LeaderboardKind,
    pub attributes: AttributeFilter,
    /// Whether to leave out the contestants who have no submission within the contest's times.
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
