//! A line on which neighbours differ by at least a number.

use crate::sudoku::constraints::clue::{Clue, Family, PairRule};

pub(super) const FAMILY: Family = Family {
    check: |clue, board| rule_of(clue).check(board),
    tell_solver: |clue, model| rule_of(clue).tell_solver(model),
};

fn rule_of(clue: &Clue) -> PairRule {
    let least = clue.number();
    let pairs = clue.cells.array_windows().copied().collect();
    PairRule::new(
        pairs,
        move |one, other| (one - other).abs() >= least,
        format!("differ by less than {least}"),
    )
}
