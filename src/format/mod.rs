//! Boards from and to text. `docs/formats.md` describes the layouts and how one is chosen.
//!
//! ```
//! use sudoku_judge::format::{Layout, ReadOptions, read_one, write_board};
//!
//! let board = read_one(b"[[1,0,0,0],[0,0,1,2],[0,1,0,0],[0,0,4,0]]", &ReadOptions::default())?;
//! assert_eq!(write_board(&board, Layout::Line), "1.....12.1....4.");
//! # Ok::<(), sudoku_judge::format::ReadError>(())
//! ```

mod array;
mod cells;
mod classify;
mod data_set;
mod decode;
mod error;
mod grid;
mod lines;
mod object;
mod one_line;
mod opensudoku;
mod options;
mod plain_line;
mod reader;
mod saved_game;
#[cfg(test)]
mod tests;
mod titles;
mod write;

pub(crate) use decode::decode_text;
pub(crate) use error::escape;
pub use error::{ReadError, Setting};
pub(crate) use lines::fold;
pub use options::{Column, ReadOptions, Symbols, UnknownSymbols};
use reader::Found;
pub(crate) use reader::read_single;
pub use reader::{Reader, read_all, read_one};
pub use write::{Layout, write_board};
pub(crate) use write::{draw_marked, push_line};
