//! A cell's place on a board.

use std::fmt;

use super::Shape;

/// A cell's place, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The row, from the top.
    pub row: u8,
    /// The column, from the left.
    pub column: u8,
}

impl Position {
    /// The position of the cell with this index, which counts from 0 in reading order.
    pub(crate) fn of_index(index: usize, shape: Shape) -> Self {
        Self { row: (index / shape.side() + 1) as u8, column: (index % shape.side() + 1) as u8 }
    }

    /// Returns every position, in reading order.
    pub(crate) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        (0..shape.cell_count()).map(move |index| Self::of_index(index, shape))
    }

    /// Returns the cell's index in reading order. The cell must be within the board.
    #[inline]
    pub(crate) fn index(self, shape: Shape) -> usize {
        usize::from(self.row - 1) * shape.side() + usize::from(self.column - 1)
    }

    pub(crate) fn is_within(self, side: usize) -> bool {
        [self.row, self.column].iter().all(|&place| (1..=side).contains(&usize::from(place)))
    }

    /// Returns `None` if the move leaves the board.
    pub(crate) fn moved(self, down: i32, right: i32, side: usize) -> Option<Self> {
        let row = (i32::from(self.row) + down).try_into().ok()?;
        let column = (i32::from(self.column) + right).try_into().ok()?;
        Some(Self { row, column }).filter(|cell| cell.is_within(side))
    }

    /// This cell and those that follow by this step, up to the edge.
    pub(crate) fn ray(self, down: i32, right: i32, side: usize) -> Vec<Self> {
        std::iter::successors(Some(self), |cell| cell.moved(down, right, side)).take(side).collect()
    }

    /// Returns the cells that share an edge with this one.
    pub(crate) fn neighbours(self, side: usize) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| self.moved(down, right, side))
    }

    /// Returns a name such as `r1c2`.
    pub(crate) fn short_name(self) -> String {
        format!("r{}c{}", self.row, self.column)
    }

    /// Returns a list such as `r1c2 r1c5`.
    pub(super) fn short_names(cells: &[Self]) -> String {
        cells.iter().map(|cell| cell.short_name()).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
