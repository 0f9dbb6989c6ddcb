//! Puzzle scoring: a solve earns less for each failed try before it. Ties go to the earlier last solve
//! that earned points.

use std::num::NonZeroU32;

use super::{Cell, Measure, ScoringRule, TieBreak, Total, Try};
use crate::contest::{ContestSettings, Moment, ProblemKind, Verdict};

/// After more failed tries than these, a solve earns nothing.
const PERCENT_BY_FAILED_TRIES: [u32; 4] = [100, 90, 70, 40];

pub(super) struct Puzzle;

impl ScoringRule for Puzzle {
    fn measure(&self) -> Measure {
        Measure::Points
    }

    fn totals(&self) -> &'static [Total] {
        &[Total::Points, Total::LastSolve]
    }

    fn gives_partial_credit(&self) -> bool {
        false
    }

    fn default_max_tries(&self, _: ProblemKind) -> Option<NonZeroU32> {
        None
    }

    fn solves(&self, this_try: &Try<'_>) -> bool {
        this_try.verdict == Verdict::Accepted
    }

    fn points(&self, this_try: &Try<'_>) -> u32 {
        if !self.solves(this_try) {
            return 0;
        }
        self.points_for_solve(this_try.problem_points, this_try.tries_before).unwrap_or(0)
    }

    fn points_for_solve(&self, problem_points: u32, failed_tries: u32) -> Option<u32> {
        let percent = PERCENT_BY_FAILED_TRIES.get(failed_tries as usize).unwrap_or(&0);
        Some(problem_points * percent / 100)
    }

    fn allows_time_bonus(&self) -> bool {
        true
    }

    fn tie_break(&self, cells: &[Cell], _: &ContestSettings) -> TieBreak {
        let last_solve = cells.iter().filter(|cell| cell.points > 0).filter_map(Cell::solve_time).max();
        TieBreak { last_solve: last_solve.map(Moment::whole_millisecond), ..TieBreak::default() }
    }
}
