//! A board written with one row on each line: plain, drawn, or as a table.
//!
//! The lines first become `strips`. Then `labelled` takes off any labels, and `unlabelled` has the strips
//! split into `rows` by one of `table`, `marked` and `blank_drawing`. Last, `boxes` reads the drawn boxes.

mod blank_drawing;
mod boxes;
mod labelled;
mod margins;
mod marked;
mod rows;
mod strips;
mod table;
mod unlabelled;

use self::strips::Strip;
use crate::{
    format::{
        error::ReadError,
        options::ReadOptions,
        text::{
            board::Found,
            labels,
            line::Line,
            line_kind::LineKind,
            lines::Lines,
            words::{is_cell_like, words},
        },
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

/// This is room for a 25x25 drawing with a rule after every row, and for the blank lines that may lead it.
const MAX_LINES_PER_GRID: usize = 5 * MAX_SIDE;
/// A line whose length is this near to that of the row above it is taken for a damaged row.
const MAX_LENGTH_DIFFERENCE_OF_BROKEN_ROW: usize = 3;

/// Reads the grid that starts at the next row of `lines`, and passes its lines.
pub(crate) fn read(lines: &mut Lines, options: &ReadOptions) -> Result<Found, ReadError> {
    let length = peek_grid_lines(lines)?;
    let strips = strips::of_lines(&lines.ahead()[..length]);
    let line_after = lines.ahead().get(length);
    let grid = labelled::read(&strips, options).map_err(|error| {
        // Every error for a grid that has too few rows asks whether it is "cut off".
        let seems_cut_off = error.cause().contains("cut off");
        match line_after {
            Some(line) if seems_cut_off => blame_broken_row(&strips, line).unwrap_or(error),
            _ => error,
        }
    })?;
    let footer_length = blank_footer_length(&strips[grid.strip_count..]);
    lines.advance(grid.strip_count + footer_length);
    Ok(grid.found)
}

/// Peeks at the lines that may belong to the grid, and returns how many there are.
fn peek_grid_lines(lines: &mut Lines) -> Result<usize, ReadError> {
    let may_be_in_grid = |line: &Line| line.kind == LineKind::Row || line.kind.is_blank_or_rule();
    let mut length = 0;
    loop {
        length = length.max(lines.count_while(MAX_LINES_PER_GRID, may_be_in_grid)?);
        // A row with a caption such as `Row 3:` looks like prose until the caption is taken off.
        if length < MAX_LINES_PER_GRID
            && let Some(line) = lines.ahead_mut().get_mut(length)
            && labels::starts_with_row_caption(&line.text)
            && let Some(cells_start) = labels::cells_after_caption(line)
        {
            line.blank_until(cells_start);
        } else {
            return Ok(length);
        }
    }
}

/// If a grid stops short at a line as long as its rows, that line is a row with something foreign in it.
fn blame_broken_row(strips: &[Strip], line_after: &Line) -> Option<ReadError> {
    let last = strips.last()?;
    let length_difference = last.text.len().abs_diff(line_after.text.len());
    if !last.is_row() || length_difference > MAX_LENGTH_DIFFERENCE_OF_BROKEN_ROW {
        return None;
    }
    let word = words(&line_after.text).find(|word| !is_cell_like(word))?;
    Some(line_after.not_a_cell(word))
}

/// A table may end with a few rows that are all blank. They are too few to be another board.
fn blank_footer_length(rest: &[Strip]) -> usize {
    let length = rest.iter().take_while(|strip| strip.is_row()).count();
    let is_footer = length < MIN_SIDE && rest[..length].iter().all(|strip| strip.first_word().is_none());
    if is_footer { length } else { 0 }
}

/// Refuses several equal lines of `_` or the like among `lines`, which have no row beside them to show
/// whether they are rules or empty cells.
pub(crate) fn refuse_empty_grid(lines: &[Line]) -> Result<(), ReadError> {
    for equal_lines in lines.chunk_by(|a, b| a.text == b.text) {
        if equal_lines.len() >= MIN_SIDE && equal_lines[0].kind == LineKind::Rule {
            let cause = "ambiguous: these could be rules or an empty board; write empty cells as `.` or 0";
            return Err(equal_lines[0].start().error(cause));
        }
    }
    Ok(())
}
