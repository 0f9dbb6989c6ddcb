//! Nested lists as JSON, Python, numpy and C print them.
//!
//! One scanner reads them all. Unlike a JSON parser, it streams, and it keeps each cell's place for errors.
//! It hands the cells to `lists`, and leaves objects to the `object` layout.

mod lists;
mod syntax;

use self::{
    lists::Lists,
    syntax::{CLOSERS, OPENERS, QUOTES, closer_of, ends_word, find_start},
};
use super::{
    BoardStream, NestedReader,
    object::{self, Objects},
};
use crate::{
    format::{
        error::{ReadError, Spot},
        options::ReadOptions,
        text::{
            board::Found,
            cells::Cell,
            fields::read_field,
            line::Line,
            line_kind::LineKind,
            lines::Lines,
            marks::{Mark, is_empty_word},
        },
    },
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::Board,
};

pub(crate) struct Array {
    /// The spot of the first bracket.
    start: Spot,
    /// The index in the next line up to which it has been scanned.
    position: usize,
    is_after_comma: bool,
    lists: Lists,
    pub objects: Objects,
    nested: NestedReader,
}

impl BoardStream for Array {
    fn next_board(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Found>, ReadError> {
        while self.lists.boards.is_empty() && !self.lists.have_ended() {
            self.scan_token(lines, options)?;
        }
        Ok(self.lists.boards.pop_front())
    }

    fn objects(&self) -> Option<&Objects> {
        Some(&self.objects)
    }

    fn read_plain(&mut self, line: &str) -> Option<Board> {
        self.objects.read_plain(line).filter(|_| self.lists.boards.is_empty() && !self.lists.have_ended())
    }
}

impl Array {
    pub fn new(start: Spot, nested: NestedReader) -> Self {
        Self {
            start,
            position: start.column - 1,
            is_after_comma: false,
            lists: Lists::new(),
            objects: Objects::default(),
            nested,
        }
    }

    /// Opens the array that starts in the line at `offset`, if one does.
    pub fn open(lines: &mut Lines, offset: usize, nested: NestedReader) -> Result<Option<Self>, ReadError> {
        if !lines.ahead()[offset].text.contains(OPENERS) {
            return Ok(None);
        }
        lines.peek(offset + 1)?;
        let line = &lines.ahead()[offset];
        let start = find_start(line, lines.ahead().get(offset + 1));
        Ok(start.map(|index| Self::new(line.spot(index), nested)))
    }

