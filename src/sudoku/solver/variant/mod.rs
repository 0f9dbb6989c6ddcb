//! The search for puzzles with constraints: narrow the candidates until nothing changes, guess, and
//! backtrack from dead ends.

mod agenda;
mod guessing;
mod narrow;
mod queue;
mod wiring;

use self::{
    guessing::{Guess, Guesser},
    narrow::Narrowing,
    wiring::Wiring,
};
use super::tally::{Stop, Tally};
use crate::sudoku::{
    Board, SearchResult,
    budget::Steps,
    narrowing::{
        Model,
        values::{Values, lowest, only},
    },
};

pub(super) fn solve(model: &Model, steps: &mut Steps) -> SearchResult {
    let wiring = Wiring::new(model);
    let mut narrowing = Narrowing::new(model, &wiring, steps);
    let mut tally = Tally::new(None);
    let ending = narrowing.start().map_or(Ok(()), |()| explore(&mut narrowing, model, &wiring, &mut tally));
    tally.into_result(ending)
}

/// Returns the candidates that narrowing alone leaves, or `None` if it shows that there is no solution.
pub(in crate::sudoku) fn narrow_without_guessing(model: &Model, steps: &mut Steps) -> Option<Vec<Values>> {
    let wiring = Wiring::new(model);
    let mut narrowing = Narrowing::new(model, &wiring, steps);
    narrowing.start().ok()?;
    Some(narrowing.cells)
}

/// Tries every way to fill the cells. Uses a stack instead of recursion, since a 25x25 search runs deep.
fn explore(narrowing: &mut Narrowing, model: &Model, wiring: &Wiring, tally: &mut Tally) -> Result<(), Stop> {
    let mut guesser = Guesser::new(model, wiring);
    let mut guesses: Vec<Guess> = Vec::new();
    // For each of the guesses, all the cells as they were before it.
    let mut earlier_cells = Vec::new();
    let mut outcome = Ok(());
    while narrowing.steps.has_some_left() {
        match outcome {
            Err(culprit) => guesser.blame(culprit),
            Ok(()) => match guesser.choose(&narrowing.cells, narrowing.steps) {
                None => tally.add(Board::from_fn(model.shape, |cell| lowest(narrowing.cells[cell]) as u8))?,
                Some(guess) => {
                    guesses.push(guess);
                    earlier_cells.extend_from_slice(&narrowing.cells);
                    outcome = narrowing.assume(guess.cell, only(guess.value));
                    let before = &earlier_cells[earlier_cells.len() - narrowing.cells.len()..];
                    guesser.note_effect(guess, before, outcome.is_ok().then_some(&narrowing.cells));
                    continue;
                }
            },
        }
        let Some(guess) = guesses.pop() else { return Ok(()) };
        let start = earlier_cells.len() - narrowing.cells.len();
        narrowing.cells.copy_from_slice(&earlier_cells[start..]);
        earlier_cells.truncate(start);
        outcome = narrowing.assume(guess.cell, !only(guess.value));
    }
    Err(Stop::OutOfSteps)
}
