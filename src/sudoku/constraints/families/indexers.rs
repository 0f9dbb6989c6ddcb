//! A cell whose value says where its own row's number stands in its column, or its column's in its row.

use crate::sudoku::{
    Board, Position,
    constraints::{
        clue::{Clue, Family, Fault},
        rule::Rule,
    },
    narrowing::Model,
};

pub(super) const FAMILY: Family = Family { check, tell_solver };

/// The cell that `value` points to, and what that cell then holds.
fn target(clue: &Clue, value: i32) -> (Position, i32) {
    let Position { row, column } = clue.cells[0];
    match clue.rule {
        Rule::RowIndexer => (Position { row: value as u8, column }, row.into()),
        _ => (Position { row, column: value as u8 }, column.into()),
    }
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let Some(value) = board.value_at(clue.cells[0]) else { return Vec::new() };
    let (cell, wanted) = target(clue, value);
    let fault = |found| Fault {
        cells: vec![clue.cells[0], cell],
        text: format!("holds {value}, so {} must hold {wanted}, not {found}", cell.short_name()),
    };
    Vec::from_iter(board.value_at(cell).filter(|&found| found != wanted).map(fault))
}

/// The wanted value has one place in its line, so the rule holds backwards too.
fn tell_solver(clue: &Clue, model: &mut Model) {
    for value in 1..=clue.side() as i32 {
        let (cell, wanted) = target(clue, value);
        model.add_pair([clue.cells[0], cell], |own, found| (own == value) == (found == wanted));
    }
}
