//! Reads a puzzle that may be a classic board or a variant.

use super::{
    Notation, ReadError, ReadOptions,
    fpuzzles::{self, is_fpuzzles},
    read_single,
};
use crate::sudoku::Puzzle;

pub(crate) struct FoundPuzzle {
    pub puzzle: Puzzle,
    pub notation: Notation,
}

/// The only puzzle of `text`: an f-puzzles file or link, or a classic board in any layout.
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    find_puzzle(text, options).map(|found| found.puzzle)
}

pub(crate) fn find_puzzle(text: &str, options: &ReadOptions) -> Result<FoundPuzzle, ReadError> {
    if is_fpuzzles(text) {
        return Ok(FoundPuzzle { puzzle: fpuzzles::read_one(text)?.puzzle, notation: Notation::default() });
    }
    read_single(text.as_bytes(), options)
        .map(|found| FoundPuzzle { puzzle: found.board.into(), notation: found.notation })
}
