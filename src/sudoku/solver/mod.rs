//! Finds out whether a puzzle has no solution, one or many.
//!
//! A classic puzzle goes to the kernels if it is 9x9, then to the general solver, and at last to the SAT solver. Each
//! takes only what the one before has left undecided. A variant has a search of its own.

pub(super) mod general;
mod sat;
mod tally;
#[cfg(test)]
mod tests;
pub(super) mod variant;

use super::{Board, Budget, Puzzle, SearchResult, Solutions, budget::Steps, kernels::Kernels};

/// A search that has not ended after this many steps has stalled, and is left to the SAT solver.
const MAX_STEPS_BEFORE_SAT: u64 = 5_000_000;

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
    search_boards(puzzles, budget).into_iter().map(Solutions::from).collect()
}

/// Solves a classic puzzle or a variant, and takes the steps spent from `budget`. A puzzle that is judged by its
/// setter's solution gives `AtLeastOne` with that solution, unless the known rules prove it to be the only one.
pub fn search(puzzle: &Puzzle, budget: &mut Budget) -> SearchResult {
    search_puzzles([puzzle], budget).pop().unwrap_or(SearchResult::Undecided)
}

/// Solves the classic puzzles first, so that no hard variant uses up their steps. The results keep the order of `puzzles`.
pub(crate) fn search_puzzles<'a>(
    puzzles: impl IntoIterator<Item = &'a Puzzle> + Clone,
    budget: &mut Budget,
) -> Vec<SearchResult> {
    let classics = puzzles.clone().into_iter().filter(|puzzle| puzzle.has_only_classic_constraints());
    let classics: Vec<Board> = classics.map(|puzzle| puzzle.givens().clone()).collect();
    let mut classic_results = search_boards(&classics, budget).into_iter();
    let mut by_known_rules = |puzzle: &Puzzle| match puzzle.has_only_classic_constraints() {
        true => classic_results.next(),
        false => budget.lend(0, u64::MAX, |steps| search_variant(puzzle, steps)),
    };
    let result_of = |puzzle: &Puzzle| match (by_known_rules(puzzle), puzzle.basis().solution()) {
        (Some(SearchResult::One(only)), Some(solution)) if only == solution.board => SearchResult::One(only),
        (_, Some(solution)) => SearchResult::AtLeastOne(solution.board.clone()),
        (result, None) => result.unwrap_or(SearchResult::Undecided),
    };
    puzzles.into_iter().map(result_of).collect()
}

pub(crate) fn search_boards(puzzles: &[Board], budget: &mut Budget) -> Vec<SearchResult> {
    let mut results = Kernels::best().solve(puzzles, budget);
    for (result, puzzle) in results.iter_mut().zip(puzzles).filter(|(result, _)| !result.is_decided()) {
        let by_guessing = |steps: &mut Steps| match puzzle.shape().has_boxes() {
            true => general::solve(puzzle, &mut steps.left),
            false => search_variant(&puzzle.clone().into(), steps),
        };
        improve(result, budget.lend(0, MAX_STEPS_BEFORE_SAT, by_guessing));
    }
    for (result, puzzle) in results.iter_mut().zip(puzzles).filter(|(result, _)| !result.is_decided()) {
        let first = result.board().cloned();
        let by_learning =
            |steps: &mut Steps| sat::solve(&Puzzle::from(puzzle.clone()).model(steps), steps, first);
        improve(result, budget.lend(MAX_STEPS_BEFORE_SAT, u64::MAX, by_learning));
    }
    results
}

fn improve(result: &mut SearchResult, later: Option<SearchResult>) {
    if let Some(later) = later.filter(|later| *later != SearchResult::Undecided) {
        *result = later;
    }
}

fn search_variant(puzzle: &Puzzle, steps: &mut Steps) -> SearchResult {
    let model = puzzle.model(steps);
    if !sat::can_solve(&model) {
        return variant::solve(&model, steps);
    }
    let result = steps.with_at_most(MAX_STEPS_BEFORE_SAT, |steps| variant::solve(&model, steps));
    if result.is_decided() { result } else { sat::solve(&model, steps, result.board().cloned()) }
}
