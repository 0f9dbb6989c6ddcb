//! One line of a text, as its cells and what stands round them.

use std::ops::Range;

use crate::format::text::fold::{FOREIGN, fold, is_invisible};

pub(super) struct Line {
    /// The line, folded to lower-case ASCII, with its cells replaced by spaces.
    rest: String,
    cells: Vec<Range<usize>>,
    /// How many cells the earlier lines have.
    pub cells_before: usize,
}

impl Line {
    /// `cells` say where in `characters` the cells are.
    pub fn new(characters: &[char], cells: Vec<Range<usize>>, cells_before: usize) -> Self {
        let fold_visible = |&character: &char| if is_invisible(character) { ' ' } else { fold(character) };
        let mut rest: Vec<char> = characters.iter().map(fold_visible).collect();
        for cell in &cells {
            rest.get_mut(cell.clone()).unwrap_or_default().fill(' ');
        }
        Self { rest: String::from_iter(rest).to_ascii_lowercase(), cells, cells_before }
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Returns the range from the start of the first cell to the end of the last.
    pub fn span_of_cells(&self) -> Option<Range<usize>> {
        Some(self.cells.first()?.start..self.cells.last()?.end)
    }

    /// What stands before the first cell, or all of a line that has none.
    pub fn head(&self) -> &str {
        self.span_of_cells().and_then(|span| self.rest.get(..span.start)).unwrap_or(&self.rest)
    }

    pub fn between_cells(&self) -> &str {
        self.span_of_cells().and_then(|span| self.rest.get(span)).unwrap_or_default()
    }

    /// What stands after the last cell.
    pub fn tail(&self) -> &str {
        self.span_of_cells().and_then(|span| self.rest.get(span.end..)).unwrap_or_default()
    }
}

/// A foreign character counts as a letter.
pub(super) fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == char::from(FOREIGN)
}

pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_word(character)).filter(|word| !word.is_empty())
}

/// The characters that are neither in a word nor white space.
pub(super) fn marks_of(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| !is_in_word(character) && !character.is_whitespace())
}
