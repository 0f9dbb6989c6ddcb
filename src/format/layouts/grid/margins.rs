//! Finds the board in a table that may have blank rows and columns round it.

use std::ops::Range;

use super::rows::{Row, expected_side};
use crate::{
    format::{
        ReadOptions, Result, Setting,
        text::{Cell, Mark, cells::empty_cells_are_marked},
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

/// The most rows that are searched for a mark of an empty cell. Further rows may belong to another board.
const MAX_ROWS_SEARCHED_FOR_MARKS: usize = 9;
/// A small board with blank cells and a wider margin than this is more likely part of a sparse large board.
const MAX_MARGIN_COLUMNS_OF_SMALL_BOARD: usize = 3;

/// The rows of the table's first board, without the margins.
pub(super) fn remove(rows: Vec<Row>, options: &ReadOptions) -> Result<Vec<Row>> {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let first_rows = rows.iter().filter(|row| !row.is_blank()).take(width.min(MAX_ROWS_SEARCHED_FOR_MARKS));
    if empty_cells_are_marked(first_rows.flat_map(|row| &row.cells), options) {
        trim_blank_cells(&rows)
    } else {
        find_only_square(rows, options)
    }
}

/// Where empty cells are marked, a blank cell can only be part of a margin.
fn trim_blank_cells(rows: &[Row]) -> Result<Vec<Row>> {
    let written_rows = rows.iter().filter(|row| !row.is_blank());
    let mut rows: Vec<_> = written_rows.map(|row| row.cut(row.written_columns())).collect();
    rows.truncate(expected_side(&rows));
    if let Some(blank) = cells_of(&rows).find(|cell| cell.is_blank()) {
        let cause = "this cell is blank, where other empty cells are marked; is it missing?";
        return Err(blank.spot.error(cause));
    }
    Ok(rows)
}

/// Finds the board where empty cells are blank, and so look like a margin. Tries every square that holds the written
/// cells, and accepts one only if it has no likely rival.
fn find_only_square(mut rows: Vec<Row>, options: &ReadOptions) -> Result<Vec<Row>> {
    let Some(first_written) = rows.iter().position(|row| !row.is_blank()) else { return Ok(rows) };
    let width = rows[first_written].width();
    let mut squares = possible_squares(&rows, first_written, options);
    keep_likeliest(&mut squares, width);
    match &squares[..] {
        [] => {
            // The caller checks these rows, and reports what keeps them from being a square.
            rows.truncate(width);
            Ok(rows)
        }
        [only] => Ok(only.rows.iter().map(|row| row.cut(only.columns.clone())).collect()),
        [first, second, ..] => {
            let error = rows[first_written].start.error(
                "ambiguous: blank rows or columns at the edge could be a margin or part of the board; \
                 write empty cells as `.` or 0",
            );
            Err(if first.side() == second.side() { error } else { error.settled_by(Setting::Side) })
        }
    }
}

/// A part of a table that may be a board.
struct Square<'a> {
    rows: &'a [Row],
    columns: Range<usize>,
}

impl Square<'_> {
    fn side(&self) -> usize {
        self.rows.len()
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|row| &row.cells[self.columns.clone()])
    }
}

/// `first_written` is the index of the first row that is not blank.
fn possible_squares<'a>(table: &'a [Row], first_written: usize, options: &ReadOptions) -> Vec<Square<'a>> {
    let width = table[first_written].width();
    let is_allowed = |&side: &usize| {
        options.shape_with_side(side).is_ok() && options.stated_side().is_none_or(|stated| stated == side)
    };
    let mut squares = Vec::new();
    for side in (MIN_SIDE..=width.min(MAX_SIDE)).filter(is_allowed) {
        for top in (first_written + 1).saturating_sub(side)..=first_written {
            let Some(rows) = rows_of_board(&table[top..], side, width) else { continue };
            squares.extend(columns_of_board(rows, width).map(|columns| Square { rows, columns }));
        }
    }
    squares
}

/// The first `side` rows of a table of this `width`, if they could be those of a board.
fn rows_of_board(table: &[Row], side: usize, width: usize) -> Option<&[Row]> {
    let (rows, rest) = table.split_at_checked(side)?;
    let has_margin = side < width;
    let is_end = |next: &Row| next.is_blank() || (!has_margin && !next.is_directly_under(&rows[side - 1]));
    // A margin may be ragged by one cell.
    let is_even = |row: &Row| row.is_blank() || row.width().abs_diff(width) <= usize::from(has_margin);
    // With no margin there is no larger board to prefer, so a value that is too large is reported later.
    let is_too_large = |cell: &Cell| matches!(cell.mark, Mark::Number(number) if number as usize > side);
    let fits = |row: &Row| {
        let written = &row.cells[row.written_columns()];
        written.len() <= side && !(has_margin && written.iter().any(is_too_large))
    };
    (rest.first().is_none_or(is_end) && rows.iter().all(|row| is_even(row) && fits(row))).then_some(rows)
}

/// Returns each range of `rows.len()` columns that covers all the written cells of `rows`.
fn columns_of_board(rows: &[Row], table_width: usize) -> impl Iterator<Item = Range<usize>> {
    let side = rows.len();
    let written = || rows.iter().filter(|row| !row.is_blank()).map(Row::written_columns);
    let written_start = written().map(|columns| columns.start).min().unwrap_or(0);
    let written_end = written().map(|columns| columns.end).max().unwrap_or(0);
    let narrowest = rows.iter().map(Row::width).fold(table_width, usize::min);
    (written_end.max(side)..=narrowest.min(written_start + side)).map(move |end| end - side..end)
}

/// Keeps the full squares and those of the likeliest side. The likeliest is a 9x9 board with a margin, then a board
/// as wide as the table, then any other board with a margin.
fn keep_likeliest(squares: &mut Vec<Square>, table_width: usize) {
    let has_side = |&side: &usize| squares.iter().any(|square| square.side() == side);
    let likeliest_side = [9, table_width].into_iter().find(has_side);
    squares.retain(|square| {
        let is_full = !square.cells().any(Cell::is_blank);
        let is_small_with_wide_margin =
            square.side() < 9 && table_width - square.side() > MAX_MARGIN_COLUMNS_OF_SMALL_BOARD;
        is_full || (likeliest_side.is_none_or(|side| side == square.side()) && !is_small_with_wide_margin)
    });
}

fn cells_of(rows: &[Row]) -> impl Iterator<Item = &Cell> {
    rows.iter().flat_map(|row| &row.cells)
}
