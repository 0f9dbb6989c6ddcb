//! IOI scoring: a group of tests earns its points once any submission has passed it. Equal totals tie.

use std::num::NonZeroU32;

use super::{Cell, Measure, ScoringRule, TieBreak, Total, Try};
use crate::contest::{ContestSettings, ProblemKind};

/// A score tells a contestant which groups passed, so without a cap they could find yes-or-no answers
/// by trying.
const DEFAULT_MAX_TRIES_FOR_WORDS: u32 = 10;

pub(super) struct Ioi;

impl ScoringRule for Ioi {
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

    fn solves(&self, this_try: &Try<'_>) -> bool {
        this_try.grouping.is_wholly_in(this_try.earned_so_far.passed)
    }

    fn points(&self, this_try: &Try<'_>) -> u32 {
        this_try.grouping.share_of(this_try.problem_points, this_try.earned_so_far)
    }

    fn tie_break(&self, _: &[Cell], _: &ContestSettings) -> TieBreak {
        TieBreak::default()
    }
}
