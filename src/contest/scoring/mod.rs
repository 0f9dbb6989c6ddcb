//! From verdicts to a contestant's score.
//!
//! Each scoring rule is a file that implements [`Rule`]. The rest of the program asks [`Scoring`]. Only
//! the CLICS export names a rule, because that format is the ICPC's own.

mod attempt;
mod cell;
mod icpc;
mod ioi;
mod puzzle;
mod rule;

use std::{cmp::Reverse, num::NonZeroU32};

use self::rule::Rule;
pub(crate) use self::{
    attempt::{Attempt, LeaderboardKind},
    cell::Cell,
    rule::{Measure, TieBreak, Total},
};
use super::{Contest, ContestSettings, Moment, Problem, Scoring};

impl Scoring {
    fn rule(self) -> &'static dyn Rule {
        match self {
            Self::Icpc => &icpc::Icpc,
            Self::Ioi => &ioi::Ioi,
            Self::Puzzle => &puzzle::Puzzle,
        }
    }

    pub fn measure(self) -> Measure {
        self.rule().measure()
    }

    pub fn totals(self) -> &'static [Total] {
        self.rule().totals()
    }

    pub fn gives_partial_credit(self) -> bool {
        self.rule().gives_partial_credit()
    }

    /// The cap on each contestant's tries at `problem`, if there is one.
    pub fn max_tries(self, problem: &Problem) -> Option<NonZeroU32> {
        match problem.settings.max_tries {
            Some(stated) => NonZeroU32::new(stated),
            None => self.rule().default_max_tries(problem.settings.kind),
        }
    }
}

/// Adds `attempt` to one contestant's `cells`, which are indexed by problem slot. Attempts must be added
/// in the order in which they count.
pub(super) fn count_attempt(contest: &Contest, cells: &mut [Cell], attempt: Attempt) {
    let Some(problem) = contest.problem(attempt.problem) else { return };
    let Some(cell) = cells.get_mut(attempt.problem.index()) else { return };
    if cell.solve.is_some() {
        return;
    }
    let Some(outcome) = attempt.outcome else {
        cell.pending += 1;
        return;
    };
    if !outcome.verdict.is_a_try() {
        return;
    }
    cell.tries += 1;
    cell.passed = cell.passed.union(outcome.passed);
    let rule = contest.settings.scoring.rule();
    if rule.is_solved(cell, problem, outcome.verdict) {
        cell.solve = Some(attempt.order);
    }
    cell.points = rule.points(cell, problem);
}

/// One contestant's result over all problems.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Score {
    pub solved: u32,
    pub points: u32,
    pub tie_break: TieBreak,
}

/// What rows are sorted by. Lower is better, and rows with equal keys share a rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankKey {
    measured: Reverse<u32>,
    penalty_minutes: u64,
    last_solve: Moment,
}

impl Score {
    pub(super) fn new(contest: &ContestSettings, cells: &[Cell]) -> Self {
        Self {
            solved: Measure::Solves.of(cells),
            points: Measure::Points.of(cells),
            tie_break: contest.scoring.rule().tie_break(cells, contest),
        }
    }

    pub(super) fn rank_key(&self, scoring: Scoring) -> RankKey {
        let measured = match scoring.measure() {
            Measure::Solves => self.solved,
            Measure::Points => self.points,
        };
        RankKey {
            measured: Reverse(measured),
            penalty_minutes: self.tie_break.penalty_minutes,
            last_solve: self.tie_break.last_solve.unwrap_or_default(),
        }
    }
}
