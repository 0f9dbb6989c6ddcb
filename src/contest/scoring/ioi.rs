//! IOI scoring: a group of tests earns its points once any submission has passed it. Equal totals tie.

use std::num::NonZeroU32;

use super::{Cell, Measure, Rule, TieBreak, Total};
use crate::contest::{ContestSettings, Problem, ProblemKind, Verdict};

/// A score tells a contestant which groups passed, so without a cap they could find yes-or-no answers
/// by trying.
const DEFAULT_MAX_TRIES_FOR_WORDS: u32 = 10;

pub(super) struct Ioi;

impl Rule for Ioi {
    fn measure(&self) -> Measure {
        Measure::Points
    }

    fn totals(&self) -> &'static [Total] {
        &[Total::Points]
    }

    fn gives_partial_credit(&self) -> bool {
        true
    }

    fn default_max_tries(&self, kind: ProblemKind) -> Option<NonZeroU32> {
        if kind.asks_for_words() { NonZeroU32::new(DEFAULT_MAX_TRIES_FOR_WORDS) } else { None }
    }

    fn is_solved(&self, cell: &Cell, problem: &Problem, _: Verdict) -> bool {
        cell.passed.contains(problem.tests.groups_in_use)
    }

    fn points(&self, cell: &Cell, problem: &Problem) -> u32 {
        problem.points_for(cell.passed)
    }

    fn tie_break(&self, _: &[Cell], _: &ContestSettings) -> TieBreak {
        TieBreak::default()
    }
}
