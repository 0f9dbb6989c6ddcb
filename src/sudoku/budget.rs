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
    cancellation: Cancellation,
}

/// Says whether whoever waits for the search has gone.
#[derive(Debug, Clone, Copy)]
struct Cancellation(fn() -> bool);

/// Budgets are equal if their steps are.
impl PartialEq for Cancellation {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Cancellation {}

/// What one search may still spend.
pub(super) struct Steps {
    pub left: u64,
    cancellation: Cancellation,
}

impl Steps {
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        self.left = self.left.saturating_sub(steps);
    }

    #[inline]
    pub fn has_some_left(&self) -> bool {
        self.left > 0 && !(self.cancellation.0)()
    }

    pub fn with_at_most<T>(&mut self, max_steps: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let kept_back = self.left.saturating_sub(max_steps);
        self.left -= kept_back;
        let result = search(self);
        self.left += kept_back;
        result
    }
}

impl Budget {
    /// Allows each puzzle this many steps.
    pub const fn per_puzzle(steps: u64) -> Self {
        Self { per_puzzle: steps, left: u64::MAX, cancellation: Cancellation(|| false) }
    }

    /// Also bounds the steps of all puzzles solved with this budget together.
    #[must_use]
    pub const fn with_total(self, steps: u64) -> Self {
        Self { left: steps, ..self }
    }

    /// Searches end soon after `is_cancelled` has become true.
    pub(crate) const fn cancelled_by(self, is_cancelled: fn() -> bool) -> Self {
        Self { cancellation: Cancellation(is_cancelled), ..self }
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

    /// Lets `search` spend up to `max_steps` on a puzzle that has already used `earlier_steps`. Returns
    /// `None` if no steps are left.
    pub(super) fn lend<T>(
        &mut self,
        earlier_steps: u64,
        max_steps: u64,
        search: impl FnOnce(&mut Steps) -> T,
    ) -> Option<T> {
        let allowance = self.per_puzzle.saturating_sub(earlier_steps).min(self.left).min(max_steps);
        let mut steps = Steps { left: allowance, cancellation: self.cancellation };
        let result = steps.has_some_left().then(|| search(&mut steps));
        self.left -= allowance - steps.left;
        result
    }
}

/// Allows each puzzle a minute or two of search.
impl Default for Budget {
    fn default() -> Self {
        Self::per_puzzle(MAX_SOLVER_STEPS_PER_PUZZLE)
    }
}
