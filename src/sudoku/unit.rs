//! Rows, columns and boxes.

use std::fmt;

use super::{Position, Shape};

/// A set of cells that may not repeat a value. Each kind is numbered from 1 in reading order.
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
    /// All the rows, then all the columns, then any boxes.
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let numbers = || 1..=shape.side() as u8;
        let boxes = numbers().take_while(move |_| shape.has_boxes()).map(Self::Box);
        numbers().map(Self::Row).chain(numbers().map(Self::Column)).chain(boxes)
    }

    /// The indices of the unit's cells, in reading order.
    pub(crate) fn cells(self, shape: Shape) -> impl Iterator<Item = usize> + Clone {
        let side = shape.side();
        (0..side).map(move |nth| match self {
            Self::Row(row) => usize::from(row - 1) * side + nth,
            Self::Column(column) => nth * side + usize::from(column - 1),
            Self::Box(number) => {
                let box_index = usize::from(number - 1);
                let top = box_index / shape.boxes_across() * shape.box_rows();
                let left = box_index % shape.boxes_across() * shape.box_columns();
                let row = top + nth / shape.box_columns();
                let column = left + nth % shape.box_columns();
                row * side + column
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

/// The cells of each box.
pub(super) fn box_cells(shape: Shape) -> impl Iterator<Item = Vec<Position>> {
    let boxes = Unit::all(shape).filter(|unit| matches!(unit, Unit::Box(_)));
    boxes.map(move |unit| unit.cells(shape).map(|cell| Position::of_index(cell, shape)).collect())
}
