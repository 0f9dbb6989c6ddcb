//! No equal values a knight's or a king's move apart.

use crate::sudoku::{
    Position,
    constraints::{
        clue::{Clue, Family, wrong_pairs},
        rule::Rule,
    },
};

pub(super) const FAMILY: Family = Family {
    check: |clue, board| wrong_pairs(pairs(clue), board, |one, other| one != other, "are one move apart"),
    tell_solver: |clue, model| pairs(clue).iter().for_each(|pair| model.add_distinct(pair)),
};

/// A king's straight moves stay in a row or a column, which has its own rule.
fn pairs(clue: &Clue) -> Vec<[Position; 2]> {
    match clue.rule {
        Rule::AntiKnight => clue.pairs_apart(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
        _ => clue.pairs_apart(&[(1, -1), (1, 1)]),
    }
}
