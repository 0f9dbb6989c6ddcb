//! Splits the rows of a drawing that leaves empty cells blank and has bars only between boxes. A value's
//! column is then known only from where the value stands in its line.

use std::collections::BTreeSet;

use super::{
    rows::{Gap, Row},
    strips::{Strip, first_drawing},
};
use crate::format::{
    ReadError, Result,
    text::{
        Cell, Mark,
        marks::is_empty_mark,
        words::{characters, is_bar, words},
    },
};

pub(super) fn applies(strips: &[Strip]) -> bool {
    let drawing = first_drawing(strips);
    let texts = || drawing.iter().map(|strip| strip.text);
    let has_bars = drawing.iter().all(Strip::has_bars);
    let has_wide_gap = texts().any(|text| text.trim().contains("  ") || text.contains("| |"));
    // A drawing whose spaces were collapsed is taken too, so that its error can say what happened.
    let may_be_collapsed = !texts().any(|text| text.contains("  "));
    let lacks_cells = texts().any(|text| words(text).count() != drawing.len());
    let has_empty_mark = texts().any(|text| text.bytes().any(is_empty_mark));
    let has_zero = texts().flat_map(words).any(|word| word.bytes().all(|byte| byte == b'0'));
    // Beside letters, a 0 may be a value.
    let marks_empty_cells = has_empty_mark || (has_zero && !drawing.iter().any(Strip::has_letter));
    has_bars && (has_wide_gap || may_be_collapsed) && lacks_cells && !marks_empty_cells
}

pub(super) fn split(strips: &[Strip]) -> Result<Vec<Row>> {
    let drawing = first_drawing(strips);
    let Some(first) = drawing.first() else { return Ok(Vec::new()) };
    let boxes = Boxes::measure(&drawing)?;
    let side = drawing.len();
    if !side.is_multiple_of(boxes.count) {
        let cause = format!("{side} rows do not fit {} boxes across; is the grid cut off?", boxes.count);
        return Err(first.start().error(cause));
    }
    for alignment in [Alignment::Right, Alignment::Left] {
        let values = place_values(&drawing, boxes, alignment);
        let used = values.iter().flatten().map(|value| value.offset).collect();
        let Some(offsets) = evenly_spaced_offsets(&used, side / boxes.count, boxes.pitch - 1) else {
            continue;
        };
        let row = |(strip, values)| row_of(strip, values, &offsets, side);
        let rows = drawing.iter().zip(values).map(row).collect::<Result<Vec<_>>>()?;
        if !boxes.has_border {
            refuse_lone_blank(&rows)?;
        }
        return Ok(rows);
    }
    Err(columns_lost(first, "the values do not stand in columns"))
}

/// Without a border, a board with just one blank cell is more likely a full board that has lost a cell.
fn refuse_lone_blank(rows: &[Row]) -> Result<()> {
    let side = rows.len();
    let blanks: Vec<_> = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_blank()).collect();
    if let [only] = blanks[..] {
        let cause = format!("this row has {} cells, where the others have {side}", side - 1);
        return Err(only.spot.error(cause));
    }
    Ok(())
}

fn columns_lost(strip: &Strip, why: &str) -> ReadError {
    strip.start().error(format!(
        "{why}, so the column positions of blank cells are lost; were spaces collapsed or a cell dropped?"
    ))
}

/// Where the boxes lie along a line.
#[derive(Clone, Copy)]
struct Boxes {
    /// The index of the first bar.
    first_bar: usize,
    /// The distance from one edge to the next.
    pitch: usize,
    count: usize,
    /// Whether the outer edges are drawn too.
    has_border: bool,
}

impl Boxes {
    fn measure(drawing: &[Strip]) -> Result<Self> {
        let bars = bar_indices(&drawing[0]);
        if let Some(strip) = drawing.iter().find(|strip| bar_indices(strip) != bars) {
            return Err(columns_lost(strip, "the bars do not line up with those of the first row"));
        }
        let first_bar = bars.first().copied().unwrap_or(0);
        // With one bar, the first box starts the line, so its undrawn bar and a space lie before that.
        let pitch = bars.get(1).map_or(first_bar + 2, |second| second - first_bar);
        let is_framed = |text: &str| text.starts_with(is_bar) && text.ends_with(is_bar);
        let has_border = drawing.iter().all(|strip| is_framed(strip.text.trim()));
        let count = if has_border { bars.len() - 1 } else { bars.len() + 1 };
        if count < 2 || bars.array_windows().any(|[left, right]| right - left != pitch) {
            return Err(columns_lost(&drawing[0], "the boxes differ in width"));
        }
        Ok(Self { first_bar, pitch, count, has_border })
    }
}

