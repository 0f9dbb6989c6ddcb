//! Finds the board in a table that may have blank rows and columns round it.

use super::{
    rows::{Row, expected_side},
    strips::Strip,
};
use crate::{
    format::{
        error::{ReadError, Setting},
        options::ReadOptions,
        text::{
            cells::{Cell, empty_cells_are_marked},
            marks::Mark,
        },
    },
    limits::MIN_SIDE,
    sudoku::Shape,
};

/// This many rows at most are searched for a mark of an empty cell, because more may be another board's.
const MAX_ROWS_SEARCHED_FOR_MARKS: usize = 9;
/// A small board with blank cells and a wider margin than this is more likely part of a sparse large board.
const MAX_MARGIN_COLUMNS_OF_SMALL_BOARD: usize = 3;

/// The rows of the table's first board, without the margins.
pub(super) fn remove(rows: Vec<Row>, strips: &[Strip], options: &ReadOptions) -> Result<Vec<Row>, ReadError> {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let first_rows = rows.iter().filter(|row| !row.is_blank()).take(width.min(MAX_ROWS_SEARCHED_FOR_MARKS));
    if empty_cells_are_marked(first_rows.flat_map(|row| &row.cells), options) {
        trim_blank_cells(&rows)
    } else {
        find_only_square(rows, strips, options)
    }
}

/// Where empty cells are marked, a blank cell can only be part of a margin.
fn trim_blank_cells(rows: &[Row]) -> Result<Vec<Row>, ReadError> {
    let written_rows = rows.iter().filter(|row| !row.is_blank());
    let mut rows: Vec<_> = written_rows.map(|row| row.cut(row.written_columns())).collect();
    rows.truncate(expected_side(&rows));
    if let Some(blank) = cells_of(&rows).find(|cell| cell.is_blank()) {
        return Err(blank
            .spot
            .error("this cell is blank, where other empty cells are marked; is it missing?"));
    }
    Ok(rows)
}

/// Where empty cells are blank, they look like a margin. So this tries every square that holds the written
/// cells, and takes one only if it has no likely rival.
fn find_only_square(
    mut rows: Vec<Row>,
    strips: &[Strip],
    options: &ReadOptions,
) -> Result<Vec<Row>, ReadError> {
    let Some(first_written) = rows.iter().position(|row| !row.is_blank()) else { return Ok(rows) };
    let table = Table { rows: &rows, first_written, width: rows[first_written].width() };
    let mut squares = table.possible_squares(options);
    keep_likeliest(&mut squares, table.width);
    match &squares[..] {
        [] => {
            // The caller checks these rows, and reports what keeps them from being a square.
            rows.truncate(table.width);
            Ok(rows)
        }
        [_] => Ok(squares.remove(0)),
        [first, second, ..] => {
            let error = rows[first_written].start(strips).error(
                "ambiguous: blank rows or columns at the edge could be a margin or part of the board; \
                 write empty cells as `.` or 0",
            );
            Err(if first.len() == second.len() { error } else { error.settled_by(Setting::Side) })
        }
    }
}

type Square = Vec<Row>;

struct Table<'a> {
    rows: &'a [Row],
    /// The index of the first row that is not blank.
    first_written: usize,
    /// The width of that row.
    width: usize,
}

impl Table<'_> {
    fn possible_squares(&self, options: &ReadOptions) -> Vec<Square> {
        let is_allowed = |&side: &usize| {
            Shape::for_side(side).is_ok() && options.stated_side().is_none_or(|stated| stated == side)
        };
        let mut squares = Vec::new();
        for side in (MIN_SIDE..=self.width).filter(is_allowed) {
            for top in 0..=self.first_written {
                let Some(rows) = self.rows_of_board(top, side) else { continue };
                for left in 0..=self.width - side {
                    if rows.iter().all(|row| self.fits_columns(row, left, side)) {
                        squares.push(rows.iter().map(|row| row.cut(left..left + side)).collect());
                    }
                }
            }
        }
        squares
    }

    /// The `side` rows from `top` on, if they could be those of a board.
    fn rows_of_board(&self, top: usize, side: usize) -> Option<&[Row]> {
        let bottom = top + side;
        let rows = self.rows.get(top..bottom)?;
        let has_margin = side < self.width;
        let has_written_row = bottom > self.first_written;
        let ends_there = match self.rows.get(bottom) {
            Some(next) => next.is_blank() || (!has_margin && !next.is_directly_under(&rows[side - 1])),
            None => true,
        };
        // With no margin there is no larger board to prefer, so a value that is too large is reported later.
        let is_too_large = |cell: &Cell| matches!(cell.mark, Mark::Number(number) if number as usize > side);
        let needs_larger_board = has_margin && cells_of(rows).any(is_too_large);
        (has_written_row && ends_there && !needs_larger_board).then_some(rows)
    }

    /// Whether `row` has the `side` columns from `left` on, and has nothing written outside them.
    fn fits_columns(&self, row: &Row, left: usize, side: usize) -> bool {
        let right = left + side;
        if row.width() < right {
            return false;
        }
        let written = row.written_columns();
        let is_within = written.start >= left && written.end <= right;
        // A margin may be ragged by one cell.
        let max_width_difference = if side < self.width { 1 } else { 0 };
        row.is_blank() || (is_within && row.width().abs_diff(self.width) <= max_width_difference)
    }
}

/// How likely a square is to be the board, from least to most. A margin round a 9x9 board is likelier than
/// a board of an unusual size.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    OtherSizeWithMargin,
    AsWideAsTable,
    NineByNine,
}

fn keep_likeliest(squares: &mut Vec<Square>, table_width: usize) {
    let likelihood = |square: &Square| match square.len() {
        9 => Likelihood::NineByNine,
        side if side == table_width => Likelihood::AsWideAsTable,
        _ => Likelihood::OtherSizeWithMargin,
    };
    let Some(best) = squares.iter().map(likelihood).max() else { return };
    squares.retain(|square| {
        let is_full = !cells_of(square).any(Cell::is_blank);
        let is_small_with_wide_margin =
            square.len() < 9 && table_width - square.len() > MAX_MARGIN_COLUMNS_OF_SMALL_BOARD;
        is_full || (likelihood(square) == best && !is_small_with_wide_margin)
    });
}

fn cells_of(rows: &[Row]) -> impl Iterator<Item = &Cell> {
    rows.iter().flat_map(|row| &row.cells)
}
