//! Tells when lines that each seem to hold a board could be the rows of boards that stand side by side.
//!
//! `1234 3412 2143 4321` is a board with a word for each row, and also a row of four boards. Only the number of such
//! lines can tell the two apart, because the reader never asks which reading keeps the rules.

use super::cells_of_whole_line;
use crate::{
    format::{
        ReadOptions, Result, Setting,
        options::Purpose,
        text::{Cell, Line, Lines, words::is_separator},
    },
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::{Board, Shape},
};

/// Looks at each run of lines whose cells are in groups.
#[derive(Default)]
pub(crate) struct SideBySide {
    /// The number of the last line whose cells were in groups.
    last_line: Option<usize>,
}

impl SideBySide {
    /// Refuses the line after `offset` blank lines and rules, if it starts whole rows of boards side by side. `board`
    /// is that line read by itself.
    pub fn refuse(
        &mut self,
        lines: &mut Lines,
        offset: usize,
        board: &Board,
        options: &ReadOptions,
    ) -> Result<()> {
        let line = &lines.ahead()[offset];
        let Some(side) = side_of_groups(line, board, options) else { return Ok(()) };
        let is_in_run =
            self.last_line.replace(line.number).is_some_and(|last| last + offset + 1 == line.number);
        if is_in_run {
            return Ok(());
        }
        let start = line.start();
        let row_count = count_rows(lines, offset, side, options)?;
        // A sheet with more than `side` boards down is far less likely than a list.
        if !row_count.is_multiple_of(side) || row_count > side * side {
            return Ok(());
        }
        let cause = format!(
            "ambiguous: these {row_count} lines could be {side}x{side} boards side by side, which must be put one under \
         another; if each line is a board, write `/` between its rows"
        );
        Err(start.error(cause).settled_by(Setting::Order))
    }
}

/// The side of the boards whose rows the groups of cells in `line` could be.
fn side_of_groups(line: &Line, board: &Board, options: &ReadOptions) -> Option<usize> {
    // Only puzzles need the check: answers come one after another, and spots are noted only in a text already read once.
    let is_settled = options.order.is_some() || options.purpose != Purpose::Puzzles;
    if is_settled || !line.text.trim().contains(is_separator) {
        return None;
    }
    let cells = cells_of_whole_line(line, options)?;
    let largest_value = board.cells().iter().copied().max().map_or(0, usize::from);
    (largest_value.max(MIN_SIDE)..=MAX_SIDE)
        .find(|&side| Shape::for_side(side).is_ok() && is_in_groups_of(side, line, &cells))
}

/// Whether the cells of `line` come in groups of `size`, with a gap between groups that differs from the gap between
/// the first two cells. A `/` does not count, since it only separates rows.
fn is_in_groups_of(size: usize, line: &Line, cells: &[Cell]) -> bool {
    let gap_before = |cell: &Cell| {
        let before = &line.text[..cell.spot.column - 1];
        &before[before.trim_end_matches(|c| is_separator(c) || c == '/').len()..]
    };
    let parts_groups = |cell: &Cell| {
        let gap = gap_before(cell);
        !gap.is_empty() && gap != gap_before(&cells[1]) && !gap.contains('/')
    };
    cells.len() > size
        && cells.len().is_multiple_of(size)
        && !cells.iter().any(Cell::is_blank)
        && cells.iter().step_by(size).skip(1).all(parts_groups)
}

/// Counts the lines from `offset` on whose cells are in groups of `side`, up to one more than a sheet may have. Blank
/// lines and rules are skipped inside a board, and end the count after a whole board.
fn count_rows(lines: &mut Lines, offset: usize, side: usize, options: &ReadOptions) -> Result<usize> {
    let first_number = lines.ahead()[offset].number;
    let mut row_count: usize = 0;
    let mut is_double_spaced = false;
    lines.count_while(offset + 2 * (side * side + 1), |line| {
        if line.kind.is_blank_or_rule() {
            is_double_spaced |= line.number == first_number + 1;
            return line.number < first_number || is_double_spaced || !row_count.is_multiple_of(side);
        }
        let is_row =
            cells_of_whole_line(line, options).is_some_and(|cells| is_in_groups_of(side, line, &cells));
        row_count += usize::from(is_row);
        is_row && row_count <= side * side
    })?;
    Ok(row_count)
}
