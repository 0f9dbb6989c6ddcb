//! A cell that is less, or greater, than each neighbour that lacks the same mark.

use crate::sudoku::constraints::{
    clue::{Clue, Family, PairRule},
    rule::Rule,
};

pub(super) const FAMILY: Family = Family {
    check: |clue, board| rule_of(clue).check(board),
    tell_solver: |clue, model| rule_of(clue).tell_solver(model),
};

fn rule_of(clue: &Clue) -> PairRule {
    let cell = clue.cells[0];
    let unmarked = cell.neighbours(clue.side()).filter(|&neighbour| !clue.is_marked(clue.rule, &[neighbour]));
    let pairs = unmarked.map(|neighbour| [cell, neighbour]).collect();
    match clue.rule {
        Rule::Minimum => PairRule::new(pairs, |own, other| own < other, "is not greater"),
        _ => PairRule::new(pairs, |own, other| own > other, "is not less"),
    }
}
