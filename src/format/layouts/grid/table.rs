//! Splits rows that have a delimiter after every cell, so that a cell may be blank: CSV, spreadsheet
//! pastes, Markdown tables and fully ruled drawings.

use super::{
    margins, marked,
    rows::Row,
    strips::{Strip, first_drawing},
};
use crate::{
    format::{
        ReadOptions, Result,
        text::{
            Mark,
            words::{is_bar, words},
        },
    },
    limits::{MAX_SIDE, MIN_SIDE},
};

const DELIMITERS_BY_PREFERENCE: [char; 3] = ['\t', ';', ','];

/// The rows of the first board, or `None` if the strips are no table.
pub(super) fn split(strips: &[Strip], options: &ReadOptions) -> Result<Option<Vec<Row>>> {
    let drawing = first_drawing(strips);
    let Some(first) = drawing.first() else { return Ok(None) };
    let rows = if let Some(delimiter) = delimiter_of(first.text) {
        split_at_delimiter(strips, delimiter)?
    } else if let Some(border) = Border::of_fully_ruled(&drawing) {
        split_at_bars(&drawing, border)?
    } else {
        return Ok(None);
    };
    margins::remove(rows, options).map(Some)
}

/// The delimiter that stands between each two cells of `row`, if there is one.
fn delimiter_of(row: &str) -> Option<char> {
    let is_spaced_and_nearly_empty = row.trim().contains([' ', '|']) && words(row).count() < 2;
    if is_spaced_and_nearly_empty || !words(row).all(is_one_cell) {
        return None;
    }
    DELIMITERS_BY_PREFERENCE
        .into_iter()
        .find(|&delimiter| has_a_cell_per_field(&row.split(delimiter).collect::<Vec<_>>()))
}

/// A long run of digits may be a whole row, but `None` or `5.0e+00` is one cell.
fn is_one_cell(word: &str) -> bool {
    let is_all_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.len() < MIN_SIDE || (!is_all_digits && Mark::of_word(word).is_some())
}

fn has_a_cell_per_field(fields: &[&str]) -> bool {
    if fields.len() < MIN_SIDE || fields.iter().any(|field| words(field).count() > 1) {
        return false;
    }
    let written: Vec<_> = fields.iter().flat_map(|field| words(field)).collect();
    let is_groups_of_cells = written.len() == fields.len() && marked::has_a_cell_per_character(&written);
    !is_groups_of_cells
}

/// Splits the rows with no CSV parser. Even a quoted cell cannot hold the delimiter, so a plain split loses nothing,
/// and it keeps each cell's place.
fn split_at_delimiter(strips: &[Strip], delimiter: char) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let mut written_row_count = 0;
    for strip in strips {
        let fields: Vec<_> = strip.text.split(delimiter).collect();
        let is_table_row = fields.len() >= MIN_SIDE && !strip.is_rule() && written_row_count <= MAX_SIDE;
        if is_table_row {
            if strip.is_row() {
                written_row_count += 1;
            }
            match Row::of(strip, &fields) {
                Ok(row) => rows.push(row),
                // The fault of a later board is reported when its turn comes.
                Err(_) if rows.len() >= fields.len() => break,
                Err(error) => return Err(error),
            }
        } else if written_row_count == 0 {
            // Blank rows that are cut off from the first written one are no part of its table.
            rows.clear();
        } else if strip.is_row() || (could_be_whole_board(&rows) && !is_double_spaced(&rows)) {
            break;
        }
    }
    Ok(rows)
}

fn could_be_whole_board(rows: &[Row]) -> bool {
    rows.len() >= MIN_SIDE && rows.iter().all(|row| row.written_columns().len() <= rows.len())
}

fn is_double_spaced(rows: &[Row]) -> bool {
    matches!(rows, [.., above, last] if !last.is_directly_under(above))
}

/// Whether a drawing has a bar down its left edge, and one down its right edge.
#[derive(Clone, Copy)]
struct Border {
    has_left: bool,
    has_right: bool,
}

impl Border {
    /// The border of `drawing`, if it has a bar between each two cells.
    fn of_fully_ruled(drawing: &[Strip]) -> Option<Self> {
        let texts = || drawing.iter().take(MAX_SIDE).map(|strip| strip.text);
        let border = Self {
            has_left: texts().all(|text| text.trim_start().starts_with(is_bar)),
            has_right: texts().all(|text| text.trim_end().ends_with(is_bar)),
        };
        let is_fully_ruled = |text: &str| text.contains(is_bar) && has_a_cell_per_field(&border.fields(text));
        texts().all(is_fully_ruled).then_some(border)
    }

    /// The texts between the bars of `row`.
    fn fields(self, row: &str) -> Vec<&str> {
        let mut inside = row;
        if self.has_left {
            inside = inside.trim_start().get(1..).unwrap_or_default();
        }
        if self.has_right {
            inside = inside.trim_end().strip_suffix(is_bar).unwrap_or(inside);
        }
        // `||` is one heavy bar in a table that pads its cells, and a blank cell in a table that does not.
        let is_padded = row.trim().contains(' ');
        let last = inside.matches(is_bar).count();
        let is_at_open_edge = |index| (index == 0 && !self.has_left) || (index == last && !self.has_right);
        let is_inside_heavy_bar =
            |index, field: &str| is_padded && field.is_empty() && !is_at_open_edge(index);
        let fields = inside.split(is_bar).enumerate();
        fields.filter(|&(index, field)| !is_inside_heavy_bar(index, field)).map(|(_, field)| field).collect()
    }
}

fn split_at_bars(drawing: &[Strip], border: Border) -> Result<Vec<Row>> {
    let split = |strip| Row::of(strip, &border.fields(strip.text));
    let mut rows = drawing.iter().map(split).collect::<Result<Vec<_>>>()?;
    let width = rows.first().map_or(0, Row::width);
    // A band is the rows between one rule and the next.
    let band_heights: Vec<_> =
        rows.chunk_by(|above, below| below.is_directly_under(above)).map(<[Row]>::len).collect();
    let is_tall_cell = |&height: &usize| height > 1 && height == band_heights[0] && height < width;
    if band_heights.len() == width && band_heights.iter().all(is_tall_cell) {
        let cause =
            "pencil marks: each cell takes several lines, and a lone candidate looks like a placed value";
        return Err(drawing[0].start().error(cause));
    }
    // A Markdown table must have a header, which is left blank above a board.
    let has_blank_header = matches!(band_heights[..], [1, _]) && rows.len() > width && rows[0].is_blank();
    if has_blank_header {
        rows.remove(0);
    }
    Ok(rows)
}
