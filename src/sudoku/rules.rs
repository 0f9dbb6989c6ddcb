//! The solved and valid checkers.

use std::fmt;

use super::{Board, Position, Shape, kernels::Kernels};
use crate::limits::MAX_SIDE;

/// A set of cells that may not repeat a value, counted from 1 in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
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
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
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
        let mut suspects =
            repeats_by_unit(self).into_iter().flat_map(|units| units.into_iter().take(shape.side()));
        for unit in Unit::all(shape).filter(|_| suspects.next() != Some(0)) {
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
    repeats_by_unit(board) == [[0; MAX_SIDE]; 3]
}

/// For each row, column and box, the values that it repeats, a bit each.
fn repeats_by_unit(board: &Board) -> [[u32; MAX_SIDE]; 3] {
    let (mut seen, mut repeats, shape) = ([[0; MAX_SIDE]; 3], [[0; MAX_SIDE]; 3], board.shape());
    for (row, cells) in board.rows().enumerate() {
        let (first_box, mut column) = (shape.box_of(row, 0), 0);
        for (nth_box, cells) in cells.chunks(shape.box_columns()).enumerate() {
            for &value in cells {
                let bit = (1 << value) >> 1;
                for (kind, unit) in [row, column, first_box + nth_box].into_iter().enumerate() {
                    repeats[kind][unit] |= seen[kind][unit] & bit;
                    seen[kind][unit] |= bit;
                }
                column += 1;
            }
        }
    }
    repeats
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
