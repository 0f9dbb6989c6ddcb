//! Nested lists as JSON, Python, numpy and C print them.
//!
//! One scanner reads them all: it streams, and it keeps each cell's place for errors, which a JSON
//! parser would not. Objects go to `object`.

use std::{collections::VecDeque, io::Read};

use super::{
    Found, ReadError, ReadOptions,
    cells::{self, Cell, Mark},
    classify::Kind,
    error::Spot,
    lines::{Line, Lines},
    object, one_line, read_single,
};
use crate::{
    limits::{MAX_NESTING_DEPTH, MAX_SIDE, MIN_SIDE},
    sudoku::Shape,
};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

fn ends_word(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';') || OPENERS.contains(&c) || CLOSERS.contains(&c)
}

/// Where an array starts in `line`. Brackets in prose, as in `int grid[9][9]`, start none.
pub(super) fn find_start(line: &Line, next: Option<&Line>) -> Option<usize> {
    let first_board = one_line::fields(&line.text).find(|field| one_line::is_board(field));
    let text = &line.text[..first_board.map_or(line.text.len(), |field| line.index_of(field))];
    text.match_indices(OPENERS).take(MAX_NESTING_DEPTH).map(|(at, _)| at).find(|&at| {
        let inside = line.text[at..].trim_start_matches(|c| c == ' ' || c == '\t' || OPENERS.contains(&c));
        if inside.is_empty() {
            let opens = |c: char| OPENERS.contains(&c) || c == '"' || c == '\'' || c.is_ascii_digit();
            return next.is_some_and(|next| next.text.trim_start().starts_with(opens));
        }
        let list = inside.split(CLOSERS).next().unwrap_or_default();
        let items = list.split(ends_word).filter(|item| !item.is_empty()).take(MIN_SIDE);
        let goes_on = list == inside && list.trim_end().ends_with(',');
        inside.starts_with("np.")
            || inside.starts_with(['"', '\''])
                && (inside.contains(',') || inside.contains("\":") || first_board.is_some())
            || items.filter(|item| Mark::of_word(item).is_some()).count()
                >= if goes_on { 1 } else { MIN_SIDE }
    })
}

#[derive(Default)]
struct List {
    closer: Option<char>,
    cells: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
    /// Its rows of 16 cells have turned out to be 4x4 boards.
    holds_small_boards: bool,
    after_comma: bool,
}

pub(super) struct Array {
    /// The first list has no brackets: it gathers rows printed a list a line.
    open: Vec<List>,
    start: Spot,
    /// How far the next line has been scanned.
    at: usize,
    ready: VecDeque<Found>,
}

impl Array {
    pub fn new(start: Spot) -> Self {
        Self { open: vec![List::default()], start, at: start.column - 1, ready: VecDeque::new() }
    }

