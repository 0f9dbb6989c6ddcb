//! Which contestants a leaderboard ranks, and up to which minute.

use std::num::NonZeroU32;

use crate::contest::{AttributeFilter, ContestSettings, LeaderboardKind, Participant, SubmissionSummary};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct LeaderboardQuery {
    pub kind: LeaderboardKind,
    pub attributes: AttributeFilter,
    /// Whether to leave out the contestants who have no submission within the contest's times.
    pub submitted_only: bool,
    /// If set, only what was submitted within this many minutes of each contestant's start counts.
    pub minute: Option<NonZeroU32>,
}

impl LeaderboardQuery {
    pub fn of_everybody(kind: LeaderboardKind) -> Self {
        Self { kind, attributes: AttributeFilter::default(), submitted_only: false, minute: None }
    }

    /// Minute 0 stands for the present.
    pub fn at_minute(self, minute: u32) -> Self {
        Self { minute: NonZeroU32::new(minute), ..self }
    }

    pub(in crate::judge) fn is_in_time(
        &self,
        contest: &ContestSettings,
        contestant: &Participant,
        submission: &SubmissionSummary,
    ) -> bool {
        self.minute.is_none_or(|minute| {
            contest
                .window_of(contestant)
                .is_some_and(|window| submission.time < window.start.plus_minutes(minute.get()))
        })
    }

    pub(in crate::judge) fn is_of_everybody(&self) -> bool {
        self.attributes.is_empty() && !self.submitted_only && self.minute.is_none()
    }
}
