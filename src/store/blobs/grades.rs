//! The items of a call of `Grade` as they were sent, each with its grade.

use std::sync::Arc;

use super::{
    Blob,
    board::{StoredBoard, restore_positions, store_positions},
    restore_all, store_all,
};
use crate::{
    contest::{Grade, GradeItem, GradedItem, OpenCells, Word},
    sudoku::Board,
};

#[derive(prost::Message)]
pub(in crate::store) struct StoredGradedItem {
    #[prost(string, tag = 1)]
    id: String,
    #[prost(string, tag = 2)]
    puzzle: String,
    #[prost(string, tag = 3)]
    answer: String,
    #[prost(string, tag = 4)]
    reason: String,
    #[prost(string, tag = 5)]
    message: String,
    /// Two bytes for each cell: its row and its column, from 1.
    #[prost(bytes = "vec", tag = 6)]
    cells: Vec<u8>,
    #[prost(uint32, tag = 7)]
    right_open_cells: u32,
    #[prost(uint32, optional, tag = 8)]
    open_cells: Option<u32>,
    #[prost(message, optional, tag = 9)]
    board: Option<StoredBoard>,
}

impl Blob for GradedItem {
    type Stored = StoredGradedItem;

    fn store(&self) -> StoredGradedItem {
        let GradeItem { id, puzzle, answer } = self.item.clone();
        let grade = &self.grade;
        StoredGradedItem {
            id,
            puzzle,
            answer,
            reason: grade.reason.word().to_owned(),
            message: grade.message.clone(),
            cells: store_positions(&grade.cells),
            right_open_cells: grade.open_cells.map_or(0, |open| open.right),
            open_cells: grade.open_cells.map(|open| open.total),
            board: grade.answer.as_ref().map(Board::store),
        }
    }

    fn restore(stored: StoredGradedItem) -> Option<Self> {
        let grade = Grade {
            reason: Word::from_word(&stored.reason)?,
            message: stored.message,
            cells: restore_positions(&stored.cells),
            open_cells: stored.open_cells.map(|total| OpenCells { right: stored.right_open_cells, total }),
            answer: match stored.board {
                Some(board) => Some(Board::restore(board)?),
                None => None,
            },
        };
        Some(Self { item: GradeItem { id: stored.id, puzzle: stored.puzzle, answer: stored.answer }, grade })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredGradedItems {
    #[prost(message, repeated, tag = 1)]
    items: Vec<StoredGradedItem>,
}

impl Blob for Arc<[GradedItem]> {
    type Stored = StoredGradedItems;

    fn store(&self) -> StoredGradedItems {
        StoredGradedItems { items: store_all(self) }
    }

    fn restore(StoredGradedItems { items }: StoredGradedItems) -> Option<Self> {
        restore_all(items).map(Into::into)
    }
}
