//! ICPC scoring: most problems solved, then least penalty, then the earliest minute of the last solve.

use std::num::NonZeroU32;

use super::{Cell, Measure, ScoringRule, TieBreak, Total, Try};
use crate::contest::{ContestSettings, ProblemKind, Verdict};

pub(super) struct Icpc;

impl ScoringRule for Icpc {
    fn measure(&self) -> Measure {
        Measure::Solves
    }

    fn totals(&self) -> &'static [Total] {
        &[Total::Solved, Total::Penalty, Total::LastSolveMinute]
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

    fn points(&self, _: &Try<'_>) -> u32 {
        0
    }

    fn tie_break(&self, cells: &[Cell], contest: &ContestSettings) -> TieBreak {
        let last_solve = cells.iter().filter_map(Cell::solve_time).max();
        let last_minute = last_solve.map(|time| time.minutes_since(contest.start));
        TieBreak {
            penalty_minutes: cells.iter().map(|cell| penalty_minutes(cell, contest)).sum(),
            last_solve: last_minute.map(|minute| contest.start.plus_minutes(minute)),
        }
    }
}

/// A solved problem costs its minute and its failed tries. An unsolved one costs nothing.
fn penalty_minutes(cell: &Cell, contest: &ContestSettings) -> u64 {
    let Some(time) = cell.solve_time() else { return 0 };
    let failed_tries = u64::from(cell.tries - 1);
    u64::from(time.minutes_since(contest.start)) + failed_tries * u64::from(contest.penalty_minutes)
}
