//! Lines whose values rise from the first cell, or at least never fall.

use crate::sudoku::{
    Board,
    constraints::{
        clue::{Clue, Family, Fault, wrong_pairs},
        rule::Rule,
    },
    narrowing::Model,
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

fn least_step(clue: &Clue) -> i32 {
    i32::from(clue.rule == Rule::Thermometer)
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let filled: Vec<_> = clue.cells.iter().copied().filter(|&cell| board.value_at(cell).is_some()).collect();
    let why = if clue.rule == Rule::Thermometer { "do not rise" } else { "fall" };
    wrong_pairs(filled.array_windows().copied(), board, |low, high| high - low >= least_step(clue), why)
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    for &pair in clue.cells.array_windows() {
        model.add_pair(pair, |low, high| high - low >= least_step(clue));
    }
    if clue.rule == Rule::Thermometer {
        model.add_distinct(&clue.cells);
    }
}