    fn scan_token(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<(), ReadError> {
        let is_inside_brackets = self.lists.expected_closer().is_some();
        let Some(line) = lines.peek(0)? else {
            if is_inside_brackets {
                return Err(self.start.error("this bracket is never closed; is the text cut off?"));
            }
            return self.lists.close(options);
        };
        let rest = line.text[self.position.min(line.text.len())..].trim_start();
        let Some(first) = rest.chars().next().filter(|_| !is_comment(rest)) else {
            lines.advance(1);
            self.position = 0;
            return Ok(());
        };
        let index = line.index_of(rest);
        let spot = line.spot(index);
        self.position = index + 1;
        let was_after_comma = self.is_after_comma;
        self.is_after_comma = first == ',';

        if first == '{' && object::starts_at(lines, index)? {
            self.position = self.objects.read(lines, index, options, self.nested, &mut self.lists.boards)?;
            // The shortcut applies only at the start of a line.
            if matches!(&lines.ahead()[0].text[self.position..], "" | ",") {
                lines.advance(1);
                self.position = 0;
            }
            return Ok(());
        }
        if let Some(closer) = closer_of(first)
            && (is_inside_brackets || spot == self.start || starts_another_array(lines, index)?)
        {
            return self.lists.open(closer, spot);
        }
        match first {
            ',' if was_after_comma && is_inside_brackets => Err(spot.error("nothing between two commas")),
            ',' | ';' => Ok(()),
            _ if !is_inside_brackets => {
                // The arrays have ended. The rest of the line is left for the reader to choose a layout for.
                lines.ahead_mut()[0].blank_until(index);
                self.lists.close(options)
            }
            _ if Some(first) == self.lists.expected_closer() => self.lists.close(options),
            _ if CLOSERS.contains(&first) => {
                Err(spot.error(format!("`{first}` does not match the open bracket")))
            }
            _ if QUOTES.contains(&first) => self.scan_string(&lines.ahead()[0], index, first, options),
            _ => self.scan_bare_word(&lines.ahead()[0], index, options),
        }
    }

    fn scan_string(
        &mut self,
        line: &Line,
        index: usize,
        quote: char,
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        let Some((string, after)) = line.text[index + 1..].split_once(quote) else {
            return Err(line.spot(index).error("this quote is never closed"));
        };
        self.position = line.index_of(after);
        self.read_item(line, string, options)
    }

    fn scan_bare_word(&mut self, line: &Line, index: usize, options: &ReadOptions) -> Result<(), ReadError> {
        let rest = &line.text[index..];
        let (word, after_word) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        self.position = index + word.len().max(1);
        let is_array_call = word.ends_with("array") && after_word.starts_with('(');
        if is_array_call || word.starts_with("dtype=") {
            return Ok(());
        }
        // numpy 2 prints a number in a list as `np.int64(5)`.
        if word.starts_with("np.")
            && let Some(argument) = after_word.strip_prefix('(')
            && let Some((number, after_call)) = argument.split_once(')')
        {
            self.position = line.index_of(after_call);
            return self.read_item(line, number, options);
        }
        self.read_item(line, word, options)
    }

    /// Reads `item`, a slice of `line`, which may be a cell, a row or a whole board.
    fn read_item(&mut self, line: &Line, item: &str, options: &ReadOptions) -> Result<(), ReadError> {
        let spot = line.spot_of(item);
        if is_one_cell(item) {
            return self.lists.add_cell(Cell::of_word(line, item)?, spot);
        }
        let is_longer_than_any_row = item.len() > MAX_SIDE;
        let has_own_layout = item.contains("\\n") || (is_longer_than_any_row && item.contains([' ', ',']));
        // A board that a spreadsheet has rounded, such as `4.3E+78`, is short but is still meant as a board.
        let may_be_rounded = item.contains('+');
        if has_own_layout {
            let found = self.read_nested_text(item, spot, options)?;
            self.lists.boards.push_back(found);
        } else if is_longer_than_any_row || may_be_rounded {
            self.lists.boards.push_back(read_field(line, item, options)?);
        } else {
            let cells = item.split(' ').flat_map(|run| Cell::of_each_character(line, run));
            self.lists.add_row(cells.collect::<Result<_, _>>()?, options)?;
        }
        Ok(())
    }

    /// Reads a string that holds a board in any layout. Its escapes move the cells, so every error points
    /// at the string's own `spot`.
    fn read_nested_text(&self, string: &str, spot: Spot, options: &ReadOptions) -> Result<Found, ReadError> {
        let text: String =
            serde_json::from_str(&format!("\"{string}\"")).map_err(|error| spot.error(error.to_string()))?;
        let options = options.within_column().nested(spot)?;
        let found = (self.nested.read_single)(text.as_bytes(), &options)
            .map_err(|error| spot.error(error.cause()))?;
        Ok(Found { spot, ..found })
    }
}

fn is_comment(rest_of_line: &str) -> bool {
    rest_of_line.starts_with(['#', '/']) && LineKind::of(rest_of_line) == LineKind::Comment
}

/// Whether the bracket at `index` of the next line starts another array, after one has closed.
fn starts_another_array(lines: &mut Lines, index: usize) -> Result<bool, ReadError> {
    lines.peek(1)?;
    let line = &lines.ahead()[0];
    let follows_on_same_line = !line.text[..index].trim().is_empty();
    Ok(follows_on_same_line || find_start(line, lines.ahead().get(1)) == Some(index))
}

fn is_one_cell(item: &str) -> bool {
    if item.len() < MIN_SIDE || is_empty_word(item) {
        return true;
    }
    // A longer item is one cell only as a float, such as `5.0e+00` or `12.0`. With nine characters, as in
    // `5300705.0`, it is a row all the same.
    let is_written_as_float = item.contains('+') || item.ends_with(".0");
    is_written_as_float && item.len() != 9 && Mark::of_word(item).is_some()
}
