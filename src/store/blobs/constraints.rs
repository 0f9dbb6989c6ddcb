//! The constraints of a variant.

use super::board::{restore_positions, store_positions};
use crate::sudoku::{Board, Constraint, Constraints, Rule};

#[derive(prost::Message)]
pub(in crate::store) struct StoredConstraint {
    #[prost(string, tag = 1)]
    rule: String,
    /// Positions, as [`store_positions`] writes them.
    #[prost(bytes = "vec", tag = 2)]
    cells: Vec<u8>,
    #[prost(bytes = "vec", tag = 3)]
    other_cells: Vec<u8>,
    #[prost(uint32, repeated, tag = 4)]
    numbers: Vec<u32>,
}

pub(super) fn store_constraints(constraints: &Constraints) -> Vec<StoredConstraint> {
    let store = |constraint: &Constraint| StoredConstraint {
        rule: constraint.rule.word().to_owned(),
        cells: store_positions(&constraint.cells),
        other_cells: store_positions(&constraint.other_cells),
        numbers: constraint.numbers.clone(),
    };
    constraints.iter().map(store).collect()
}

/// The constraints must fit the `board` that they are stored with.
pub(super) fn restore_constraints(
    stored: Vec<StoredConstraint>,
    board: Option<&Board>,
) -> Option<Constraints> {
    if stored.is_empty() {
        return Some(Constraints::default());
    }
    let restore = |StoredConstraint { rule, cells, other_cells, numbers }| {
        Some(Constraint {
            rule: Rule::from_word(&rule)?,
            cells: restore_positions(&cells),
            other_cells: restore_positions(&other_cells),
            numbers,
        })
    };
    Constraints::new(stored.into_iter().map(restore).collect::<Option<_>>()?, board?.shape().side()).ok()
}
