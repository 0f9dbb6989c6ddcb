//! Grids with a delimiter after every cell, so that a cell may be blank: CSV, spreadsheet pastes,
//! Markdown tables and fully ruled drawings.

use super::{Gap, Row, Strip, frame, marked};
use crate::{
    format::{
        ReadError, ReadOptions, Setting,
        cells::{Cell, Mark, marks_empties},
        classify::{Kind, is_bar, words},
    },
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::Shape,
};

/// The rows of the first board, or none if the strips are no table.
pub(super) fn split(strips: &[Strip], options: &ReadOptions) -> Result<Option<Vec<Row>>, ReadError> {
    let Some((_, first)) = frame(strips).next() else { return Ok(None) };
    let is_cell_by_cell = |fields: Vec<&str>| {
        let filled: Vec<_> = fields.iter().flat_map(|field| words(field)).collect();
        let is_groups = filled.len() == fields.len() && marked::is_compact(&filled);
        fields.len() >= MIN_SIDE && fields.iter().all(|field| words(field).count() <= 1) && !is_groups
    };
    let has_one_word_among_gaps = first.text.trim().contains([' ', '|']) && words(first.text).count() < 2;
    // A run of digits may be a whole row, but `None` or `5.0e+00` is one cell.
    let is_one_cell = |word: &str| {
        word.len() < MIN_SIDE || (Mark::of_word(word).is_some() && !word.bytes().all(|b| b.is_ascii_digit()))
    };
    let may_be_delimited = !has_one_word_among_gaps && words(first.text).all(is_one_cell);
    let delimiter = ['\t', ';', ',']
        .into_iter()
        .find(|&delimiter| may_be_delimited && is_cell_by_cell(first.text.split(delimiter).collect()));
    let sides = Sides::of(strips);
    let is_ruled = |strip: &Strip| strip.text.contains(is_bar) && is_cell_by_cell(sides.fields(strip.text));
    let rows = match delimiter {
        Some(delimiter) => delimited(strips, delimiter)?,
        None if frame(strips).take(MAX_SIDE).all(|(_, strip)| is_ruled(strip)) => ruled(strips, sides)?,
        None => return Ok(None),
    };
    let first_board = rows
        .iter()
        .filter(|row| !is_blank(row))
        .take(rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(9));
    match marks_empties(first_board.flat_map(|row| &row.cells)) {
        true => written_cells(rows).map(Some),
        false => place(strips, rows, options).map(Some),
    }
}

fn row_of(index: usize, strip: &Strip, fields: &[&str]) -> Result<Row, ReadError> {
    let line = strip.line;
    let cells = fields.iter().map(|field| Cell::of_word(line, field)).collect::<Result<_, _>>()?;
    let between =
        |pair: &[&str]| Gap::of(&line.text[line.index_of(pair[0]) + pair[0].len()..line.index_of(pair[1])]);
    Ok(Row { index, cells, gaps: fields.windows(2).map(between).collect() })
}

/// A quoted cell cannot hold the delimiter, so splitting at it keeps each cell's place and loses nothing.
fn delimited(strips: &[Strip], delimiter: char) -> Result<Vec<Row>, ReadError> {
    let mut rows = Vec::new();
    let mut filled = 0;
    for (index, strip) in strips.iter().enumerate() {
        let fields: Vec<_> = strip.text.split(delimiter).collect();
        if fields.len() >= MIN_SIDE && strip.kind != Kind::Rule && filled <= MAX_SIDE {
            filled += usize::from(strip.kind == Kind::Row);
            match row_of(index, strip, &fields) {
                Ok(row) => rows.push(row),
                // The fault of a later board is reported when its turn comes.
                Err(_) if rows.len() >= fields.len() => break,
                Err(error) => return Err(error),
            }
        } else if filled == 0 {
            rows.clear();
        } else if strip.kind == Kind::Row || (could_be_whole(&rows) && !is_double_spaced(&rows)) {
            break;
        }
    }
    Ok(rows)
}

fn could_be_whole(rows: &[Row]) -> bool {
    rows.len() >= MIN_SIDE && rows.iter().all(|row| written(row).len() <= rows.len())
}

fn is_double_spaced(rows: &[Row]) -> bool {
    matches!(rows, [.., a, b] if b.index > a.index + 1)
}

/// Whether a drawing has a bar at its left and at its right.
#[derive(Clone, Copy)]
struct Sides {
    left: bool,
    right: bool,
}

impl Sides {
    fn of(strips: &[Strip]) -> Self {
        let all =
            |test: fn(&str) -> bool| frame(strips).take(MAX_SIDE).all(|(_, strip)| test(strip.text.trim()));
        Self { left: all(|text| text.starts_with(is_bar)), right: all(|text| text.ends_with(is_bar)) }
    }

    /// The text between bars. A doubled bar is one heavy bar, unless the table is not padded at all.
    fn fields(self, text: &str) -> Vec<&str> {
        let padded = text.trim().contains(' ');
        let text = if self.left { text.trim_start().get(1..).unwrap_or_default() } else { text };
        let text = if self.right { text.trim_end().strip_suffix(is_bar).unwrap_or(text) } else { text };
        let count = text.split(is_bar).count();
        let is_edge = |nth: usize| (nth == 0 && !self.left) || (nth + 1 == count && !self.right);
        let fields = text.split(is_bar).enumerate();
        fields
            .filter(|&(nth, field)| !(padded && field.is_empty()) || is_edge(nth))
            .map(|(_, field)| field)
            .collect()
    }
}

