//! Tells none, one and many solutions apart.

pub(super) mod general;
#[cfg(test)]
mod tests;

use super::{Board, kernels::Kernels};
use crate::limits::MAX_SOLVER_STEPS_PER_PUZZLE;

/// What a puzzle's search found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Solutions {
    /// Proved to have no solution.
    None,
    /// Proved to have this solution alone.
    One(Board),
    /// Has this solution and at least one other.
    Many(Board),
    /// The budget ran out first.
    Undecided,
}

impl Solutions {
    /// A solution, if one is known.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::One(board) | Self::Many(board) => Some(board),
            Self::None | Self::Undecided => None,
        }
    }
}

/// How much searching is allowed, in steps. A step is the work of scanning one row, column or box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    per_puzzle: u64,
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

    /// Takes `steps`, if that many are left and they bring one puzzle to no more than its share.
    #[inline]
    pub(super) fn take(&mut self, steps: u64, puzzle_total: u64) -> bool {
        let allowed = steps <= self.left && puzzle_total <= self.per_puzzle;
        self.left -= if allowed { steps } else { 0 };
        allowed
    }
}

/// About a second's search for each puzzle.
impl Default for Budget {
    fn default() -> Self {
        Self::per_puzzle(MAX_SOLVER_STEPS_PER_PUZZLE)
    }
}

/// Solves within the default budget.
pub fn solve(puzzle: &Board) -> Solutions {
    solve_within(puzzle, &mut Budget::default())
}

/// Solves, and takes the steps spent from `budget`.
pub fn solve_within(puzzle: &Board, budget: &mut Budget) -> Solutions {
    solve_all(std::slice::from_ref(puzzle), budget).pop().unwrap_or(Solutions::Undecided)
}

/// Solves each puzzle. 9x9 puzzles are solved sixteen at a time, so a list is much faster than a loop.
pub fn solve_all(puzzles: &[Board], budget: &mut Budget) -> Vec<Solutions> {
    let mut all = Kernels::best().solve(puzzles, budget);
    for (solutions, puzzle) in all.iter_mut().zip(puzzles) {
        let allowed = budget.per_puzzle.min(budget.left);
        if matches!(solutions, Solutions::Undecided) && allowed > 0 {
            let mut steps_left = allowed;
            *solutions = general::solve(puzzle, &mut steps_left);
            budget.left -= allowed - steps_left;
        }
    }
    all
}
