//! The solved and valid checkers.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Position, Shape, kernels::Kernels};
use crate::limits::MAX_SIDE;

/// A set of cells that may not repeat a value, counted from 1 in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A box.
    Box(u8),
}

impl Unit {
    /// Rows, then columns, then boxes.
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        [Self::Row, Self::Column, Self::Box]
            .into_iter()
            .flat_map(move |unit| (1..=shape.side() as u8).map(unit))
    }

    /// The indices of the unit's cells.
    pub(super) fn cells(self, shape: Shape) -> impl Iterator<Item = usize> + Clone {
        let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
        (0..side).map(move |nth| match self {
            Self::Row(row) => usize::from(row - 1) * side + nth,
            Self::Column(column) => nth * side + usize::from(column - 1),
            Self::Box(number) => {
                let index = usize::from(number - 1);
                (index / rows * rows + nth / columns) * side + index % rows * columns + nth % columns
            }
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(number) => write!(f, "row {number}"),
            Self::Column(number) => write!(f, "column {number}"),
            Self::Box(number) => write!(f, "box {number}"),
        }
    }
}

/// A value that stands more than once in a unit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conflict {
    /// Where it repeats.
    pub unit: Unit,
    /// What repeats.
    pub value: u8,
    /// The cells that hold it.
    pub cells: Vec<Position>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} repeats {} at", self.unit, self.value)?;
        self.cells.iter().try_for_each(|cell| write!(f, " r{}c{}", cell.row, cell.column))
    }
}

impl Board {
    /// Whether the filled cells repeat nothing in any row, column or box. It need not be solvable.
    #[inline]
    pub fn is_valid(&self) -> bool {
        match self.cells().try_into() {
            Ok(classic) => Kernels::best().is_valid(classic),
            Err(_) => is_valid_at_any_size(self),
        }
    }

    /// Whether the board is full and valid.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.is_full() && self.is_valid()
    }

    /// Every repeat: those of rows, then columns, then boxes.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        if self.is_valid() {
            return conflicts;
        }
        let (shape, cells) = (self.shape(), self.cells());
        for unit in Unit::all(shape) {
            let mut counts = [0_u8; MAX_SIDE + 1];
            unit.cells(shape).for_each(|index| counts[usize::from(cells[index])] += 1);
            for value in (1..=shape.side() as u8).filter(|&value| counts[usize::from(value)] > 1) {
                let holders = unit.cells(shape).filter(|&index| cells[index] == value);
                let cells = holders.map(|index| Position::of_index(index, shape)).collect();
                conflicts.push(Conflict { unit, value, cells });
            }
        }
        conflicts
    }
}

pub(super) fn is_valid_at_any_size(board: &Board) -> bool {
    let (mut columns, mut boxes, mut repeats) = ([0_u32; MAX_SIDE], [0_u32; MAX_SIDE], 0);
    for (row, cells) in board.rows().enumerate() {
        let mut in_row = 0;
        for (column, &value) in cells.iter().enumerate() {
            let bit = (1 << value) >> 1;
            for seen in [&mut in_row, &mut columns[column], &mut boxes[board.shape().box_of(row, column)]] {
                repeats |= *seen & bit;
                *seen |= bit;
            }
        }
    }
    repeats == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_equal_values_conflict_exactly_when_they_share_a_unit() {
        for shape in [Shape::new(2, 3).unwrap(), Shape::new(3, 2).unwrap(), Shape::CLASSIC] {
            let side = shape.side();
            for (a, b) in (0..side * side).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let value = ((a + b) % side + 1) as u8;
                let board = Board::from_fn(shape, |index| if index == a || index == b { value } else { 0 });
                let same_box = a / side / shape.box_rows() == b / side / shape.box_rows()
                    && a % side / shape.box_columns() == b % side / shape.box_columns();
                let shared = [a / side == b / side, a % side == b % side, same_box];
                assert_eq!(board.is_valid(), !shared.contains(&true));
                assert_eq!(board.conflicts().len(), shared.iter().filter(|&&is| is).count());
            }
        }
    }

    #[test]
    fn a_conflict_names_its_cells_from_one() {
        let conflicts = Board::literal("3..3............").conflicts();
        assert_eq!(conflicts[0].to_string(), "row 1 repeats 3 at r1c1 r1c4");
    }
}
