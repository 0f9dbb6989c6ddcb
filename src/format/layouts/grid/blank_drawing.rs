//! Splits the rows of a drawing that leaves empty cells blank and has bars only between boxes. A value's
//! column is then known only from where the value stands in its line.

use std::collections::BTreeSet;

use super::{
    rows::{Gap, Row},
    strips::{RowStrip, Strip, first_drawing},
};
use crate::format::{
    error::ReadError,
    text::{
        cells::Cell,
        marks::{Mark, is_empty_mark},
        words::{is_bar, words},
    },
};

pub(super) fn applies(strips: &[Strip]) -> bool {
    let drawing = first_drawing(strips);
    let texts = || drawing.iter().map(|row| row.strip.text);
    let has_bars = drawing.iter().all(|row| row.strip.has_bars());
    let has_wide_gap = texts().any(|text| text.trim().contains("  ") || text.contains("| |"));
    // A drawing whose spaces were collapsed is taken too, so that its error can say what happened.
    let may_be_collapsed = !texts().any(|text| text.contains("  "));
    let lacks_cells = texts().any(|text| words(text).count() != drawing.len());
    let has_empty_mark = texts().any(|text| text.bytes().any(is_empty_mark));
    let has_zero = texts().flat_map(words).any(|word| word.bytes().all(|byte| byte == b'0'));
    // Beside letters, a 0 may be a value.
    let marks_empty_cells = has_empty_mark || (has_zero && !has_letter(&drawing));
    has_bars && (has_wide_gap || may_be_collapsed) && lacks_cells && !marks_empty_cells
}

fn has_letter(drawing: &[RowStrip]) -> bool {
    drawing.iter().any(|row| row.strip.has_letter())
}

pub(super) fn split(strips: &[Strip]) -> Result<Vec<Row>, ReadError> {
    let drawing = first_drawing(strips);
    let Some(first) = drawing.first() else { return Ok(Vec::new()) };
    let Some(boxes) = Boxes::measure(&drawing)? else { return Ok(Vec::new()) };
    let side = drawing.len();
    if !side.is_multiple_of(boxes.count) {
        let cause = format!("{side} rows do not fit {} boxes across; is the grid cut off?", boxes.count);
        return Err(first.strip.start().error(cause));
    }
    let columns = Columns::find(&drawing, boxes, Alignment::Right)
        .or_else(|| Columns::find(&drawing, boxes, Alignment::Left))
        .ok_or_else(|| columns_lost(&first.strip, "the values do not stand in columns"))?;
    let rows = drawing.iter().map(|row| columns.split_row(row)).collect::<Result<Vec<_>, _>>()?;
    if !boxes.has_border {
        refuse_lone_blank(&rows)?;
    }
    Ok(rows)
}

/// Without a border, a board with just one blank cell is more likely a full board that has lost a cell.
fn refuse_lone_blank(rows: &[Row]) -> Result<(), ReadError> {
    let side = rows.len();
    let blanks: Vec<_> = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_blank()).collect();
    if let [only] = blanks[..] {
        return Err(only
            .spot
            .error(format!("this row has {} cells, where the others have {side}", side - 1)));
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
    /// The index of the first box's left edge. Without a border, it may lie before the start of the line.
    left_edge: isize,
    /// The distance from one edge to the next.
    pitch: isize,
    count: usize,
    /// Whether the outer edges are drawn too.
    has_border: bool,
}

impl Boxes {
    /// It gives `None` if the drawing has no bars.
    fn measure(drawing: &[RowStrip]) -> Result<Option<Self>, ReadError> {
        let first = &drawing[0].strip;
        let bars = bar_indices(first);
        if let Some(row) = drawing.iter().find(|row| bar_indices(&row.strip) != bars) {
            return Err(columns_lost(&row.strip, "the bars do not line up with those of the first row"));
        }
        let pitch = match bars[..] {
            [] => return Ok(None),
            // The first box starts the line, so its undrawn bar and the space after that lie before it.
            [only] => only + 2,
            [first, second, ..] => second - first,
        };
        let has_border = drawing.iter().all(|row| {
            let text = row.strip.text.trim();
            text.starts_with(is_bar) && text.ends_with(is_bar)
        });
        let left_edge = if has_border { bars[0] } else { bars[0] - pitch };
        let count = if has_border { bars.len() - 1 } else { bars.len() + 1 };
        if count < 2 || bars.array_windows().any(|[left, right]| right - left != pitch) {
            return Err(columns_lost(first, "the boxes differ in width"));
        }
        Ok(Some(Self { left_edge, pitch, count, has_border }))
    }

