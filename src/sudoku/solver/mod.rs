//! Finds out whether a puzzle has no solution, one or many.

pub(super) mod general;
#[cfg(test)]
mod tests;

use super::{Board, Budget, Solutions, kernels::Kernels};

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
    let mut results = Kernels::best().solve(puzzles, budget);
    // The kernels leave other sizes, and the rare 9x9 puzzle that takes them too long, to the general solver.
    for (solutions, puzzle) in results.iter_mut().zip(puzzles) {
        let allowance = budget.allowance();
        if matches!(solutions, Solutions::Undecided) && allowance > 0 {
            let mut steps_left = allowance;
            *solutions = general::solve(puzzle, &mut steps_left);
            budget.spend(allowance - steps_left);
        }
    }
    results
}
