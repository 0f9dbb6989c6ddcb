//! The layouts that boards are written in, each in a file or folder of its own.
//!
//! A layout that holds one board has a `read` function. A layout that holds many is a [`BoardStream`],
//! with an `open` function that recognises its first line. `reader/choice.rs` tries them in order.

pub(super) mod array;
pub(super) mod data_set;
pub(super) mod grid;
mod members;
pub(super) mod object;
pub(super) mod one_line;
pub(super) mod opensudoku;
pub(super) mod plain_line;
pub(super) mod saved_game;

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{
    error::Result,
    options::ReadOptions,
    text::{board::Found, lines::Lines},
};
use crate::sudoku::Board;

/// A layout that holds many boards and yields them one at a time, so that a large file streams.
///
/// The marker traits are required because the public `Reader` holds a stream, and would otherwise lose them.
pub(super) trait BoardStream: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Reads the next board and consumes its lines. Returns `None` once the layout has ended.
    fn next_board(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Found>>;

    /// A shortcut for the next line, which is ASCII. Returns either the board that `next_board` would, or `None`.
    fn read_plain(&self, _line: &str) -> Option<Board> {
        None
    }
}

/// How a layout reads a text that is nested in it, such as a grid inside a CSV field or a JSON string.
///
/// Such a text may be in any layout, so it takes a whole reader. The reader hands these functions to the
/// layouts that need them, and so no layout depends on the reader.
#[derive(Clone, Copy)]
pub(super) struct NestedReader {
    /// Reads the only board of a text.
    pub read_single: ReadText<Found>,
    /// Reads every board of a text that starts with an array.
    pub read_array: ReadText<Vec<Found>>,
}

type ReadText<T> = fn(text: &[u8], options: &ReadOptions) -> Result<T>;
