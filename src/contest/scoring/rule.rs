//! What a scoring rule must say.

use std::num::NonZeroU32;

use super::Cell;
use crate::contest::{ContestSettings, Moment, Problem, ProblemKind, Verdict};

pub(super) trait Rule {
    fn measure(&self) -> Measure;

    /// The columns that stand between a contestant's name and their cells.
    fn totals(&self) -> &'static [Total];

    /// Whether a submission that fails some tests earns the groups that it passes. If so, every test is
    /// run and graded, and a missing answer is wrong instead of malformed.
    fn gives_partial_credit(&self) -> bool;

    /// The cap on tries at a problem that states none.
    fn default_max_tries(&self, kind: ProblemKind) -> Option<NonZeroU32>;

    /// Whether the try that `cell` has just counted, which got `verdict`, solves the problem.
    fn is_solved(&self, cell: &Cell, problem: &Problem, verdict: Verdict) -> bool;

    /// What `cell` is worth after its latest try.
    fn points(&self, cell: &Cell, problem: &Problem) -> u32;

    fn tie_break(&self, cells: &[Cell], contest: &ContestSettings) -> TieBreak;
}

/// What contestants are ranked by, before any tie-break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Solves,
    Points,
}

impl Measure {
    /// How much of it one contestant's `cells` hold.
    pub fn of(self, cells: &[Cell]) -> u32 {
        match self {
            Self::Solves => cells.iter().filter(|cell| cell.solve.is_some()).count() as u32,
            Self::Points => cells.iter().map(|cell| cell.points).sum(),
        }
    }
}

/// A column of the leaderboard that sums up a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Total {
    Solved,
    Penalty,
    Points,
    LastSolve,
}

/// Among rows that are equal in their [`Measure`], less penalty wins, and then the earlier last solve.
/// A rule leaves at its default what it does not use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TieBreak {
    pub penalty_minutes: u64,
    /// Rounded down to the precision at which the rule compares it.
    pub last_solve: Option<Moment>,
}
