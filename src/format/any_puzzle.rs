//! Reads a puzzle that may be a classic board or a variant.

use super::{
    Notation, ReadError, ReadOptions, Spot,
    published::{self, is_published},
    read_single,
};
use crate::sudoku::{Budget, Puzzle, search};

pub(crate) struct FoundPuzzle {
    pub puzzle: Puzzle,
    pub notation: Notation,
}

/// The only puzzle of `text`: a file or link of f-puzzles, SudokuPad or SudokuMaker, or a classic board in any layout.
///
/// A puzzle that has words or drawings and no solution is searched, and refused unless its known rules are enough.
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    let puzzle = find_puzzle(text, options)?.puzzle;
    if puzzle.basis().lacks_solution() {
        puzzle
            .check_grounds(&search(&puzzle, &mut Budget::default()))
            .map_err(|why| Spot::START.error(why.to_string()))?;
    }
    Ok(puzzle)
}

pub(crate) fn find_puzzle(text: &str, options: &ReadOptions) -> Result<FoundPuzzle, ReadError> {
    if is_published(text, options) {
        let document = published::read_one(text, options)?;
        return Ok(FoundPuzzle { notation: document.notation(), puzzle: document.puzzle });
    }
    read_single(text.as_bytes(), options)
        .map(|found| FoundPuzzle { puzzle: found.board.into(), notation: found.notation })
}