    /// How many characters there are between the edges of a box.
    fn inner_width(self) -> usize {
        self.pitch as usize - 1
    }

    /// Where `value`, a slice of `strip`, stands.
    fn place_of(self, value: &str, strip: &Strip, alignment: Alignment) -> Place {
        let start = strip.line.index_of(value);
        let index = match alignment {
            Alignment::Left => start,
            Alignment::Right => start + value.len() - 1,
        };
        let distance = index as isize - (self.left_edge + 1);
        Place { box_index: distance.div_euclid(self.pitch), offset: distance.rem_euclid(self.pitch) as usize }
    }
}

fn bar_indices(strip: &Strip) -> Vec<isize> {
    strip.text.matches(is_bar).map(|bar| strip.line.index_of(bar) as isize).collect()
}

/// Whether the values of a column line up by their first characters or by their last.
#[derive(Clone, Copy)]
enum Alignment {
    Left,
    Right,
}

struct Place {
    /// It is negative for a value to the left of the first box.
    box_index: isize,
    /// The distance from the first character inside that box.
    offset: usize,
}

/// What makes one value in a line.
#[derive(Clone, Copy)]
enum ValueUnit {
    Character,
    Word,
}

impl ValueUnit {
    fn values(self, text: &str) -> Vec<&str> {
        match self {
            Self::Character => words(text).flat_map(|word| word.matches(|_| true)).collect(),
            Self::Word => words(text).collect(),
        }
    }
}

/// Where the columns lie along a line.
struct Columns {
    boxes: Boxes,
    alignment: Alignment,
    unit: ValueUnit,
    /// The offset of each column in its box. All boxes have the same.
    offsets: Vec<usize>,
}

impl Columns {
    fn find(drawing: &[RowStrip], boxes: Boxes, alignment: Alignment) -> Option<Self> {
        let side = drawing.len();
        let unit = if side <= 9 || has_letter(drawing) { ValueUnit::Character } else { ValueUnit::Word };
        let mut used_offsets = BTreeSet::new();
        for row in drawing {
            for value in unit.values(row.strip.text) {
                used_offsets.insert(boxes.place_of(value, &row.strip, alignment).offset);
            }
        }
        let offsets = evenly_spaced_offsets(&used_offsets, side / boxes.count, boxes.inner_width())?;
        Some(Self { boxes, alignment, unit, offsets })
    }

    fn split_row(&self, row: &RowStrip) -> Result<Row, ReadError> {
        let strip = &row.strip;
        let columns_per_box = self.offsets.len();
        let side = self.boxes.count * columns_per_box;
        let mut cells = vec![Cell { mark: Mark::Blank, spot: strip.start() }; side];
        for value in self.unit.values(strip.text) {
            let cell = Cell::of_word(strip.line, value)?;
            let Some(column) = self.column_of(value, strip).filter(|&column| column < side) else {
                return Err(columns_lost(strip, "a value stands outside the boxes"));
            };
            cells[column] = cell;
        }
        let gap_before = |column| if column % columns_per_box == 0 { Gap::Bars(1) } else { Gap::Spaces(0) };
        Ok(Row { strip_index: row.index, cells, gaps: (1..side).map(gap_before).collect() })
    }

    fn column_of(&self, value: &str, strip: &Strip) -> Option<usize> {
        let place = self.boxes.place_of(value, strip, self.alignment);
        let box_index = usize::try_from(place.box_index).ok()?;
        let column_in_box = self.offsets.iter().position(|&offset| offset == place.offset)?;
        Some(box_index * self.offsets.len() + column_in_box)
    }
}

/// The `count` evenly spaced offsets that fit a box of this `width` and include all the `used` ones.
fn evenly_spaced_offsets(used: &BTreeSet<usize>, count: usize, width: usize) -> Option<Vec<usize>> {
    let max_step = width / count.saturating_sub(1).max(1);
    let mut fitting = Vec::new();
    for step in 1..=max_step {
        for first in 0..=step {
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
