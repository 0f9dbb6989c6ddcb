//! A cell that is odd, is even, or has given candidates.

use crate::sudoku::{
    Board,
    constraints::{
        clue::{Clue, Family, Fault},
        rule::Rule,
    },
};

pub(super) const FAMILY: Family = Family {
    check,
    tell_solver: |clue, model| model.restrict(clue.cells[0], |value| is_allowed(clue, value)),
};

fn is_allowed(clue: &Clue, value: i32) -> bool {
    match clue.rule {
        Rule::Odd => value % 2 == 1,
        Rule::Even => value % 2 == 0,
        _ => clue.numbers.contains(&(value as u32)),
    }
}

fn check(clue: &Clue, board: &Board) -> Vec<Fault> {
    let wrong_value = board.value_at(clue.cells[0]).filter(|&value| !is_allowed(clue, value));
    Vec::from_iter(wrong_value.map(|value| clue.fault(format!("may not hold {value}"))))
}
