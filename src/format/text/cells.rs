//! A cell as it stands in a text: its mark, and its spot for errors.

use super::{Line, Mark, marks::LETTER_X, words::characters};
use crate::format::{ReadOptions, Result, Spot, Symbols};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell {
    pub mark: Mark,
    pub spot: Spot,
}

impl Cell {
    /// Reads `word`, a slice of `line`, as one cell.
    pub fn of_word(line: &Line, word: &str) -> Result<Self> {
        let word = word.trim();
        let mark = Mark::of_word(word).ok_or_else(|| line.not_a_cell(word))?;
        Ok(Self { mark, spot: line.spot_of(word) })
    }

    /// Reads each character of `run`, a slice of `line`, as a cell.
    pub fn of_each_character<'a>(line: &'a Line, run: &'a str) -> impl Iterator<Item = Result<Self>> + 'a {
        characters(run).map(|character| {
            let mark = Mark::of_byte(character.as_bytes()[0]).ok_or_else(|| line.not_a_cell(character))?;
            Ok(Self { mark, spot: line.spot_of(character) })
        })
    }

    pub fn is_blank(&self) -> bool {
        self.mark == Mark::Blank
    }
}

/// Whether the empty ones among `cells` are written with a mark, and not left blank.
pub(crate) fn empty_cells_are_marked<'a>(
    cells: impl Iterator<Item = &'a Cell> + Clone,
    options: &ReadOptions,
) -> bool {
    let marks = || cells.clone().map(|cell| cell.mark);
    if marks().any(|mark| mark == Mark::Empty) {
        return true;
    }
    if options.known_symbols() == Some(Symbols::FromZero) {
        return false;
    }
    // Beside letters, a 0 may be a value.
    marks().any(|mark| mark == Mark::Number(0)) && !marks().any(|mark| matches!(mark, Mark::Letter(_)))
}

/// Whether none of `cells` holds a value that is too large for a 4x4 board.
pub(crate) fn could_be_4x4(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| !matches!(cell.mark, Mark::Number(5..) | Mark::Letter(4..LETTER_X)))
}
