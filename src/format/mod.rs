//! Boards from and to text. `docs/formats.md` describes the layouts and how one is chosen.
//!
//! ```
//! use sudoku_judge::format::{Layout, ReadOptions, read_one, write_board};
//!
//! let board = read_one(b"[[1,0,0,0],[0,0,1,2],[0,1,0,0],[0,0,4,0]]", &ReadOptions::default())?;
//! assert_eq!(write_board(&board, Layout::Line), "1.....12.1....4.");
//! # Ok::<(), sudoku_judge::format::ReadError>(())
//! ```

// A text is read in three stages. `text` turns bytes into lines, `reader` chooses a layout for the next
// lines, and that layout's module in `layouts` finds their cells, of which `text::board` makes a board.

mod any_puzzle;
pub(crate) mod drawing;
mod error;
mod extras;
pub(crate) mod further_rules;
mod last_board;
pub(crate) mod latex;
mod layouts;
pub(crate) mod markdown;
mod marked_answer;
mod natural_order;
mod notation;
mod options;
pub(crate) mod path;
pub(crate) mod published;
mod reader;
pub(crate) mod rules_in_words;
mod style;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use any_puzzle::read_puzzle;
pub(crate) use any_puzzle::{FoundPuzzle, find_puzzle};
pub(crate) use error::{Fault, escape};
pub use error::{ReadError, Setting};
use error::{Result, Spot};
pub(crate) use extras::{ReadableText, Screened, screen};
pub(crate) use marked_answer::read_last;
pub(crate) use natural_order::natural_order;
pub(crate) use notation::{Notation, Spelling};
pub(crate) use options::ExpectedBoard;
pub use options::{CellOrder, Column, ReadOptions, Symbols, UnknownSymbols};
pub(crate) use reader::read_single;
pub use reader::{Reader, read_all, read_one};
pub(crate) use style::Style;
pub(crate) use text::binary::BinaryFormat;
pub(crate) use text::board::Found;
pub(crate) use text::{
    decode::{ChosenEncoding, Decoded, decode_as, decode_text, marked_forced_or_guessed},
    fold::{fold, fold_or_keep},
};
pub use writer::{Layout, write_board};
pub(crate) use writer::{draw_marked, push_line, write_drawing, write_line, write_rows};
