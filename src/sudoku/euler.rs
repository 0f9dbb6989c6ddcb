//! The checker of Project Euler's problem 96.

use super::{Board, Budget, Shape, Solutions, solve_within};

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
    #[error("is undecided: the solver ran out of steps")]
    Undecided,
}

/// The puzzle that kept a list from having a sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("puzzle {puzzle} {fault}")]
pub struct EulerError {
    /// Its place in the list, from 1.
    pub puzzle: usize,
    /// What is wrong with it.
    pub fault: EulerFault,
}

/// The sum, over the puzzles' solutions, of the three-digit number in the top left corner.
pub fn euler_sum(puzzles: &[Board], budget: &mut Budget) -> Result<u64, EulerError> {
    let corners = puzzles.iter().zip(1..).map(|(board, puzzle)| {
        let solution = euler_solution(board, budget).map_err(|fault| EulerError { puzzle, fault })?;
        Ok(corner_number(&solution))
    });
    corners.sum()
}

pub(crate) fn euler_solution(puzzle: &Board, budget: &mut Budget) -> Result<Board, EulerFault> {
    if puzzle.shape() != Shape::CLASSIC {
        return Err(EulerFault::NotClassic);
    }
    solve_within(puzzle, budget).try_into()
}

impl TryFrom<Solutions> for Board {
    type Error = EulerFault;

    /// The only solution.
    fn try_from(solutions: Solutions) -> Result<Self, EulerFault> {
        match solutions {
            Solutions::One(solution) => Ok(solution),
            Solutions::None => Err(EulerFault::NoSolution),
            Solutions::Many(_) => Err(EulerFault::SeveralSolutions),
            Solutions::Undecided => Err(EulerFault::Undecided),
        }
    }
}

pub(crate) fn corner_number(solution: &Board) -> u64 {
    solution.cells().iter().take(3).fold(0, |number, &digit| number * 10 + u64::from(digit))
}