fn bar_indices(strip: &Strip) -> Vec<usize> {
    strip.text.matches(is_bar).map(|bar| strip.line.index_of(bar)).collect()
}

/// Whether the values of a column line up by their first characters or by their last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alignment {
    Left,
    Right,
}

struct Value<'a> {
    text: &'a str,
    /// Negative for a value to the left of the first box.
    box_index: isize,
    /// The distance from the first character inside that box.
    offset: usize,
}

/// The values of each row, with where they stand.
fn place_values<'a>(drawing: &[Strip<'a>], boxes: Boxes, alignment: Alignment) -> Vec<Vec<Value<'a>>> {
    let are_characters = drawing.len() <= 9 || drawing.iter().any(Strip::has_letter);
    let texts = |row| {
        if are_characters { words(row).flat_map(characters).collect() } else { Vec::from_iter(words(row)) }
    };
    let pitch = boxes.pitch as isize;
    let left_edge = boxes.first_bar as isize - if boxes.has_border { 0 } else { pitch };
    let place = |strip: &Strip, text: &'a str| {
        let index = strip.line.index_of(text) + if alignment == Alignment::Left { 0 } else { text.len() - 1 };
        let distance = index as isize - (left_edge + 1);
        Value { text, box_index: distance.div_euclid(pitch), offset: distance.rem_euclid(pitch) as usize }
    };
    drawing
        .iter()
        .map(|strip| texts(strip.text).into_iter().map(|text| place(strip, text)).collect())
        .collect()
}

/// Builds a row by putting each value in its column. `offsets` are the columns' offsets in a box, the same for all boxes.
fn row_of(strip: &Strip, values: Vec<Value>, offsets: &[usize], side: usize) -> Result<Row> {
    let column_of = |value: &Value| {
        let column_in_box = offsets.iter().position(|&offset| offset == value.offset)?;
        Some(usize::try_from(value.box_index).ok()? * offsets.len() + column_in_box)
    };
    let mut cells = vec![Cell { mark: Mark::Blank, spot: strip.start() }; side];
    for value in values {
        let cell = Cell::of_word(strip.line, value.text)?;
        let column = column_of(&value).filter(|&column| column < side);
        cells[column.ok_or_else(|| columns_lost(strip, "a value stands outside the boxes"))?] = cell;
    }
    let gap_before = |column| if column % offsets.len() == 0 { Gap::Bars(1) } else { Gap::Spaces(0) };
    Ok(Row::new(strip.start(), cells, (1..side).map(gap_before).collect()))
}

/// The `count` evenly spaced offsets that fit a box of this `width` and include all the `used` ones.
fn evenly_spaced_offsets(used: &BTreeSet<usize>, count: usize, width: usize) -> Option<Vec<usize>> {
    let max_step = width / count.saturating_sub(1).max(1);
    let mut fitting = Vec::new();
    for step in 1..=max_step {
        // A used offset settles where the columns start. With none, only a centred spacing is taken.
        let firsts = used.first().map_or([0, 1], |offset| [offset % step, offset % step + step]);
        for first in firsts.into_iter().filter(|&first| first <= step) {
            let offsets: Vec<_> = (0..count).map(|column| first + column * step).collect();
            if offsets[count - 1] < width && used.iter().all(|offset| offsets.contains(offset)) {
                fitting.push(offsets);
            }
        }
    }
    if fitting.len() == 1 {
        return fitting.pop();
    }
    // Several spacings may fit if a column is never used. Then only a centred one is believed.
    fitting.retain(|offsets| {
        let left_padding = offsets[0];
        let right_padding = width - 1 - offsets[count - 1];
        left_padding <= 1 && left_padding == right_padding
    });
    // In a board with no values, any spacing gives the same cells.
    if fitting.len() == 1 || used.is_empty() { fitting.pop() } else { None }
}