fn ruled(strips: &[Strip], sides: Sides) -> Result<Vec<Row>, ReadError> {
    let rows = frame(strips).map(|(index, strip)| row_of(index, strip, &sides.fields(strip.text)));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    let width = rows.first().map_or(0, |row| row.cells.len());
    let bands: Vec<_> = rows.chunk_by(|a, b| b.index == a.index + 1).map(<[Row]>::len).collect();
    if bands.len() == width && bands.iter().all(|&lines| lines > 1 && lines == bands[0] && lines < width) {
        let cause =
            "pencil marks: each cell takes several lines, and a lone candidate looks like a placed value";
        return Err(strips[rows[0].index].line.start().error(cause));
    }
    // Markdown needs a header, which is left blank above a board.
    if bands.first() == Some(&1) && bands.len() == 2 && rows.len() > width && is_blank(&rows[0]) {
        rows.remove(0);
    }
    Ok(rows)
}

fn is_blank(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.mark == Mark::Blank)
}

/// The columns from the first written cell of `row` to its last.
fn written(row: &Row) -> std::ops::Range<usize> {
    let is_written = |cell: &Cell| cell.mark != Mark::Blank;
    row.cells.iter().position(is_written).unwrap_or(0)
        ..row.cells.iter().rposition(is_written).map_or(0, |last| last + 1)
}

fn cut(row: &Row, columns: std::ops::Range<usize>) -> Row {
    let gaps = row.gaps.iter().skip(columns.start).take(columns.len().saturating_sub(1)).copied().collect();
    Row { index: row.index, cells: row.cells[columns].to_vec(), gaps }
}

/// Where empty cells are marked, blank ones are only margins.
fn written_cells(rows: Vec<Row>) -> Result<Vec<Row>, ReadError> {
    let mut rows: Vec<_> =
        rows.iter().filter(|row| !is_blank(row)).map(|row| cut(row, written(row))).collect();
    rows.truncate(rows.iter().take(3).map(|row| row.cells.len()).max().unwrap_or(0));
    match rows.iter().flat_map(|row| &row.cells).find(|cell| cell.mark == Mark::Blank) {
        Some(blank) => {
            Err(blank.spot.error("this cell is blank, where other empty cells are marked; is it missing?"))
        }
        None => Ok(rows),
    }
}

/// Where empty cells are blank, finds the one square that holds the written ones.
fn place(strips: &[Strip], mut rows: Vec<Row>, options: &ReadOptions) -> Result<Vec<Row>, ReadError> {
    let leading = rows.iter().take_while(|row| is_blank(row)).count();
    let Some(width) = rows.get(leading).map(|row| row.cells.len()) else { return Ok(rows) };
    let mut squares = Vec::new();
    let sides = (MIN_SIDE..=width).filter(|&side| {
        Shape::for_side(side).is_ok() && options.stated_side().is_none_or(|stated| stated == side)
    });
    for (side, top) in sides.flat_map(|side| (0..=leading).map(move |top| (side, top))) {
        let Some(band) = rows.get(top..top + side).filter(|_| top + side > leading) else { continue };
        let follows_a_gap = |next: &Row| next.index > band[side - 1].index + 1;
        let ends =
            rows.get(top + side).is_none_or(|next| is_blank(next) || (side == width && follows_a_gap(next)));
        let is_too_large =
            |cell: &Cell| matches!(cell.mark, Mark::Number(n) if side < width && n as usize > side);
        let fits = !band.iter().flat_map(|row| &row.cells).any(is_too_large);
        for left in (0..=width - side).filter(|_| ends && fits) {
            let is_within = |row: &Row| written(row).start >= left && written(row).end <= left + side;
            let is_as_wide = |row: &Row| row.cells.len().abs_diff(width) <= usize::from(side < width);
            let holds = |row: &Row| {
                row.cells.len() >= left + side && (is_blank(row) || (is_within(row) && is_as_wide(row)))
            };
            if band.iter().all(holds) {
                squares.push(band.iter().map(|row| cut(row, left..left + side)).collect::<Vec<_>>());
            }
        }
    }
    // A margin is likelier than a board of odd size, and a sparse board than a wide margin.
    let rank = |square: &Vec<Row>| match square.len() {
        9 => 2,
        side => usize::from(side == width),
    };
    let best = squares.iter().map(rank).max();
    let is_full =
        |square: &Vec<Row>| square.iter().flat_map(|row| &row.cells).all(|cell| cell.mark != Mark::Blank);
    squares.retain(|square| Some(rank(square)) == best || is_full(square));
    squares.retain(|square| square.len() + 3 >= width || is_full(square) || square.len() >= 9);
    match squares.len() {
        0 => {
            rows.truncate(width);
            Ok(rows)
        }
        1 => Ok(squares.remove(0)),
        _ => {
            let cause = "ambiguous: blank rows or columns at the edge could be a margin or part of the board; write empty cells as `.` or 0";
            let error = strips[rows[leading].index].line.start().error(cause);
            Err(if squares[0].len() == squares[1].len() { error } else { error.settled_by(Setting::Side) })
        }
    }
}
