//! How one contestant stands on one problem.

use crate::contest::{GroupSet, Moment, SubmissionOrder};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// The tries up to and including the one that solved the problem.
    pub tries: u32,
    /// The submissions whose verdicts are frozen.
    pub pending: u32,
    pub points: u32,
    /// The groups of the problem's current grouping that any of the tries has passed.
    pub(super) passed: GroupSet,
    /// The submission that solved the problem.
    pub solve: Option<SubmissionOrder>,
}

impl Cell {
    pub fn solve_time(&self) -> Option<Moment> {
        self.solve.map(|solve| solve.time)
    }
}
