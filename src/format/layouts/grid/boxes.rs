//! Reads the shape of the boxes from a grid's bars, rules and spacing.

use super::{
    rows::{Gap, Row},
    strips::{Strip, under},
};
use crate::{format::Result, sudoku::Shape};

/// Where the edges of the boxes lie, in one direction.
enum Edges {
    NotDrawn,
    /// An edge follows every run of this many cells.
    Every(usize),
    Uneven {
        first_wrong_gap: usize,
    },
}

impl Edges {
    /// Finds the edges among `gaps`. A box is at least two cells across, so the first gap is inside a box, and every
    /// gap unlike it is an edge.
    fn among<T: PartialEq>(gaps: &[T]) -> Self {
        let is_edge = |index: usize| gaps[index] != gaps[0];
        let Some(first_edge) = (0..gaps.len()).find(|&index| is_edge(index)) else { return Self::NotDrawn };
        let box_size = first_edge + 1;
        let should_be_edge = |index: usize| (index + 1).is_multiple_of(box_size);
        let cell_count = gaps.len() + 1;
        match (0..gaps.len()).find(|&index| is_edge(index) != should_be_edge(index)) {
            Some(first_wrong_gap) => Self::Uneven { first_wrong_gap },
            None if cell_count.is_multiple_of(box_size) => Self::Every(box_size),
            None => Self::Uneven { first_wrong_gap: first_edge },
        }
    }
}

/// Returns the shape that is drawn round the square of `rows`, or `None` if no boxes are drawn.
pub(super) fn drawn_shape(rows: &[Row], strips: &[Strip]) -> Result<Option<Shape>> {
    let side = rows.len();
    let drawn_height = box_height(rows, strips)?;
    let drawn_width = box_width(rows, drawn_height)?;
    // A box has as many cells as a row, so either of its measures gives the other.
    let Some(height) = drawn_height.or(drawn_width.map(|width| side / width)) else { return Ok(None) };
    let width = drawn_width.unwrap_or(side / height);
    match Shape::new(height, width) {
        Ok(shape) if shape.side() == side => Ok(Some(shape)),
        _ => {
            let cause = format!("boxes drawn {height}x{width} do not fit a side of {side}");
            Err(rows[0].start.error(cause))
        }
    }
}

fn box_height(rows: &[Row], strips: &[Strip]) -> Result<Option<usize>> {
    let mut gaps: Vec<_> =
        rows.array_windows().map(|[above, below]| lines_between(above, below, strips)).collect();
    // Markdown draws a rule under a table's first row, and that is no edge of a box.
    let has_markdown_rule =
        under(rows[0].start.line, strips)[0].is_rule() && gaps[1..].iter().all(Vec::is_empty);
    if has_markdown_rule {
        gaps[0].clear();
    }
    let written_lines =
        under(rows[0].start.line - 1, strips).iter().filter(|strip| !strip.is_blank()).count();
    match Edges::among(&gaps) {
        Edges::NotDrawn => Ok(None),
        Edges::Every(height) => Ok(Some(height)),
        // With no rows left over, a stray blank line cannot be the end of a shorter grid.
        Edges::Uneven { .. } if written_lines == rows.len() => Ok(None),
        Edges::Uneven { first_wrong_gap } => Err(rows[first_wrong_gap].start.error(format!(
            "the grid from line {} is broken off after row {} of {}; is a row missing?",
            rows[0].start.line,
            first_wrong_gap + 1,
            rows.len()
        ))),
    }
}

/// Returns the lines between two rows as they were written, because folding makes light and heavy rules alike.
fn lines_between<'a>(above: &Row, below: &Row, strips: &[Strip<'a>]) -> Vec<&'a str> {
    let between =
        under(above.start.line, strips).iter().take_while(|strip| strip.line.number < below.start.line);
    between.map(|strip| strip.line.original().trim()).collect()
}

fn box_width(rows: &[Row], box_height: Option<usize>) -> Result<Option<usize>> {
    let first_bars = bars(&rows[0]);
    if let Some(row) = rows.iter().find(|row| bars(row) != first_bars) {
        let cause = "the bars of this row stand between other cells than those of the first row";
        return Err(row.start.error(cause));
    }
    match Edges::among(&first_bars) {
        Edges::Every(width) => Ok(Some(width)),
        Edges::Uneven { .. } => Err(rows[0].start.error("the bars draw boxes of different widths")),
        // Spacing may be mere alignment, so it counts only where nothing else is drawn and all rows agree.
        Edges::NotDrawn if box_height.is_some() || rows.iter().any(|row| row.gaps != rows[0].gaps) => {
            Ok(None)
        }
        Edges::NotDrawn => match Edges::among(&rows[0].gaps) {
            Edges::Every(width) => Ok(Some(width)),
            Edges::NotDrawn | Edges::Uneven { .. } => Ok(None),
        },
    }
}

/// For each gap of `row`, its bars if it has any.
fn bars(row: &Row) -> Vec<Option<Gap>> {
    row.gaps.iter().map(|&gap| matches!(gap, Gap::Bars(_)).then_some(gap)).collect()
}