    /// The next board, or none once the array has ended.
    pub fn next<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        options: &ReadOptions,
    ) -> Result<Option<Found>, ReadError> {
        while self.ready.is_empty() && !self.open.is_empty() {
            self.step(lines, options)?;
        }
        Ok(self.ready.pop_front())
    }

    fn step<R: Read>(&mut self, lines: &mut Lines<R>, options: &ReadOptions) -> Result<(), ReadError> {
        let outside = self.open.len() == 1;
        let Some(line) = lines.peek(0)? else {
            return match outside {
                true => self.close(options),
                false => Err(self.start.error("this bracket is never closed; is the text cut off?")),
            };
        };
        let rest = line.text[self.at.min(line.text.len())..].trim_start();
        let (at, spot) = (line.index_of(rest), line.spot_of(rest));
        self.at = at + 1;
        match rest.chars().next() {
            None | Some('#' | '/') if rest.is_empty() || super::classify::kind(rest) == Kind::Comment => {
                lines.advance(1);
                self.at = 0;
            }
            Some(',' | ';') if outside => {}
            Some('{') if object::starts_at(lines, at)? => {
                self.at = object::read(lines, at, options, &mut self.ready)?;
                self.open.iter_mut().for_each(|list| list.after_comma = false);
            }
            Some(opener @ ('[' | '(' | '{'))
                if !outside || spot == self.start || self.continues(lines, at)? =>
            {
                if self.open.len() > MAX_NESTING_DEPTH {
                    return Err(spot.error(format!("lists are nested past the limit of {MAX_NESTING_DEPTH}")));
                }
                let closer = OPENERS.iter().position(|&c| c == opener).map(|index| CLOSERS[index]);
                self.open.push(List { closer, ..List::default() });
            }
            _ if outside => {
                lines.peek_mut(0).into_iter().for_each(|line| line.blank_until(at));
                self.close(options)?;
            }
            _ => self.read_item(&lines.ahead()[0], at, options)?,
        }
        Ok(())
    }

    /// Whether another array starts here, after one has closed.
    fn continues<R: Read>(&self, lines: &mut Lines<R>, at: usize) -> Result<bool, ReadError> {
        lines.peek(1)?;
        let (line, next) = (&lines.ahead()[0], lines.ahead().get(1));
        Ok(!line.text[..at].trim().is_empty() || find_start(line, next) == Some(at))
    }

    fn read_item(&mut self, line: &Line, at: usize, options: &ReadOptions) -> Result<(), ReadError> {
        let (rest, spot) = (&line.text[at..], line.spot(at));
        let Some((list, first)) = self.open.last_mut().zip(rest.chars().next()) else { return Ok(()) };
        let after_comma = std::mem::replace(&mut list.after_comma, first == ',');
        match first {
            ',' if after_comma => Err(spot.error("nothing between two commas")),
            ',' | ';' => Ok(()),
            _ if Some(first) == list.closer => self.close(options),
            ']' | ')' | '}' => Err(spot.error(format!("`{first}` does not match the open bracket"))),
            '"' | '\'' => {
                let length = rest[1..].find(first).ok_or_else(|| spot.error("this quote is never closed"))?;
                self.at = at + length + 2;
                self.read_word(line, &rest[1..=length], options)
            }
            _ => {
                let word = rest.split(ends_word).next().unwrap_or_default();
                self.at = at + word.len().max(1);
                // numpy 2 prints a number in a list as `np.int64(5)`.
                let typed = rest[word.len()..]
                    .strip_prefix('(')
                    .filter(|_| word.starts_with("np.") && !word.ends_with("array"));
                if let Some((number, _)) = typed.and_then(|inside| inside.split_once(')')) {
                    self.at = line.index_of(number) + number.len() + 1;
                    return self.read_word(line, number, options);
                }
                let is_code = word.starts_with("dtype=")
                    || (rest[word.len()..].starts_with('(') && word.ends_with("array"));
                if is_code { Ok(()) } else { self.read_word(line, word, options) }
            }
        }
    }

    /// A cell, a row in one word, or a whole board in a string.
    fn read_word(&mut self, line: &Line, word: &str, options: &ReadOptions) -> Result<(), ReadError> {
        let spot = line.spot_of(word);
        let is_row =
            word.len() >= MIN_SIDE && !word.contains('+') && !word.ends_with(".0") || word.len() == 9;
        if cells::is_empty_word(word) || word.len() < MIN_SIDE || (!is_row && Mark::of_word(word).is_some()) {
            let cell = Cell::of_word(line, word)?;
            self.open.last_mut().into_iter().for_each(|list| list.cells.push(cell));
            return self.refuse_overlong(spot);
        }
        if word.contains("\\n") || (word.len() > MAX_SIDE && word.contains([' ', ','])) {
            let text: String = serde_json::from_str(&format!("\"{word}\""))
                .map_err(|error| spot.error(error.to_string()))?;
            let found = read_single(text.as_bytes(), &options.within_column().nested(spot)?);
            self.ready.push_back(Found { spot, ..found.map_err(|error| spot.error(error.cause()))? });
        } else if word.len() > MAX_SIDE || word.contains('+') {
            self.ready.push_back(one_line::read_field(line, word, options)?);
        } else {
            let row = word.split(' ').flat_map(|run| Cell::of_run(line, run)).collect::<Result<_, _>>()?;
            self.add_row(row, options)?;
        }
        Ok(())
    }

    fn refuse_overlong(&self, spot: Spot) -> Result<(), ReadError> {
        match self.open.last() {
            Some(list) if list.cells.len() > MAX_SIDE * MAX_SIDE => {
                Err(spot.error("more cells than any board has"))
            }
            _ => Ok(()),
        }
    }

    fn close(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        let Some(mut list) = self.open.pop() else { return Ok(()) };
        self.open.last_mut().into_iter().for_each(|parent| parent.after_comma = false);
        match (list.cells.first(), list.rows.first()) {
            (Some(cell), Some(_)) => Err(cell.spot.error("a cell outside the rows")),
            (Some(_), None) if list.cells.len() > MAX_SIDE => {
                self.ready.push_back(cells::build(&list.cells, None, options)?);
                Ok(())
            }
            (Some(_), None) => self.add_row(list.cells, options),
            (None, _) => flush_rows(&mut list, options, &mut self.ready),
        }
    }

    fn add_row(&mut self, row: Vec<Cell>, options: &ReadOptions) -> Result<(), ReadError> {
        let (Some(list), Some(first)) = (self.open.last_mut(), row.first()) else { return Ok(()) };
        let width = list.rows.first().map_or(row.len(), Vec::len);
        if row.len() != width {
            return Err(first
                .spot
                .error(format!("this row has {} cells, and the one before has {width}", row.len())));
        }
        list.rows.push(row);
        let bare_and_whole = list.closer.is_none() && list.rows.len() == width && width != 16;
        if list.holds_small_boards || list.rows.len() > MAX_SIDE || bare_and_whole {
            flush_rows(list, options, &mut self.ready)?;
        }
        Ok(())
    }
}

fn flush_rows(list: &mut List, options: &ReadOptions, ready: &mut VecDeque<Found>) -> Result<(), ReadError> {
    let rows = std::mem::take(&mut list.rows);
    let Some((width, spot)) = rows.first().and_then(|row| Some((row.len(), row.first()?.spot))) else {
        return Ok(());
    };
    let small = width == 16
        && match options.stated_side() {
            Some(side) => side == 4,
            None => list.holds_small_boards || rows.iter().all(|row| cells::fits_four(row)),
        };
    if small && rows.len() == 16 && options.stated_side().is_none() {
        return Err(cells::four_or_sixteen(spot));
    }
    if small {
        list.holds_small_boards = true;
        for row in &rows {
            ready.push_back(cells::build(row, None, options)?);
        }
        return Ok(());
    }
    if rows.len() != width {
        return Err(spot.error(format!("{} rows of {width} cells are not a square board", rows.len())));
    }
    Shape::for_side(width).map_err(|error| spot.error(error.to_string()))?;
    ready.push_back(cells::build(&rows.concat(), None, options)?);
    Ok(())
}
