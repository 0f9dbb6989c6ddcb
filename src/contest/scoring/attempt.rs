//! A submission as scoring sees it. This is where the freeze takes a verdict away, and where a contestant's own
//! clock is turned into the contest's.

use crate::contest::{
    ContestSettings, Outcome, Participant, ProblemSlot, SubmissionOrder, SubmissionSummary,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LeaderboardKind {
    /// Submissions from the freeze on are pending.
    Public,
    /// Every verdict counts.
    Unfrozen,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Attempt {
    /// The time here is on the contest's clock: as long after the contest's start as the submission was after its
    /// contestant's start.
    pub order: SubmissionOrder,
    pub problem: ProblemSlot,
    /// `None` for a pending program. Also `None` for a frozen attempt, so that nothing computed from it can give its
    /// verdict away.
    pub outcome: Option<Outcome>,
}

impl Attempt {
    /// Returns `submission` as this kind of leaderboard knows it, or `None` if it does not count.
    pub fn new(
        submission: &SubmissionSummary,
        contest: &ContestSettings,
        participant: &Participant,
        kind: LeaderboardKind,
    ) -> Option<Self> {
        if !contest.counts(participant, submission) {
            return None;
        }
        let shows_outcome = kind == LeaderboardKind::Unfrozen || !contest.is_frozen_at(submission.time);
        let time = contest.contest_time(contest.window_of(participant)?, submission.time);
        Some(Self {
            order: SubmissionOrder { time, id: submission.id },
            problem: submission.problem,
            outcome: (shows_outcome && !submission.is_pending()).then_some(submission.outcome),
        })
    }
}
