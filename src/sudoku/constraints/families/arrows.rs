//! A line that sums to the number in its bulb. Its first cell is in the bulb, and is not counted.

use crate::sudoku::{
    Board, Position,
    constraints::clue::{Clue, Family, Fault, PartialSum},
    narrowing::Model,
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

/// Returns the bulb's cells, each with its decimal place value.
fn digits(clue: &Clue) -> impl Iterator<Item = (Position, i32)> {
    clue.other_cells.iter().rev().zip(0..).map(|(&cell, place)| (cell, 10_i32.pow(place)))
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let number_with =
        |empty: i32| digits(clue).map(|(cell, worth)| worth * board.value_at(cell).unwrap_or(empty)).sum();
    let bulb = PartialSum { least: number_with(1), most: number_with(clue.side() as i32) };
    let mismatch = PartialSum::of(&clue.cells[1..], board).mismatch_with(bulb);
    Vec::from_iter(mismatch.map(|mismatch| clue.fault(format!("sums to {mismatch}"))))
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    let line = clue.cells[1..].iter().map(|&cell| (cell, 1));
    model.add_equation(line.chain(digits(clue).map(|(cell, worth)| (cell, -worth))), 0);
}
