//! Lines that are no part of a board, and the checks that keep a damaged board from passing as one.

use super::{
    ReadError, ReadOptions,
    cells::{self, Mark},
    classify::{self, Kind, before_comment, is_cell_like, words},
    error::Spot,
    escape, grid,
    lines::Line,
    one_line,
};
use crate::limits::{MAX_SIDE, MIN_SIDE};

const HEADINGS: [&str; 6] = ["grid", "puzzle", "sudoku", "board", "case", "problem"];
/// So many cells in a row are not prose.
const CELLS_IN_PROSE: usize = 8;

/// Remembers the lines that promise a board, until it comes.
#[derive(Default)]
pub(super) struct Titles {
    /// `Grid 07` or the like.
    heading: Option<(Spot, String)>,
    /// A count or a size, unless it is what is left of a row.
    number: Option<Spot>,
}

impl Titles {
    pub fn board_came(&mut self) {
        (self.heading, self.number) = (None, None);
    }

    /// Passes over a line that holds no board, unless it nearly does.
    pub fn pass(&mut self, line: &Line, options: &ReadOptions) -> Result<(), ReadError> {
        let text = before_comment(&line.text);
        if let Some(at) = line.original().chars().position(|c| c == '\0' || c == '\u{fffd}') {
            return Err(line.spot(at).error("these bytes are not text"));
        }
        if grid::is_column_labels(text) && words(text).count() > MAX_SIDE {
            return Ok(());
        }
        refuse_near_board(line, text, options)?;
        if let Some(word) = heading_word(text) {
            let word = word.to_ascii_lowercase();
            match self.heading.take() {
                Some((spot, earlier)) if earlier.to_ascii_lowercase().starts_with(&word) => {
                    return Err(no_grid(spot, &earlier));
                }
                _ => self.heading = Some((line.start(), text.trim().to_owned())),
            }
        } else if text.bytes().all(|byte| byte.is_ascii_digit() || b" \t,;._".contains(&byte))
            && words(text).all(|word| word.len() < MIN_SIDE)
        {
            self.number.get_or_insert(line.start());
        } else if let Some(spot) = self.number.filter(|spot| spot.line > 2) {
            return Err(stray_cells(spot));
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        match (self.number.take(), self.heading.take()) {
            (Some(spot), _) => Err(stray_cells(spot)),
            (_, Some((spot, heading))) => Err(no_grid(spot, &heading)),
            _ => Ok(()),
        }
    }
}

fn stray_cells(spot: Spot) -> ReadError {
    spot.error("too few cells for a row, and no board follows; is the text cut off?")
}

fn no_grid(spot: Spot, heading: &str) -> ReadError {
    spot.error(format!("the header `{}` has no grid after it; is the text cut off?", escape(heading)))
}

fn heading_word(text: &str) -> Option<&str> {
    let mut parts = text.split(|c| classify::is_separator(c) || c == '#').filter(|part| !part.is_empty());
    let (word, number) = (parts.next()?, parts.next()?);
    let known = HEADINGS.iter().any(|heading| word.eq_ignore_ascii_case(heading));
    (known && number.parse::<u32>().is_ok() && parts.next().is_none()).then_some(word)
}

/// Directly under a one-line board, a label with a scrap of a board or an empty field is no title.
pub(super) fn refuse_broken_record(line: &Line, options: &ReadOptions) -> Result<(), ReadError> {
    match one_line::fields(&line.text).find(|field| one_line::is_near_board(field)) {
        Some(scrap) => one_line::read_field(line, scrap, options).map(drop),
        None if line.text.ends_with([',', ';', '\t']) => Err(line.start().error("the record has no board")),
        None => Ok(()),
    }
}

fn refuse_near_board(line: &Line, text: &str, options: &ReadOptions) -> Result<(), ReadError> {
    if let Some(field) = one_line::fields(text).next().filter(|field| one_line::is_near_board(field)) {
        one_line::read_field(line, field, options)?;
    }
    let all: Vec<_> = one_line::fields(text).collect();
    let is_cells =
        |word: &&str| is_cell_like(word) && word.bytes().any(|byte| byte.is_ascii_digit() || byte == b'.');
    let Some(run) = all.split(|word| !is_cells(word)).find(|run| run.len() >= CELLS_IN_PROSE) else {
        return Ok(());
    };
    Err(not_a_board(line, run, options))
}

/// Says why `words`, too many for a row, are not a board.
pub(super) fn not_a_board(line: &Line, words: &[&str], options: &ReadOptions) -> ReadError {
    let spot = words.first().map_or(line.start(), |word| line.spot_of(word));
    let characters: usize = words.iter().map(|word| word.len()).sum();
    let is_cell = |word: &&str| word.len() <= 2 && Mark::of_word(word).is_some();
    match words.iter().find(|word| !is_cell(word)) {
        _ if characters != words.len() && crate::sudoku::Shape::for_cell_count(characters).is_some() => spot.error(format!(
            "{characters} digits in groups that are not the rows, so the order of the cells (by rows or by boxes) is unknown"
        )),
        Some(word) if words.len() > MAX_SIDE => line.spot_of(word).error(format!("`{}` is not a cell", line.quote(word))),
        Some(_) => cells::wrong_count(spot, characters, options),
        None if words.len() > MAX_SIDE => cells::wrong_count(spot, words.len(), options),
        None => spot.error("these cells share their line with other text"),
    }
}

/// Where the cells start in a line such as `Answer: 4 7 8 1`.
pub(super) fn row_after_label(line: &Line) -> Option<usize> {
    let start = line.text.find([':', '='])? + 1;
    let (label, rest) = line.text.split_at(start);
    let is_row_label = label.trim_start().to_ascii_lowercase().starts_with("row");
    let spaced =
        words(rest).count() >= MIN_SIDE && words(rest).all(|word| word.len() <= 2) && !rest.contains(':');
    let is_cells = classify::kind(rest) == Kind::Row || words(rest).count() > MAX_SIDE;
    (is_cells && (spaced || is_row_label)).then_some(start)
}

/// Whether `line`, before any board, is a count of the boards and not the first row of one.
pub(super) fn is_count(line: &Line, next: Option<&Line>) -> bool {
    let count = line.text.trim();
    let width = |line: &Line| words(&line.text).map(str::len).sum::<usize>();
    count.len() < 8
        && !count.starts_with('0')
        && count.bytes().all(|byte| byte.is_ascii_digit())
        && next.is_some_and(|next| next.kind != Kind::Row || width(next) > count.len() + 2)
}
