//! Splits rows in which every cell has a mark, with or without spaces and bars between the cells.

use super::{
    rows::{Gap, Row, expected_side},
    strips::Strip,
};
use crate::{
    format::{
        error::ReadError,
        text::{cells::Cell, marks::Mark, words::words},
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

/// Takes as many rows as a row has cells.
pub(super) fn split(strips: &[Strip]) -> Result<Vec<Row>, ReadError> {
    let mut rows = Vec::new();
    for (strip_index, strip) in strips.iter().enumerate() {
        // Every cell has a mark here, so a row of bars alone only spaces out the drawing.
        if !strip.is_row() || strip.first_word().is_none() {
            continue;
        }
        rows.push(split_row(strip_index, strip)?);
        if rows.len() >= expected_side(&rows).clamp(MIN_SIDE, MAX_SIDE) {
            break;
        }
    }
    Ok(rows)
}

/// Whether each character of a row's `words` is a cell, as in `530 070 000`, and not each word.
pub(super) fn has_a_cell_per_character(words: &[&str]) -> bool {
    if words.len() < MIN_SIDE {
        return true;
    }
    let word_length = words[0].len();
    // A padded number such as `07` is one cell, even in a row that has too few words for that value.
    let largest_value = if word_length == 2 { words.len().max(9) } else { words.len() };
    let is_one_cell = |word: &&str| match Mark::of_word(word) {
        Some(Mark::Number(number)) => number as usize <= largest_value,
        mark => mark.is_some(),
    };
    words.iter().all(|word| word.len() == word_length) && !words.iter().all(is_one_cell)
}

fn split_row(strip_index: usize, strip: &Strip) -> Result<Row, ReadError> {
    let line = strip.line;
    let words: Vec<_> = words(strip.text).filter(|&word| word != "+").collect();
    let is_cell_per_character = has_a_cell_per_character(&words);
    let mut cells = Vec::new();
    let mut gaps = Vec::new();
    let mut previous_end = None;
    for word in words {
        let start = line.index_of(word);
        if let Some(end) = previous_end {
            gaps.push(Gap::of(&line.text[end..start]));
        }
        previous_end = Some(start + word.len());
        if is_cell_per_character {
            for cell in Cell::of_each_character(line, word) {
                cells.push(cell?);
            }
            gaps.extend(std::iter::repeat_n(Gap::Spaces(0), word.len() - 1));
        } else {
            cells.push(Cell::of_word(line, word)?);
        }
    }
    Ok(Row { strip_index, cells, gaps })
}
