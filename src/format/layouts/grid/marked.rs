//! Splits rows in which every cell has a mark, with or without spaces and bars between the cells.

use super::{
    rows::{Row, expected_side},
    strips::Strip,
};
use crate::{
    format::{
        Result,
        text::{
            Mark,
            words::{characters, words},
        },
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

/// Takes as many rows as a row has cells.
pub(super) fn split(strips: &[Strip]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    // Every cell has a mark here, so a row of bars alone only spaces out the drawing.
    for strip in strips.iter().filter(|strip| strip.is_row() && strip.first_word().is_some()) {
        rows.push(split_row(strip)?);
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

fn split_row(strip: &Strip) -> Result<Row> {
    let mut cells: Vec<_> = words(strip.text).filter(|&word| word != "+").collect();
    if has_a_cell_per_character(&cells) {
        cells = cells.into_iter().flat_map(characters).collect();
    }
    Row::of(strip, &cells)
}
