//! A board, positions on it, and the boards of a check.

use std::sync::Arc;

use super::{Blob, restore_all, store_all};
use crate::sudoku::{Board, Position, Shape};

#[derive(prost::Message)]
pub(in crate::store) struct StoredBoard {
    #[prost(uint32, tag = 1)]
    box_rows: u32,
    #[prost(uint32, tag = 2)]
    box_columns: u32,
    /// One byte for each cell, in reading order.
    #[prost(bytes = "vec", tag = 3)]
    cells: Vec<u8>,
}

impl Blob for Board {
    type Stored = StoredBoard;

    fn store(&self) -> StoredBoard {
        StoredBoard {
            box_rows: self.shape().box_rows() as u32,
            box_columns: self.shape().box_columns() as u32,
            cells: self.cells().to_vec(),
        }
    }

    fn restore(StoredBoard { box_rows, box_columns, cells }: StoredBoard) -> Option<Self> {
        Self::new(Shape::with_or_without_boxes(box_rows as usize, box_columns as usize).ok()?, &cells).ok()
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredBoards {
    #[prost(message, repeated, tag = 1)]
    boards: Vec<StoredBoard>,
}

impl Blob for Arc<[Board]> {
    type Stored = StoredBoards;

    fn store(&self) -> StoredBoards {
        StoredBoards { boards: store_all(self) }
    }

    fn restore(StoredBoards { boards }: StoredBoards) -> Option<Self> {
        restore_all(boards).map(Into::into)
    }
}

/// Each position takes two bytes: its row, then its column.
pub(super) fn store_positions(cells: &[Position]) -> Vec<u8> {
    cells.iter().flat_map(|cell| [cell.row, cell.column]).collect()
}

pub(super) fn restore_positions(bytes: &[u8]) -> Vec<Position> {
    bytes.as_chunks().0.iter().map(|&[row, column]| Position { row, column }).collect()
}
