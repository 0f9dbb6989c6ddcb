//! The checker of Project Euler's problem 96.

use super::{Board, Budget, SearchResult, Shape, search_boards};

/// Why a puzzle cannot be counted in the sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EulerFault {
    /// The sum is defined for 9x9 alone.
    #[error("is not 9x9")]
    NotClassic,
    /// The puzzle has no solution.
    #[error("has no solution")]
    NoSolution,
    /// The puzzle has more than one solution.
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
    /// The puzzle's position in the list, from 1.
    pub puzzle: usize,
    /// What is wrong with the puzzle.
    pub fault: EulerFault,
}

/// The sum, over the puzzles' solutions, of the three-digit number in the top left corner.
pub fn euler_sum(puzzles: &[Board], budget: &mut Budget) -> Result<u64, EulerError> {
    euler_solutions(puzzles, budget).map(|solution| Ok(corner_number(&solution?))).sum()
}

/// The only solution of each puzzle, or why it has none. The list ends at the first puzzle that is not 9x9.
pub(crate) fn euler_solutions(
    puzzles: &[Board],
    budget: &mut Budget,
) -> impl Iterator<Item = Result<Board, EulerError>> + use<> {
    let classic_count = puzzles.iter().take_while(|puzzle| puzzle.shape() == Shape::CLASSIC).count();
    let classic_results = search_boards(&puzzles[..classic_count], budget).into_iter().map(only_solution);
    let first_other_size = (classic_count < puzzles.len()).then_some(Err(EulerFault::NotClassic));
    let results = classic_results.chain(first_other_size);
    results.enumerate().map(|(index, result)| result.map_err(|fault| EulerError { puzzle: index + 1, fault }))
}

fn only_solution(solutions: SearchResult) -> Result<Board, EulerFault> {
    match solutions {
        SearchResult::One(solution) => Ok(solution),
        SearchResult::None => Err(EulerFault::NoSolution),
        SearchResult::Many(_) => Err(EulerFault::SeveralSolutions),
        SearchResult::AtLeastOne(_) | SearchResult::Undecided => Err(EulerFault::Undecided),
    }
}

/// The three-digit number in the top left corner.
pub(crate) fn corner_number(solution: &Board) -> u64 {
    solution.cells().iter().take(3).fold(0, |number, &digit| number * 10 + u64::from(digit))
}
