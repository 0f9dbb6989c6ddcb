//! Reads a grid that has no labels: splits its strips into rows, and checks that they form a square.

use super::{
    blank_drawing, boxes, marked,
    rows::{Row, expected_side},
    strips::Strip,
    table,
};
use crate::{
    format::{
        Found, ReadOptions, Result, Setting, Spot,
        text::{Mark, board, damage, marks::LETTER_X, words::words},
    },
    limits::MAX_SIDE,
    sudoku::Shape,
};

/// The longest row may have a label at each end.
const MAX_WORDS_PER_ROW: usize = MAX_SIDE + 2;
/// A longer row with no other under it is more likely a one-line board that was cut off.
const MAX_WIDTH_OF_LONE_ROW: usize = 12;

pub(super) struct Grid {
    pub found: Found,
    /// The number of the grid's last line.
    pub last_line: usize,
}

impl Grid {
    pub fn side(&self) -> usize {
        self.found.board.shape().side()
    }
}

/// Reads the first grid of `strips`.
pub(super) fn read(strips: &[Strip], options: &ReadOptions) -> Result<Grid> {
    let Some(first_row) = strips.iter().find(|strip| strip.is_row()) else {
        let spot = strips.first().map_or(Spot::START, Strip::start);
        return Err(spot.error("labels with no grid under them; is the text cut off?"));
    };
    let marked_rows = marked::split(strips);
    refuse_side_by_side(marked_rows.as_deref().unwrap_or_default(), options)?;
    let first_words: Vec<_> = words(first_row.text).collect();
    if first_words.len() > MAX_WORDS_PER_ROW {
        return Err(damage::not_a_board(first_row.line, &first_words, options));
    }
    if let Some(rows) = table::split(strips, options)? {
        refuse_side_by_side(&rows, options)?;
        return grid_of(&rows, strips, options);
    }
    let as_marked = marked_rows.and_then(|rows| grid_of(&rows, strips, options));
    if as_marked.is_err() && blank_drawing::applies(strips) {
        return grid_of(&blank_drawing::split(strips)?, strips, options);
    }
    as_marked
}

/// Rows that are at least twice as wide as their largest value hold several boards, whatever separates the boards.
fn refuse_side_by_side(rows: &[Row], options: &ReadOptions) -> Result<()> {
    let values = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| match cell.mark {
        Mark::Number(value @ 1..) => Some(value as usize),
        Mark::Letter(letter) if letter != LETTER_X => Some(usize::from(letter) + 10),
        _ => None,
    });
    let side = values.clone().max().unwrap_or(0);
    let width = expected_side(rows);
    let holds_several =
        Shape::for_side(side).is_ok() && rows.len() >= side && (2 * side..=5 * side).contains(&width);
    let is_even = rows.iter().all(|row| row.width() == width);
    if holds_several && is_even && values.count() >= 2 * width && options.stated_side() != Some(width) {
        let error = rows[0].start.error("these look like boards side by side; put them one under another");
        return Err(if rows.len() == width { error.settled_by(Setting::Side) } else { error });
    }
    Ok(())
}

fn grid_of(rows: &[Row], strips: &[Strip], options: &ReadOptions) -> Result<Grid> {
    let Some(last) = rows.last() else { return Err(board::no_board(Spot::START)) };
    check_square(rows, options)?;
    let drawn_shape = boxes::drawn_shape(rows, strips)?;
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).copied().collect();
    Ok(Grid { found: board::build(&cells, drawn_shape, options)?, last_line: last.start.line })
}

/// Checks that `rows`, of which there is at least one, are a square with the side of a board.
fn check_square(rows: &[Row], options: &ReadOptions) -> Result<()> {
    let side = commonest_width(rows);
    if let Some(row) = rows.iter().find(|row| row.width() != side) {
        let cause = format!("this row has {} cells, where the others have {side}", row.width());
        return Err(row.start.error(cause));
    }
    let start = rows[0].start;
    let is_cut_off_line = rows.len() == 1 && side > MAX_WIDTH_OF_LONE_ROW && side != 16;
    if is_cut_off_line || side > MAX_SIDE {
        return Err(board::wrong_count(start, side, options));
    }
    let row_count = rows.len();
    match options.shape_with_side(side) {
        Ok(_) if row_count == side => Ok(()),
        Ok(_) => Err(rows[row_count - 1].start.error(format!(
            "the grid from line {} ends after {row_count} of {side} rows; is it cut off?",
            start.line
        ))),
        Err(error) if row_count == side => Err(start.error(error.to_string())),
        Err(error) => Err(start.error(format!("rows of {side} cells, but {error}"))),
    }
}

/// Returns the commonest width, and the earliest in a tie. If the first row set the width, damage to it would be
/// blamed on the other rows.
fn commonest_width(rows: &[Row]) -> usize {
    let count_rows = |&width: &usize| rows.iter().filter(|row| row.width() == width).count();
    rows.iter().rev().map(Row::width).max_by_key(count_rows).unwrap_or(0)
}
