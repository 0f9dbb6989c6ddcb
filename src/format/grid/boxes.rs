//! The boxes that a grid's bars, rules and spacing draw.
//!
//! A box is at least two cells across, so the first gap is inside one, and every gap unlike it is an edge.

use super::{Gap, Row, Strip};
use crate::{
    format::{ReadError, classify::Kind},
    sudoku::Shape,
};

enum Edges {
    None,
    Every(usize),
    /// The first gap that is out of step.
    Uneven(usize),
}

fn edges<T: PartialEq>(gaps: &[T]) -> Edges {
    let Some(step) = gaps.iter().position(|gap| *gap != gaps[0]).map(|at| at + 1) else { return Edges::None };
    match (0..gaps.len()).find(|at| (gaps[*at] != gaps[0]) != (at + 1).is_multiple_of(step)) {
        None if (gaps.len() + 1).is_multiple_of(step) => Edges::Every(step),
        at => Edges::Uneven(at.unwrap_or(step - 1)),
    }
}

fn is_whole_but_for_blank_lines(strips: &[Strip], rows: &[Row]) -> bool {
    strips[rows[0].index..].iter().filter(|strip| strip.kind != Kind::Blank).count() == rows.len()
}

pub(super) fn drawn(strips: &[Strip], rows: &[Row]) -> Result<Option<Shape>, ReadError> {
    let side = rows.len();
    let start = |row: &Row| strips[row.index].line.start();
    let between = |pair: &[Row]| -> Vec<&str> {
        strips[pair[0].index + 1..pair[1].index].iter().map(|strip| strip.line.original().trim()).collect()
    };
    let mut breaks: Vec<_> = rows.windows(2).map(between).collect();
    if breaks[1..].iter().all(Vec::is_empty) && strips[rows[0].index + 1].kind == Kind::Rule {
        breaks[0].clear(); // Markdown's line under a table's first row
    }
    let box_rows = match edges(&breaks) {
        Edges::None => None,
        Edges::Every(step) => Some(step),
        // With no rows left over, a stray blank line cannot be the end of a shorter grid.
        Edges::Uneven(_) if is_whole_but_for_blank_lines(strips, rows) => None,
        Edges::Uneven(at) => {
            let cause = format!(
                "the grid from line {} is broken off after row {} of {side}; is a row missing?",
                start(&rows[0]).line,
                at + 1
            );
            return Err(start(&rows[at]).error(cause));
        }
    };
    let bars = |row: &Row| {
        row.gaps.iter().map(|&gap| if let Gap::Bars(bars) = gap { bars } else { 0 }).collect::<Vec<_>>()
    };
    if let Some(row) = rows.iter().find(|row| bars(row) != bars(&rows[0])) {
        return Err(
            start(row).error("the bars of this row stand between other cells than those of the first row")
        );
    }
    let box_columns = match (edges(&bars(&rows[0])), edges(&rows[0].gaps)) {
        (Edges::Every(step), _) => Some(step),
        (Edges::Uneven(_), _) => return Err(start(&rows[0]).error("the bars draw boxes of different widths")),
        // Spacing may be mere alignment, so it counts only where nothing else is drawn and all rows agree.
        (_, Edges::Every(step)) if box_rows.is_none() && rows.iter().all(|row| row.gaps == rows[0].gaps) => {
            Some(step)
        }
        (_, Edges::Every(step)) if side > 4 && 2 * step == side && box_rows == Some(step) => {
            return Err(
                start(&rows[0]).error("these look like boards side by side; put them one under another")
            );
        }
        _ => None,
    };
    let (height, width) = match (box_rows, box_columns) {
        (None, None) => return Ok(None),
        (Some(height), None) => (height, side / height),
        (None, Some(width)) => (side / width, width),
        (Some(height), Some(width)) => (height, width),
    };
    let misdrawn =
        || start(&rows[0]).error(format!("boxes drawn {height}x{width} do not fit a side of {side}"));
    Shape::new(height, width).ok().filter(|shape| shape.side() == side).map(Some).ok_or_else(misdrawn)
}
