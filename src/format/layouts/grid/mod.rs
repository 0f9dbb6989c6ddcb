//! A board written with one row on each line: plain, drawn, or as a table.
//!
//! The lines first become `strips`. Then `labelled` removes any labels, and `unlabelled` splits the strips into
//! `rows` with `table`, `marked` or `blank_drawing`. Last, `boxes` reads the drawn boxes.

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
        Found, ReadError, ReadOptions, Result,
        text::{
            Line, LineKind, Lines, labels,
            words::{DELIMITERS, is_cell_like, words},
        },
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

/// Room for a 25x25 drawing with a rule after every row, and for blank lines before it.
const MAX_LINES_PER_GRID: usize = 5 * MAX_SIDE;
/// A line whose length is within this many characters of the row above is taken for a damaged row.
const MAX_LENGTH_DIFFERENCE_OF_BROKEN_ROW: usize = 3;

/// Reads the grid that starts at the next row of `lines`, and consumes its lines.
pub(crate) fn read(lines: &mut Lines, options: &ReadOptions) -> Result<Found> {
    let length = peek_grid_lines(lines)?;
    let strips = strips::of_lines(&lines.ahead()[..length]);
    let grid = labelled::read(&strips, options).map_err(|error| {
        // Every error for a grid that has too few rows asks whether it is "cut off".
        let last_row = strips.last().filter(|last| last.is_row() && error.cause().contains("cut off"));
        last_row.and_then(|row| blame_broken_row(row.text, lines.ahead().get(length)?)).unwrap_or(error)
    })?;
    let rest = strips::under(grid.last_line, &strips);
    lines.advance(strips.len() - rest.len() + blank_footer_length(rest));
    Ok(grid.found)
}

/// Peeks at the lines that may belong to the grid, and returns how many there are.
fn peek_grid_lines(lines: &mut Lines) -> Result<usize> {
    let mut length = 0;
    loop {
        length = length.max(lines.count_while(MAX_LINES_PER_GRID, may_be_in_grid)?);
        // A row with a caption such as `Row 3:` looks like prose until the caption is taken off.
        let next = lines.ahead_mut().get_mut(length).filter(|_| length < MAX_LINES_PER_GRID);
        if !next
            .is_some_and(|line| labels::starts_with_row_caption(&line.text) && labels::take_off_caption(line))
        {
            return Ok(length);
        }
    }
}

/// If a grid stops short at a line that is like its rows, that line is a row with something foreign in it.
fn blame_broken_row(row: &str, line: &Line) -> Option<ReadError> {
    let has_as_many_cells = width(row) >= MIN_SIDE && width(row) == width(&line.text);
    let is_like_row =
        has_as_many_cells || row.len().abs_diff(line.text.len()) <= MAX_LENGTH_DIFFERENCE_OF_BROKEN_ROW;
    words(&line.text).find(|word| is_like_row && !is_cell_like(word)).map(|word| line.not_a_cell(word))
}

/// Fails if the next line looks like a title but is a damaged first row: exactly one of its words is not a cell, and
/// the grid under it is one row short.
pub(crate) fn refuse_broken_first_row(lines: &mut Lines) -> Result<()> {
    let title = &lines.ahead()[0];
    let width = width(&title.text);
    if width < MIN_SIDE || words(&title.text).filter(|word| !is_cell_like(word)).count() != 1 {
        return Ok(());
    }
    let number = title.number;
    let length =
        lines.count_while(MAX_LINES_PER_GRID, |line| line.number == number || may_be_in_grid(line))?;
    let rows: Vec<_> = lines.ahead()[1..length].iter().filter(|line| line.kind == LineKind::Row).collect();
    let second_row = rows.first().filter(|_| (rows.len() + 1) % width == 0);
    second_row.and_then(|row| blame_broken_row(&row.text, &lines.ahead()[0])).map_or(Ok(()), Err)
}

/// Counts the cells of `row`, including a table's blank cells.
fn width(row: &str) -> usize {
    words(row).count().max(row.split(DELIMITERS).count())
}

fn may_be_in_grid(line: &Line) -> bool {
    line.kind == LineKind::Row || line.kind.is_blank_or_rule()
}

/// A table may end with a few rows that are all blank. They are too few to be another board.
fn blank_footer_length(rest: &[Strip]) -> usize {
    let length = rest.iter().take_while(|strip| strip.is_row()).count();
    let is_footer = length < MIN_SIDE && rest[..length].iter().all(|strip| strip.first_word().is_none());
    if is_footer { length } else { 0 }
}

/// Consumes `count` lines that hold no board. Fails on several equal lines of `_` or the like, since no row beside
/// them shows whether they are rules or empty cells.
pub(crate) fn pass_unless_empty_grid(lines: &mut Lines, count: usize) -> Result<()> {
    let mut runs = lines.ahead()[..count.min(lines.ahead().len())].chunk_by(|a, b| a.text == b.text);
    if let Some(rules) = runs.find(|run| run.len() >= MIN_SIDE && run[0].kind == LineKind::Rule) {
        let cause = "ambiguous: these could be rules or an empty board; write empty cells as `.` or 0";
        return Err(rules[0].start().error(cause));
    }
    lines.advance(count);
    Ok(())
}
