//! A line that holds a run of consecutive values, in any order.

use crate::sudoku::{
    Board,
    constraints::clue::{Clue, Family, Fault, repeats},
    narrowing::{
        Model, narrow_to_sets,
        values::{Values, highest, lowest, only, span},
    },
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let cells = clue.cells_without_repeats();
    let mut faults = repeats(&cells, board);
    let values =
        cells.iter().filter_map(|&cell| board.value_at(cell)).fold(0, |all, value| all | only(value));
    let (low, high) = (lowest(values), highest(values));
    if high - low >= cells.len() as i32 {
        faults.push(clue.fault(format!("has both {low} and {high}, which are in no run of {}", cells.len())));
    }
    faults
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    let cells = clue.cells_without_repeats();
    let length = cells.len() as i32;
    let runs: Vec<Values> = (length..=clue.side() as i32).map(|last| span(last - length + 1, last)).collect();
    model.add_distinct(&cells);
    model.add_narrower(&cells, move |cells| narrow_to_sets(cells, &runs));
}
