//! Reports a damaged board, so that it is never passed over as if it were a title.

use super::{
    Line, Mark, board,
    fields::{fields, is_near_board, read_field},
    words::{DELIMITERS, before_comment, is_cell_like},
};
use crate::{
    format::{ReadError, ReadOptions, Result},
    limits::MAX_SIDE,
    sudoku::Shape,
};

/// Prose has at most this many consecutive words that look like cells.
const MAX_CELLS_IN_PROSE: usize = 7;
const MAX_FIELDS_SEARCHED: usize = 10_000;

/// Checks the line directly under a one-line board. If it holds a scrap of a board, or ends in an empty
/// field, it is the next record of the list and not a title.
pub(crate) fn refuse_broken_record(line: &Line, options: &ReadOptions) -> Result<()> {
    if let Some(scrap) = fields(&line.text).find(|field| is_near_board(field)) {
        read_field(line, scrap, options)?;
    } else if line.text.ends_with(DELIMITERS) {
        return Err(line.start().error("the record has no board"));
    }
    Ok(())
}

/// Refuses a line that starts with what is nearly a board, or that has too many cells to be prose.
pub(super) fn refuse_near_board(line: &Line, options: &ReadOptions) -> Result<()> {
    let fields: Vec<_> = fields(before_comment(&line.text)).take(MAX_FIELDS_SEARCHED).collect();
    if let Some(first) = fields.first()
        && is_near_board(first)
    {
        read_field(line, first, options)?;
    }
    let mut runs_of_cells = fields.split(|field| !looks_like_cells(field));
    match runs_of_cells.find(|run| run.len() > MAX_CELLS_IN_PROSE) {
        Some(run) => Err(not_a_board(line, run, options)),
        None => Ok(()),
    }
}

fn looks_like_cells(field: &str) -> bool {
    is_cell_like(field) && field.bytes().any(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Says why `words`, which are slices of `line` and cannot be a row, are not a board either.
pub(crate) fn not_a_board(line: &Line, words: &[&str], options: &ReadOptions) -> ReadError {
    let spot = words.first().map_or(line.start(), |word| line.spot_of(word));
    let characters: usize = words.iter().map(|word| word.len()).sum();
    let is_one_cell = |word: &str| word.len() <= 2 && Mark::of_word(word).is_some();
    let is_longer_than_any_row = words.len() > MAX_SIDE;
    let is_a_boards_count = Shape::for_cell_count(characters).is_some();
    match words.iter().find(|word| !is_one_cell(word)) {
        _ if is_a_boards_count && characters != words.len() => board::wrong_count(spot, characters, options),
        Some(word) if is_longer_than_any_row => line.not_a_cell(word),
        Some(_) => board::wrong_count(spot, characters, options),
        None if is_longer_than_any_row && !is_a_boards_count => {
            board::wrong_count(spot, words.len(), options)
        }
        None => spot.error("these cells share their line with other text"),
    }
}
