//! What a scoring rule must say, and the cell that it fills for one contestant and one problem.

use std::num::NonZeroU32;

use crate::contest::{ContestSettings, Earned, Grouping, Moment, ProblemKind, SubmissionOrder, Verdict};

pub(super) trait ScoringRule {
    fn measure(&self) -> Measure;

    /// The columns that stand between a contestant's name and their cells.
    fn totals(&self) -> &'static [Total];

    /// Whether a submission that fails some tests earns the groups that it passes. If so, every test is
    /// run, and a missing answer is wrong instead of malformed.
    fn gives_partial_credit(&self) -> bool;

    /// The cap on tries at a problem that states none.
    fn default_max_tries(&self, kind: ProblemKind) -> Option<NonZeroU32>;

    fn solves(&self, this_try: &Try<'_>) -> bool;

    /// What the problem earns after this try. The cell keeps the most that any try has given.
    fn points(&self, this_try: &Try<'_>) -> u32;

    /// What a solve earns after `failed_tries`, if the points depend on failed tries.
    fn points_for_solve(&self, _problem_points: u32, _failed_tries: u32) -> Option<u32> {
        None
    }

    /// Whether a contest may give points for time to spare.
    fn allows_time_bonus(&self) -> bool {
        false
    }

    fn tie_break(&self, cells: &[Cell], contest: &ContestSettings) -> TieBreak;
}

/// One try at a problem that is not solved yet. Its points and groups are those of the revision that it was
/// judged against.
pub(super) struct Try<'a> {
    pub verdict: Verdict,
    pub tries_before: u32,
    pub problem_points: u32,
    pub grouping: &'a Grouping,
    pub earned: Earned,
    /// The best of each group of `grouping`, over this try and the earlier ones.
    pub earned_so_far: Earned,
}

/// What contestants are ranked by, before any tie-break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Solves,
    Points,
}

impl Measure {
    /// Adds up this measure over one contestant's `cells`.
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
    /// The part of the points that is for time to spare.
    Bonus,
    /// The time from the start to the last solve, to the millisecond.
    LastSolve,
    /// The time from the start to the last solve, in whole minutes.
    LastSolveMinute,
}

/// Among rows that are equal in their [`Measure`], less penalty wins, and then the earlier last solve. A scoring rule
/// leaves the fields that it does not use at their defaults.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TieBreak {
    pub penalty_minutes: u64,
    /// Rounded down to the precision at which the rule compares it.
    pub last_solve: Option<Moment>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// The tries up to and including the one that solved the problem.
    pub tries: u32,
    /// The submissions before any solve whose verdicts are frozen, or still to come.
    pub pending: u32,
    pub(super) first_pending: Option<SubmissionOrder>,
    pub points: u32,
    /// The best of each group of the problem's current grouping, over all the tries.
    pub(super) earned: Earned,
    /// The submission that solved the problem.
    pub solve: Option<SubmissionOrder>,
    /// The tries that count against the problem's cap, before or after the solve. 0 if there is no cap.
    pub tries_against_cap: u32,
}

impl Cell {
    /// The earliest submission that has solved the problem, or may yet turn out to have.
    pub fn earliest_possible_solve(&self) -> Option<SubmissionOrder> {
        self.first_pending.or(self.solve)
    }

    pub fn solve_time(&self) -> Option<Moment> {
        self.solve.map(|solve| solve.time)
    }
}
