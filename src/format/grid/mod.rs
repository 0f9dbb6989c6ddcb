//! A board written a row a line: plain, drawn, or as a table.

mod blank_drawing;
mod boxes;
mod labels;
mod marked;
mod table;

use std::io::Read;

pub(super) use labels::is_column_labels;

use super::{
    Found, ReadError, ReadOptions,
    cells::{self, Cell},
    classify::{Kind, before_comment, is_bar, words},
    lines::{Line, Lines},
    titles,
};
use crate::{
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::Shape,
};

/// Room for a 25x25 drawing with a rule after every row, and the blank lines that may lead it.
const WINDOW_LINES: usize = 5 * MAX_SIDE;

/// The part of a line that may hold cells.
#[derive(Clone, Copy)]
struct Strip<'a> {
    line: &'a Line,
    text: &'a str,
    kind: Kind,
}

/// What stands between two cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Spaces(usize),
    /// The bars, as a number that differs for different bars.
    Bars(usize),
}

impl Gap {
    fn of(text: &str) -> Self {
        match text.chars().filter(|&c| is_bar(c) || c == ':').map(|bar| bar as usize).sum() {
            0 => Self::Spaces(text.len()),
            bars => Self::Bars(bars),
        }
    }
}

struct Row {
    /// Which strip it is.
    index: usize,
    cells: Vec<Cell>,
    /// One fewer than the cells.
    gaps: Vec<Gap>,
}

/// Reads the grid that starts at the next row of `lines`.
pub(super) fn read<R: Read>(lines: &mut Lines<R>, options: &ReadOptions) -> Result<Found, ReadError> {
    let mut length = 0;
    loop {
        length = lines
            .count_while(WINDOW_LINES, |line| matches!(line.kind, Kind::Row | Kind::Rule | Kind::Blank))?
            .max(length);
        // Rows may each carry a label such as `Row 3:`.
        match lines
            .peek_mut(length)
            .filter(|line| line.text.trim_start().to_ascii_lowercase().starts_with("row"))
        {
            Some(line)
                if length < WINDOW_LINES
                    && let Some(start) = titles::row_after_label(line) =>
            {
                line.blank_until(start)
            }
            _ => break,
        }
    }
    let ahead = lines.ahead();
    let strips = strips(&ahead[..length]);
    let (found, used) = labels::read(&strips, options).map_err(|error| match ahead.get(length) {
        Some(next) if error.cause().contains("cut off") => blame_broken_row(&strips, next).unwrap_or(error),
        _ => error,
    })?;
    // A table may have a blank footer.
    let rest = strips[used..].iter().take_while(|strip| strip.kind == Kind::Row);
    let is_footer =
        rest.clone().count() < MIN_SIDE && rest.clone().all(|strip| words(strip.text).next().is_none());
    let footer = if is_footer { rest.count() } else { 0 };
    lines.advance(used + footer);
    Ok(found)
}

/// A grid that stops at a line as long as its rows has a row with something foreign in it.
fn blame_broken_row(strips: &[Strip], next: &Line) -> Option<ReadError> {
    strips.last().filter(|last| last.kind == Kind::Row && last.text.len().abs_diff(next.text.len()) < 4)?;
    let word = words(&next.text).find(|word| !super::classify::is_cell_like(word))?;
    Some(next.spot_of(word).error(format!("`{}` is not a cell", next.quote(word))))
}

fn strips<'a>(lines: &'a [Line]) -> Vec<Strip<'a>> {
    let strip = |line: &'a Line| Strip { line, text: before_comment(&line.text), kind: line.kind };
    let mut strips: Vec<_> = lines.iter().map(strip).collect();
    let Some(first) = strips.iter().find(|strip| strip.kind == Kind::Row).copied() else { return strips };
    // Where `-` or `_` marks empty cells, an empty row looks like a rule but has the rows' pattern.
    let pattern = |text| words(text).map(str::len);
    for index in 0..strips.len() {
        let Strip { text, kind: Kind::Rule, .. } = strips[index] else { continue };
        let is_mark_in_use =
            |mark| strips.iter().any(|strip| strip.line.kind == Kind::Row && strip.text.contains(mark));
        let marks_only = |mark: char| words(text).all(|word| word.chars().all(|c| c == mark));
        let fits = pattern(text).eq(pattern(first.text))
            || (pattern(text).all(|length| length == 1) && words(text).count() == words(first.text).count());
        if fits && ['-', '_', '*'].into_iter().any(|mark| marks_only(mark) && is_mark_in_use(mark)) {
            strips[index].kind = Kind::Row;
        }
    }
    strips
}

