//! A row of a grid once it is split into cells, with what stands between them.

use std::ops::Range;

use super::strips::Strip;
use crate::format::{
    Result, Spot,
    text::{Cell, words::is_bar},
};

/// What stands between two cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Spaces(usize),
    /// The sum of the bars' character codes. It only serves to tell one style of bar from another.
    Bars(usize),
}

impl Gap {
    fn of(text: &str) -> Self {
        let bars = text.chars().filter(|&c| is_bar(c) || c == ':');
        match bars.map(|bar| bar as usize).sum() {
            0 => Self::Spaces(text.len()),
            style => Self::Bars(style),
        }
    }
}

pub(super) struct Row {
    /// The spot at which the row's line starts.
    pub start: Spot,
    pub cells: Vec<Cell>,
    /// There is one gap fewer than there are cells.
    pub gaps: Vec<Gap>,
    /// Cached, because a margin may be very wide and the range is needed for each possible square.
    written_columns: Range<usize>,
}

impl Row {
    pub fn new(start: Spot, cells: Vec<Cell>, gaps: Vec<Gap>) -> Self {
        let is_written = |cell: &Cell| !cell.is_blank();
        let first = cells.iter().position(is_written).unwrap_or(0);
        let end = cells.iter().rposition(is_written).map_or(0, |last| last + 1);
        Self { start, cells, gaps, written_columns: first..end }
    }

    /// The row that has a cell in each of `texts`, which are slices of `strip`.
    pub fn of(strip: &Strip, texts: &[&str]) -> Result<Self> {
        let line = strip.line;
        let cells = texts.iter().map(|text| Cell::of_word(line, text)).collect::<Result<_>>()?;
        let gap = |[left, right]: &[&str; 2]| {
            Gap::of(&line.text[line.index_of(left) + left.len()..line.index_of(right)])
        };
        Ok(Self::new(strip.start(), cells, texts.array_windows().map(gap).collect()))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn is_blank(&self) -> bool {
        self.written_columns.is_empty()
    }

    /// Whether no rule or blank line stands between `above` and this row.
    pub fn is_directly_under(&self, above: &Self) -> bool {
        self.start.line == above.start.line + 1
    }

    /// The columns from the first cell that is not blank to the last.
    pub fn written_columns(&self) -> Range<usize> {
        self.written_columns.clone()
    }

    /// This row with only these columns.
    pub fn cut(&self, columns: Range<usize>) -> Self {
        let gap_count = columns.len().saturating_sub(1);
        let gaps = self.gaps.iter().skip(columns.start).take(gap_count).copied().collect();
        Self::new(self.start, self.cells[columns].to_vec(), gaps)
    }
}

/// Returns the side that a grid's first rows suggest. Three rows are checked, because one may have lost a cell.
pub(super) fn expected_side(rows: &[Row]) -> usize {
    rows.iter().take(3).map(Row::width).max().unwrap_or(0)
}
