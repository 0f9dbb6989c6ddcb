//! Scoring by the best submission: as under IOI scoring, except that groups from different submissions do not add up.

use std::num::NonZeroU32;

use super::{Cell, Measure, ScoringRule, TieBreak, Total, Try, ioi::Ioi};
use crate::contest::{ContestSettings, ProblemKind};

pub(super) struct Best;

impl ScoringRule for Best {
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
        Ioi.default_max_tries(kind)
    }

    fn solves(&self, this_try: &Try<'_>) -> bool {
        this_try.grouping.is_wholly_in(this_try.earned.passed)
    }

    fn points(&self, this_try: &Try<'_>) -> u32 {
        this_try.grouping.share_of(this_try.problem_points, this_try.earned)
    }

    fn tie_break(&self, _: &[Cell], _: &ContestSettings) -> TieBreak {
        TieBreak::default()
    }
}
