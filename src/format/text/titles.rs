//! Skips the lines that are not part of a board, and checks that a board follows where they promise one.

use std::collections::BTreeSet;

use super::{
    Line, LineKind, damage,
    fold::{FOREIGN, fold},
    labels,
    words::{DELIMITERS, before_comment, is_separator, word_characters, words},
};
use crate::{
    format::{ReadError, ReadOptions, Result, Spot, escape},
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::Shape,
};

const HEADING_WORDS: [&str; 6] = ["grid", "puzzle", "sudoku", "board", "case", "problem"];
/// A text may open with this many lines of counts and sizes, and a title may still follow them.
const MAX_OPENING_NUMBER_LINES: usize = 2;
const MAX_DIGITS_IN_COUNT: usize = 7;

/// Remembers the lines that promise a board, until it comes.
#[derive(Default)]
pub(crate) struct Titles {
    heading: Option<Heading>,
    /// The first line of short numbers. If a board follows, the line is a count or a size. If not, it is a row cut short.
    numbers: Option<Spot>,
    /// The characters of the latest titles of equal length, which may be the rows of a board in another script.
    possible_rows: Vec<Vec<char>>,
}

/// A line such as `Grid 07`.
struct Heading {
    spot: Spot,
    text: String,
}

impl Titles {
    pub fn board_came(&mut self) {
        *self = Self::default();
    }

    /// Accepts `line` as a title, unless it is nearly a board or shows that a board is missing.
    pub fn accept(&mut self, line: &Line, options: &ReadOptions) -> Result<()> {
        if let Some(index) = line.original().chars().position(|c| c == '\0') {
            return Err(line.spot(index).error("these bytes are not text"));
        }
        let text = before_comment(&line.text);
        if labels::is_header_of_cell_columns(text) {
            return Ok(());
        }
        damage::refuse_near_board(line, options)?;
        self.refuse_other_script(line)?;
        if let Some(word) = heading_word(text) {
            // `Grid 01` may follow `Problem 96`, but it may not follow another `Grid` with no board.
            if let Some(earlier) = &self.heading
                && earlier.text.to_ascii_lowercase().starts_with(word)
            {
                return Err(no_grid(earlier));
            }
            self.heading = Some(Heading { spot: line.start(), text: text.trim().to_owned() });
        } else if is_short_numbers(text) {
            self.numbers.get_or_insert(line.start());
        } else if let Some(spot) = self.numbers
            && spot.line > MAX_OPENING_NUMBER_LINES
        {
            return Err(stray_cells(spot));
        }
        Ok(())
    }

    fn refuse_other_script(&mut self, line: &Line) -> Result<()> {
        let words = || line.original().split(|c| is_separator(fold(c))).map(str::chars);
        // A table's blank fields are cells too.
        let fields =
            line.original().split(DELIMITERS).map(|field| field.trim().chars().next().unwrap_or('.'));
        let is_table = line.text.matches(DELIMITERS).count() >= MIN_SIDE - 1;
        let limit = MAX_SIDE * MAX_SIDE + 1;
        let row: Vec<char> =
            if is_table { fields.take(limit).collect() } else { words().flatten().take(limit).collect() };
        self.possible_rows.retain(|earlier| earlier.len() == row.len() && row.len() <= MAX_SIDE);
        self.possible_rows.drain(..self.possible_rows.len().saturating_sub(row.len().saturating_sub(1)));
        self.possible_rows.push(row);
        let mut candidates =
            words().map(|word| word.take(limit).collect()).chain([self.possible_rows.concat()]);
        if candidates.any(|cells| is_board_in_other_script(&cells)) {
            return Err(line.start().error("this looks like a board in other symbols than 0-9 and A-Z"));
        }
        Ok(())
    }

    /// Checks, at the end of the text, that no promised board is still missing.
    pub fn finish(&self) -> Result<()> {
        self.numbers.map(stray_cells).or_else(|| self.heading.as_ref().map(no_grid)).map_or(Ok(()), Err)
    }
}

/// Unlike prose, a board has about as many different characters as it has values.
fn is_board_in_other_script(cells: &[char]) -> bool {
    let Some(side) = Shape::for_cell_count(cells.len()).map(Shape::side) else { return false };
    let foreign_count = cells.iter().filter(|&&c| fold(c) == char::from(FOREIGN)).count();
    foreign_count >= side && (side / 2 + 1..=side + 1).contains(&BTreeSet::from_iter(cells).len())
}

fn stray_cells(spot: Spot) -> ReadError {
    spot.error("too few cells for a row, and no board follows; is the text cut off?")
}

fn no_grid(heading: &Heading) -> ReadError {
    let text = escape(&heading.text);
    heading.spot.error(format!("the header `{text}` has no grid after it; is the text cut off?"))
}

/// If `text` is one of the [`HEADING_WORDS`] and a number, that word in lower case.
fn heading_word(text: &str) -> Option<&'static str> {
    let mut parts = text.split(|c| is_separator(c) || c == '#').filter(|part| !part.is_empty());
    let word = parts.next()?;
    let number = parts.next()?;
    if number.parse::<u32>().is_err() || parts.next().is_some() {
        return None;
    }
    HEADING_WORDS.into_iter().find(|known| word.eq_ignore_ascii_case(known))
}

fn is_short_numbers(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b" \t,;._".contains(&byte))
        && words(text).all(|word| word.len() < MIN_SIDE)
}

/// Whether `line`, which stands before any board, is a count of the boards and not the first row of one.
pub(crate) fn is_count(line: &Line, next: Option<&Line>) -> bool {
    let Some(next) = next else { return false };
    let count = line.text.trim();
    let is_number = count.len() <= MAX_DIGITS_IN_COUNT
        && !count.starts_with('0')
        && count.bytes().all(|byte| byte.is_ascii_digit());
    // A first row that has lost a cell or two must still be reported as a row.
    let next_is_similar_row = next.kind == LineKind::Row && word_characters(&next.text) <= count.len() + 2;
    is_number && !next_is_similar_row
}
