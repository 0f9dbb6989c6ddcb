//! Cells with a stated sum: killer cages, which repeat no value, and little killers, which may.

use crate::sudoku::{
    Board,
    constraints::{
        clue::{Clue, Family, Fault, PartialSum, repeats},
        rule::Rule,
    },
    narrowing::Model,
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let mut faults = if clue.rule == Rule::Cage { repeats(&clue.cells, board) } else { Vec::new() };
    if !clue.numbers.is_empty() {
        let mismatch = PartialSum::of(&clue.cells, board).mismatch_with(PartialSum::exactly(clue.number()));
        faults.extend(mismatch.map(|mismatch| clue.fault(format!("sums to {mismatch}"))));
    }
    faults
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    if clue.rule == Rule::Cage {
        model.add_distinct(&clue.cells);
    }
    if !clue.numbers.is_empty() {
        model.add_equation(clue.cells.iter().map(|&cell| (cell, 1)), clue.number());
    }
}
