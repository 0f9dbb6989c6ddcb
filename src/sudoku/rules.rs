//! Checks a board against the rules.

use std::fmt;

use super::{Board, Position, Unit, kernels::Kernels};
use crate::limits::MAX_SIDE;

/// A value that stands more than once in a unit.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The unit in which the value repeats.
    pub unit: Unit,
    /// The repeated value.
    pub value: u8,
    /// The cells that hold the value.
    pub cells: Vec<Position>,
}

impl Conflict {
    /// Describes the conflict with its value written as `symbol`.
    pub(crate) fn describe_with(&self, symbol: impl fmt::Display) -> String {
        format!("{} repeats {symbol} at {}", self.unit, Position::short_names(&self.cells))
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe_with(self.value))
    }
}

impl Board {
    /// Whether the filled cells repeat nothing in any row, column or box. The board need not be solvable.
    #[inline]
    pub fn is_valid(&self) -> bool {
        match self.classic_cells() {
            Some(classic) => Kernels::best().is_valid(classic),
            None => is_valid_at_any_size(self),
        }
    }

    /// Whether the board is full and valid.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.is_full() && self.is_valid()
    }

    /// Whether this board is a solution of `puzzle`.
    pub fn solves(&self, puzzle: &Board) -> bool {
        self.shape() == puzzle.shape() && self.changed_givens(puzzle).next().is_none() && self.is_solved()
    }

    /// Every repeat: those of rows, then columns, then boxes.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        if self.is_valid() {
            return conflicts;
        }
        let shape = self.shape();
        let repeats = repeated_values(self);
        for unit in Unit::all(shape) {
            let repeated = repeats.of(unit);
            for value in (1..=shape.side() as u8).filter(|&value| repeated & bit_of(value) != 0) {
                let holders = unit.cells(shape).filter(|&index| self.cells()[index] == value);
                let cells = holders.map(|index| Position::of_index(index, shape)).collect();
                conflicts.push(Conflict { unit, value, cells });
            }
        }
        conflicts
    }
}

pub(super) fn is_valid_at_any_size(board: &Board) -> bool {
    repeated_values(board) == ValuesByUnit::default()
}

/// A set of values for each unit. Each set has a bit for each value, as [`bit_of`] gives it.
#[derive(Default, PartialEq, Eq)]
struct ValuesByUnit {
    rows: [u32; MAX_SIDE],
    columns: [u32; MAX_SIDE],
    boxes: [u32; MAX_SIDE],
}

impl ValuesByUnit {
    fn of(&self, unit: Unit) -> u32 {
        match unit {
            Unit::Row(number) => self.rows[usize::from(number - 1)],
            Unit::Column(number) => self.columns[usize::from(number - 1)],
            Unit::Box(number) => self.boxes[usize::from(number - 1)],
        }
    }
}

/// The lowest bit stands for the value 1. An empty cell has no bit.
#[inline]
fn bit_of(value: u8) -> u32 {
    (1 << value) >> 1
}

fn repeated_values(board: &Board) -> ValuesByUnit {
    let shape = board.shape();
    let mut seen = ValuesByUnit::default();
    let mut repeated = ValuesByUnit::default();
    for (row, values) in board.rows().enumerate() {
        let mut column = 0;
        // Going through the row box by box saves a division for each cell.
        for (box_index, values_in_box) in (shape.box_of(row, 0)..).zip(values.chunks(shape.box_columns())) {
            for &value in values_in_box {
                let bit = bit_of(value);
                repeated.rows[row] |= seen.rows[row] & bit;
                repeated.columns[column] |= seen.columns[column] & bit;
                repeated.boxes[box_index] |= seen.boxes[box_index] & bit;
                seen.rows[row] |= bit;
                seen.columns[column] |= bit;
                seen.boxes[box_index] |= bit;
                column += 1;
            }
        }
    }
    repeated
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::Shape;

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
