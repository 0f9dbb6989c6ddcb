//! A line on which no two values are equal or consecutive.

use crate::sudoku::{
    constraints::clue::{Clue, Family, PairRule},
    narrowing::{Model, narrow_to_sets, values::Values},
};

pub(super) const FAMILY: Family = Family { check: |clue, board| rule_of(clue).check(board), tell_solver };

/// A larger grid has too many sets of values to list them.
const MAX_SIDE_WITH_SETS: usize = 12;

fn rule_of(clue: &Clue) -> PairRule {
    let cells = clue.cells_without_repeats();
    let mut pairs = Vec::new();
    for (place, &cell) in cells.iter().enumerate() {
        pairs.extend(cells[..place].iter().map(|&earlier| [earlier, cell]));
    }
    PairRule::new(pairs, |one, other| (one - other).abs() > 1, "are equal or consecutive")
}

fn tell_solver(clue: &Clue, model: &mut Model) {
    rule_of(clue).tell_solver(model);
    if clue.side() <= MAX_SIDE_WITH_SETS {
        let cells = clue.cells_without_repeats();
        let suits = |set: &Values| set.count_ones() as usize == cells.len() && set & (set << 1) == 0;
        let sets: Vec<Values> = (0..1 << clue.side()).map(|bits| bits << 1).filter(suits).collect();
        model.add_narrower(&cells, move |cells| narrow_to_sets(cells, &sets));
    }
}
