//! Rows in which every cell is written, with or without spaces and bars between them.

use super::{Gap, Row, Strip};
use crate::{
    format::{
        ReadError,
        cells::{Cell, Mark},
        classify::{Kind, words},
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

/// Takes as many rows as a row has cells.
pub(super) fn split(strips: &[Strip]) -> Result<Vec<Row>, ReadError> {
    let mut rows: Vec<Row> = Vec::new();
    for (index, strip) in strips.iter().enumerate().filter(|(_, strip)| strip.kind == Kind::Row) {
        // Bars alone space out a drawing whose cells are all written.
        if words(strip.text).next().is_none() {
            continue;
        }
        rows.push(split_row(index, strip)?);
        let widest = rows.iter().take(3).map(|row| row.cells.len()).max().unwrap_or(0);
        if rows.len() >= widest.clamp(MIN_SIDE, MAX_SIDE) {
            break;
        }
    }
    Ok(rows)
}

/// Whether each character of `words` is a cell, and not each word.
pub(super) fn is_compact(words: &[&str]) -> bool {
    let width = words.first().map_or(0, |word| word.len());
    let is_cell = |word: &&str| match Mark::of_word(word) {
        Some(Mark::Number(number)) => number as usize <= words.len().max(if width == 2 { 9 } else { 0 }),
        mark => mark.is_some(),
    };
    words.len() < MIN_SIDE || (words.iter().all(|word| word.len() == width) && !words.iter().all(is_cell))
}

fn split_row(index: usize, strip: &Strip) -> Result<Row, ReadError> {
    let words: Vec<_> = words(strip.text).filter(|&word| word != "+").collect();
    let (line, compact) = (strip.line, is_compact(&words));
    let (mut row, mut end) = (Row { index, cells: Vec::new(), gaps: Vec::new() }, None);
    for word in words {
        let start = line.index_of(word);
        row.gaps.extend(end.replace(start + word.len()).map(|end| Gap::of(&line.text[end..start])));
        if compact {
            for cell in Cell::of_run(line, word) {
                row.cells.push(cell?);
            }
            row.gaps.extend(std::iter::repeat_n(Gap::Spaces(0), word.len() - 1));
        } else {
            row.cells.push(Cell::of_word(line, word)?);
        }
    }
    Ok(row)
}