/// The first of several equal lines of `_` or the like, which no row beside them explains.
pub(super) fn find_empty_grid(lines: &[Line]) -> Option<&Line> {
    let mut runs = lines.chunk_by(|a, b| a.text == b.text);
    runs.find(|run| run.len() >= MIN_SIDE && run[0].kind == Kind::Rule).map(|run| &run[0])
}

/// Whether `line` numbers the columns of a data set that has one for each cell.
pub(super) fn is_wide_header(line: &Line) -> bool {
    words(&line.text).count() > MAX_SIDE && is_column_labels(&line.text)
}

/// Reads a grid that has no labels, and returns it with the number of strips it took.
fn read_unlabelled(strips: &[Strip], options: &ReadOptions) -> Result<(Found, usize), ReadError> {
    let Some(first) = strips.iter().find(|strip| strip.kind == Kind::Row) else {
        let spot = strips.first().map_or(super::error::Spot::START, |strip| strip.line.start());
        return Err(spot.error("labels with no grid under them; is the text cut off?"));
    };
    let all_words: Vec<_> = words(first.text).collect();
    if all_words.len() > MAX_SIDE + 2 {
        return Err(titles::not_a_board(first.line, &all_words, options));
    }
    let finish = |rows: Vec<Row>| finish(strips, &rows, options);
    if let Some(rows) = table::split(strips, options)? {
        return finish(rows);
    }
    marked::split(strips).and_then(finish).or_else(|error| match blank_drawing::applies(strips) {
        true => blank_drawing::split(strips).and_then(finish),
        false => Err(error),
    })
}

/// The rows of the first drawing, which ends at a blank line, where two rules meet, or with its bars.
fn frame<'a>(strips: &'a [Strip<'a>]) -> impl Iterator<Item = (usize, &'a Strip<'a>)> + Clone {
    let start = strips.iter().position(|strip| strip.kind == Kind::Row).unwrap_or(strips.len());
    let ends = move |&(index, strip): &(usize, &Strip)| match strip.kind {
        Kind::Rule => strips[index - 1].kind == Kind::Rule,
        Kind::Row => strips[start].text.contains(is_bar) && !strip.text.contains(is_bar),
        _ => true,
    };
    strips
        .iter()
        .enumerate()
        .skip(start)
        .take_while(move |strip| !ends(strip))
        .filter(|(_, strip)| strip.kind == Kind::Row)
}

fn finish(strips: &[Strip], rows: &[Row], options: &ReadOptions) -> Result<(Found, usize), ReadError> {
    let start = |row: &Row| strips[row.index].line.start();
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(super::error::Spot::START.error("no board found"));
    };
    // The usual width, so that a damaged first row is the one that is blamed.
    let count_of = |width| rows.iter().filter(|row| row.cells.len() == width).count();
    let side = rows.iter().rev().map(|row| row.cells.len()).max_by_key(|&width| count_of(width)).unwrap_or(0);
    if let Some(row) = rows.iter().find(|row| row.cells.len() != side) {
        return Err(
            start(row).error(format!("this row has {} cells, where the others have {side}", row.cells.len()))
        );
    }
    if rows.len() == 1 && side > 12 && side != 16 || side > MAX_SIDE {
        return Err(cells::wrong_count(start(first), side, options));
    }
    if rows.len() != side {
        Shape::for_side(side)
            .map_err(|error| start(first).error(format!("rows of {side} cells, but {error}")))?;
        let cause = format!(
            "the grid from line {} ends after {} of {side} rows; is it cut off?",
            start(first).line,
            rows.len()
        );
        return Err(start(last).error(cause));
    }
    Shape::for_side(side).map_err(|error| start(first).error(error.to_string()))?;
    let drawn = boxes::drawn(strips, rows)?;
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).copied().collect();
    Ok((cells::build(&cells, drawn, options)?, last.index + 1))
}
