//! The checker of Project Euler's problem 96.

use super::{Board, Budget, Shape, Solutions, solve_all};

/// Why a puzzle has no part in a sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EulerFault {
    /// The sum is defined for 9x9 alone.
    #[error("is not 9x9")]
    NotClassic,
    /// It has no solution.
    #[error("has no solution")]
    NoSolution,
    /// It has more than one.
    #[error("has several solutions")]
    SeveralSolutions,
    /// The solver's budget ran out.
    #[error("is undecided within the limit of solver steps")]
    Undecided,
}

/// The puzzle that kept a list from having a sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("puzzle {puzzle} {fault}")]
#[non_exhaustive]
pub struct EulerError {
    /// Its place in the list, from 1.
    pub puzzle: usize,
    /// What is wrong with it.
    pub fault: EulerFault,
}

/// The sum, over the puzzles' solutions, of the three-digit number in the top left corner.
pub fn euler_sum(puzzles: &[Board], budget: &mut Budget) -> Result<u64, EulerError> {
    euler_solutions(puzzles, budget).map(|solution| Ok(corner_number(&solution?))).sum()
}

/// Each puzzle's only solution, up to the first puzzle that is not 9x9.
pub(crate) fn euler_solutions(
    puzzles: &[Board],
    budget: &mut Budget,
) -> impl Iterator<Item = Result<Board, EulerError>> + use<> {
    let classic = puzzles.iter().take_while(|puzzle| puzzle.shape() == Shape::CLASSIC).count();
    let only = |solutions| match solutions {
        Solutions::One(solution) => Ok(solution),
        Solutions::None => Err(EulerFault::NoSolution),
        Solutions::Many(_) => Err(EulerFault::SeveralSolutions),
        Solutions::Undecided => Err(EulerFault::Undecided),
    };
    let other_size = (classic < puzzles.len()).then_some(Err(EulerFault::NotClassic));
    let all = solve_all(&puzzles[..classic], budget).into_iter().map(only).chain(other_size);
    all.zip(1..).map(|(solution, puzzle)| solution.map_err(|fault| EulerError { puzzle, fault }))
}

pub(crate) fn corner_number(solution: &Board) -> u64 {
    solution.cells().iter().take(3).fold(0, |number, &digit| number * 10 + u64::from(digit))
}
