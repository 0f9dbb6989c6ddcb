//! The limit on how long the solver may search.

use crate::limits::MAX_SOLVER_STEPS_PER_PUZZLE;

/// The solver spends its steps in smaller amounts than this.
const FEWEST_USEFUL_STEPS: u64 = 10_000;

/// How much searching is allowed, in steps. A step is the work of scanning one row, column or box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    per_puzzle: u64,
    /// The steps that are left for all puzzles together.
    left: u64,
}

impl Budget {
    /// Allows each puzzle this many steps.
    pub const fn per_puzzle(steps: u64) -> Self {
        Self { per_puzzle: steps, left: u64::MAX }
    }

    /// Also bounds the steps of all puzzles solved with this budget together.
    #[must_use]
    pub const fn with_total(self, steps: u64) -> Self {
        Self { left: steps, ..self }
    }

    /// Spends `steps` on a puzzle, which brings that puzzle's steps to `puzzle_total`. If either limit
    /// would be passed, it spends nothing and returns false.
    #[inline]
    pub(super) fn try_spend(&mut self, steps: u64, puzzle_total: u64) -> bool {
        let is_allowed = steps <= self.left && puzzle_total <= self.per_puzzle;
        self.left -= if is_allowed { steps } else { 0 };
        is_allowed
    }

    /// Whether so little of the total is left that a search may have been cut short.
    pub(crate) fn is_spent(&self) -> bool {
        self.left < FEWEST_USEFUL_STEPS
    }

    /// The most steps that the next puzzle may take.
    pub(super) fn allowance(&self) -> u64 {
        self.per_puzzle.min(self.left)
    }

    /// Spends `steps`, which are no more than [`Self::allowance`] gave.
    pub(super) fn spend(&mut self, steps: u64) {
        self.left -= steps;
    }
}

/// Allows each puzzle about a second of search.
impl Default for Budget {
    fn default() -> Self {
        Self::per_puzzle(MAX_SOLVER_STEPS_PER_PUZZLE)
    }
}
