//! The shape of a board, which is the size of its boxes.

use std::{fmt, str::FromStr};

use crate::limits::{MAX_SIDE, MIN_SIDE};

/// The size of a board's boxes, which fixes its side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such shape.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is out of range, or prime.
    #[error("no board has a side of {0}: the side is {MIN_SIDE} to {MAX_SIDE} and must divide into boxes")]
    Side(usize),
    /// The box is a single line, or too large.
    #[error("no board has boxes of {0}x{1}: a box is at least 2x2 and holds at most {MAX_SIDE} cells")]
    Box(usize, usize),
    /// The text is not `ROWSxCOLUMNS`.
    #[error("write a box as ROWSxCOLUMNS, such as 2x3")]
    Syntax,
}

impl Shape {
    /// The 9x9 board.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    /// The shape with boxes of this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        if box_rows < 2 || box_columns < 2 || box_rows.saturating_mul(box_columns) > MAX_SIDE {
            return Err(ShapeError::Box(box_rows, box_columns));
        }
        Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
    }

    /// The default shape for a side: the squarest box with no more rows than columns.
    pub fn for_side(side: usize) -> Result<Self, ShapeError> {
        (2..=side.min(MAX_SIDE).isqrt())
            .rfind(|&rows| side.is_multiple_of(rows))
            .and_then(|rows| Self::new(rows, side / rows).ok())
            .ok_or(ShapeError::Side(side))
    }

    /// The shape of a jigsaw, whose side may be prime. Each of its boxes is a row, and so adds no rule.
    pub(crate) fn without_boxes(side: usize) -> Option<Self> {
        (MIN_SIDE..=MAX_SIDE).contains(&side).then_some(Self { box_rows: 1, box_columns: side as u8 })
    }

    /// Like [`Self::new`], but a box of one row means a shape with no boxes.
    pub(crate) fn with_or_without_boxes(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        Self::without_boxes(box_columns)
            .filter(|_| box_rows == 1)
            .map_or_else(|| Self::new(box_rows, box_columns), Ok)
    }

    /// Returns false for the board of a jigsaw, whose boxes are one row high.
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The default shape of a board of this many cells, if there is one.
    pub fn for_cell_count(count: usize) -> Option<Self> {
        let side = count.isqrt();
        if side * side == count { Self::for_side(side).ok() } else { None }
    }

    /// Rows in a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// Columns in a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// Cells in a row, which is also the largest value.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// Cells on the board.
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// How many boxes stand side by side.
    pub(crate) const fn boxes_across(self) -> usize {
        // The side is `box_rows` times `box_columns`, and each box takes `box_columns` of it.
        self.box_rows()
    }

    /// The index of the box that a cell is in. Rows, columns and boxes all count from 0 here.
    pub(crate) const fn box_of(self, row: usize, column: usize) -> usize {
        row / self.box_rows() * self.boxes_across() + column / self.box_columns()
    }
}

/// Writes the box as `ROWSxCOLUMNS`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(rows)?, number(columns)?)
    }
}

#[cfg(test)]
impl Shape {
    pub(crate) fn all() -> Vec<Self> {
        (2..=12).flat_map(|rows| (2..=12).filter_map(move |columns| Self::new(rows, columns).ok())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_box_is_the_squarest_and_no_taller_than_wide() {
        for (side, shape) in [(4, "2x2"), (6, "2x3"), (12, "3x4"), (14, "2x7"), (24, "4x6"), (25, "5x5")] {
            assert_eq!(Shape::for_side(side).unwrap().to_string(), shape);
        }
    }

    #[test]
    fn prime_tiny_and_huge_sides_have_no_shape() {
        for side in [0, 1, 3, 7, 23, 26, 36, usize::MAX] {
            assert_eq!(Shape::for_side(side), Err(ShapeError::Side(side)));
        }
    }
}
