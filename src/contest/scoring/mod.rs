//! From verdicts to a contestant's cells and score, a file a rule.

mod icpc;
mod ioi;
mod puzzle;

use std::{cmp::Reverse, sync::Arc};

use super::{ContestSettings, Entry, GroupSet, Moment, Problem, ProblemSlot, SubmissionId, Verdict};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Scoring {
    #[default]
    Icpc,
    Ioi,
    Puzzle,
}

/// All that scoring knows of a submission.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Attempt {
    pub order: (Moment, SubmissionId),
    pub problem: ProblemSlot,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Outcome {
    /// Frozen. The verdict is not here, so nothing computed from this can depend on it.
    Pending,
    Judged(Verdict, GroupSet),
}

impl Attempt {
    /// `entry` with its verdict, if it counts.
    pub fn unfrozen(entry: &Entry, contest: &ContestSettings) -> Option<Self> {
        let outcome = Outcome::Judged(entry.verdict, entry.passed);
        contest.counts(entry).then_some(Self { order: entry.order(), problem: entry.problem, outcome })
    }

    /// `entry` as the public knows it, if it counts.
    pub fn public(entry: &Entry, contest: &ContestSettings) -> Option<Self> {
        let attempt = Self::unfrozen(entry, contest)?;
        Some(if contest.is_frozen_at(entry.time) {
            Self { outcome: Outcome::Pending, ..attempt }
        } else {
            attempt
        })
    }
}

/// One contestant on one problem.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// The costing tries and the accepted one.
    pub tries: u32,
    pub pending: u32,
    pub points: u32,
    passed: GroupSet,
    pub solve: Option<(Moment, SubmissionId)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub solved: u32,
    pub points: u32,
    pub penalty_minutes: u64,
    /// Only as precise as it breaks ties, and unset where it breaks none.
    pub last_solve: Option<Moment>,
}

/// Lower is better, and equal shares a rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit(Reverse<u32>, u64, Moment);

/// A contest with its problems by slot: all that scoring depends on besides the attempts.
#[derive(Debug, Clone)]
pub(crate) struct Contest {
    pub contest: ContestSettings,
    pub problems: Vec<Option<Arc<Problem>>>,
}

impl Contest {
    pub fn problem(&self, slot: ProblemSlot) -> Option<&Arc<Problem>> {
        self.problems.get(slot.index())?.as_ref()
    }

    pub fn each_problem(&self) -> impl Iterator<Item = (ProblemSlot, &Arc<Problem>)> + Clone {
        self.problems
            .iter()
            .zip(0..)
            .filter_map(|(problem, slot)| Some((ProblemSlot(slot), problem.as_ref()?)))
    }

    /// Counts `attempt`, which is later than all that `cells`, one for each slot, have counted.
    pub fn count(&self, cells: &mut [Cell], attempt: Attempt) {
        let (Some(cell), Some(problem)) =
            (cells.get_mut(attempt.problem.index()), self.problem(attempt.problem))
        else {
            return;
        };
        match attempt.outcome {
            _ if cell.solve.is_some() => {}
            Outcome::Pending => cell.pending += 1,
            Outcome::Judged(verdict, _) if !verdict.is_a_try() => {}
            Outcome::Judged(verdict, passed) => {
                cell.tries += 1;
                let solves = match self.contest.scoring {
                    Scoring::Icpc => verdict == Verdict::Accepted,
                    Scoring::Ioi => ioi::count(cell, problem, passed),
                    Scoring::Puzzle => puzzle::count(cell, problem, verdict),
                };
                cell.solve = solves.then_some(attempt.order);
            }
        }
    }

    pub(super) fn score(&self, cells: &[Cell]) -> (Score, Merit) {
        let solved = cells.iter().filter(|cell| cell.solve.is_some()).count() as u32;
        let points = cells.iter().map(|cell| cell.points).sum();
        let (first, penalty_minutes, last_solve) = match self.contest.scoring {
            Scoring::Icpc => {
                (solved, icpc::penalty(cells, &self.contest), icpc::last_solve(cells, &self.contest))
            }
            Scoring::Ioi => (points, 0, None),
            Scoring::Puzzle => (points, 0, puzzle::last_solve(cells)),
        };
        let merit = Merit(Reverse(first), penalty_minutes, last_solve.unwrap_or_default());
        (Score { solved, points, penalty_minutes, last_solve }, merit)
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

/// What contestants are ranked by, before any tie-break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Solves,
    Points,
}

impl Scoring {
    pub fn totals(self) -> &'static [Total] {
        match self {
            Self::Icpc => &[Total::Solved, Total::Penalty],
            Self::Ioi => &[Total::Points],
            Self::Puzzle => &[Total::Points, Total::LastSolve],
        }
    }

    pub fn measure(self) -> Measure {
        if self == Self::Icpc { Measure::Solves } else { Measure::Points }
    }

    pub fn gives_partial_credit(self) -> bool {
        self == Self::Ioi
    }
}
