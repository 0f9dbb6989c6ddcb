//! Groups of cells that repeat no value: regions, diagonals and disjoint groups.

use crate::sudoku::{
    Position,
    constraints::{
        clue::{Clue, Family, repeats},
        rule::Rule,
    },
};

pub(super) const FAMILY: Family = Family {
    check: |clue, board| groups(clue).iter().flat_map(|group| repeats(group, board)).collect(),
    tell_solver: |clue, model| groups(clue).iter().for_each(|group| model.add_distinct(group)),
};

fn groups(clue: &Clue) -> Vec<Vec<Position>> {
    let side = clue.side();
    match clue.rule {
        Rule::RisingDiagonal => vec![Position { row: 1, column: side as u8 }.ray(1, -1, side)],
        Rule::FallingDiagonal => vec![Position { row: 1, column: 1 }.ray(1, 1, side)],
        Rule::DisjointGroups => {
            let regions = clue.regions();
            let at_place =
                |place: usize| regions.iter().filter_map(|region| region.get(place).copied()).collect();
            (0..side).map(at_place).collect()
        }
        _ => vec![clue.cells.clone()],
    }
}
