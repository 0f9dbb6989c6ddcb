//! A line whose inner cells lie strictly between its ends.

use crate::sudoku::{
    Board, Position,
    constraints::clue::{Clue, Family, Fault},
    narrowing::values::{Values, above_some, below_some},
};

pub(super) const FAMILY: Family =
    Family { check, tell_solver: |clue, model| model.add_narrower(&clue.cells, narrow) };

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let [first, ref inner @ .., last] = clue.cells[..] else { return Vec::new() };
    let (Some(one), Some(other)) = (board.value_at(first), board.value_at(last)) else { return Vec::new() };
    let fault_of = |&cell: &Position| {
        let value =
            board.value_at(cell).filter(|&value| value <= one.min(other) || value >= one.max(other))?;
        let text = format!("has {value} at {}, which is not between {one} and {other}", cell.short_name());
        Some(Fault { cells: vec![first, cell, last], text })
    };
    inner.iter().filter_map(fault_of).collect()
}

fn narrow(cells: &mut [Values]) -> Option<Values> {
    let [first, inner @ .., last] = cells else { return Some(0) };
    let below_all = inner.iter().fold(Values::MAX, |below, &cell| below & below_some(cell));
    let above_all = inner.iter().fold(Values::MAX, |above, &cell| above & above_some(cell));
    // The candidates that remain for the low end, the inner cells and the high end.
    let left_with = |low: Values, high: Values| {
        let (low, high) = (low & below_all, high & above_all);
        let between = above_some(low) & below_some(high);
        if inner.iter().all(|cell| cell & between != 0) { [low, between, high] } else { [0; 3] }
    };
    let rising = left_with(*first, *last);
    let falling = left_with(*last, *first);
    *first &= rising[0] | falling[2];
    *last &= rising[2] | falling[0];
    for cell in inner {
        *cell &= rising[1] | falling[1];
    }
    Some(0)
}
