//! Cells that are equal two by two: clones and palindromes.

use crate::sudoku::{
    Position,
    constraints::{
        clue::{Clue, Family, PairRule},
        rule::Rule,
    },
};

pub(super) const FAMILY: Family = Family {
    check: |clue, board| rule_of(clue).check(board),
    tell_solver: |clue, model| rule_of(clue).tell_solver(model),
};

fn rule_of(clue: &Clue) -> PairRule {
    let copies: Vec<Position> = match clue.rule {
        Rule::Clone => clue.other_cells.clone(),
        _ => clue.cells.iter().rev().take(clue.cells.len() / 2).copied().collect(),
    };
    let pairs = clue.cells.iter().zip(copies).map(|(&cell, copy)| [cell, copy]).collect();
    PairRule::new(pairs, |one, other| one == other, "differ")
}
