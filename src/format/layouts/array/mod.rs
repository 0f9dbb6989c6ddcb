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
        Found, ReadOptions, Result, Spot,
        text::{Cell, Line, Lines, Mark, fields::read_field, line_kind::is_comment, marks::is_empty_word},
    },
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::Board,
};

pub(crate) struct Array {
    /// The spot of the first bracket.
    start: Spot,
    /// The index in the next line at which scanning resumes.
    position: usize,
    is_after_comma: bool,
    lists: Lists,
    objects: Objects,
    nested: NestedReader,
}

impl BoardStream for Array {
    fn next_board(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Found>> {
        while self.lists.boards.is_empty() && !self.lists.have_ended() {
            self.scan_token(lines, options)?;
        }
        Ok(self.lists.boards.pop_front())
    }

    fn read_plain(&self, line: &str) -> Option<Board> {
        self.objects.read_plain(line).filter(|_| self.lists.boards.is_empty() && !self.lists.have_ended())
    }
}

/// Where an array starts in the line at `offset`, if one does.
pub(crate) fn start_in(lines: &mut Lines, offset: usize) -> Result<Option<Spot>> {
    if !lines.ahead()[offset].text.contains(OPENERS) {
        return Ok(None);
    }
    lines.peek(offset + 1)?;
    let line = &lines.ahead()[offset];
    Ok(find_start(&line.text, lines.ahead().get(offset + 1)).map(|index| line.spot(index)))
}

impl Array {
    pub fn new(start: Spot, objects: Objects, nested: NestedReader) -> Self {
        Self {
            start,
            position: start.column - 1,
            is_after_comma: false,
            lists: Lists::new(),
            objects,
            nested,
        }
    }

    fn scan_token(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<()> {
        let is_inside_brackets = self.lists.expected_closer().is_some();
        let Some(line) = lines.peek(0)? else {
            if is_inside_brackets {
                return Err(self.start.error("this bracket is never closed; is the text cut off?"));
            }
            return self.lists.close(options);
        };
        let rest = line.text[self.position.min(line.text.len())..].trim_start();
        let is_comment_in_code = rest.starts_with(['#', '/']) && is_comment(rest);
        let Some(first) = rest.chars().next().filter(|_| !is_comment_in_code) else {
            lines.advance(1);
            self.position = 0;
            return Ok(());
        };
        let index = line.index_of(rest);
        let spot = line.spot(index);
        let follows_on_same_line = !line.text[..index].trim_end().is_empty();
        self.position = index + 1;
        let was_after_comma = self.is_after_comma;
        self.is_after_comma = first == ',';

        if first == '{' && object::starts_at(lines, index)? {
            self.position = index;
            self.lists.boards.extend(self.objects.read(lines, &mut self.position, options, self.nested)?);
            // The shortcut applies only at the start of a line.
            if matches!(&lines.ahead()[0].text[self.position..], "" | ",") {
                lines.advance(1);
                self.position = 0;
            }
            return Ok(());
        }
        if let Some(closer) = closer_of(first)
            && (is_inside_brackets
                || spot == self.start
                || follows_on_same_line
                || start_in(lines, 0)? == Some(spot))
        {
            return self.lists.open(closer, spot);
        }
        match first {
            ',' if was_after_comma && is_inside_brackets => Err(spot.error("nothing between two commas")),
            ',' | ';' => Ok(()),
            _ if !is_inside_brackets => self.pass_text_after_arrays(lines, index, options),
            _ if Some(first) == self.lists.expected_closer() => self.lists.close(options),
            _ if CLOSERS.contains(&first) => {
                Err(spot.error(format!("`{first}` does not match the open bracket")))
            }
            _ => self.scan_item(&lines.ahead()[0], index, options),
        }
    }

    /// Ends the arrays at `index`, and continues with the next array on the same line, if there is one. Otherwise the
    /// reader chooses a layout for the rest of the line, which costs a pass over the whole line.
    fn pass_text_after_arrays(
        &mut self,
        lines: &mut Lines,
        index: usize,
        options: &ReadOptions,
    ) -> Result<()> {
        self.lists.close(options)?;
        lines.peek(1)?;
        let line = &lines.ahead()[0];
        let rest = &line.text[index..];
        match find_start(rest, lines.ahead().get(1)).filter(|_| !is_comment(rest)) {
            Some(distance) => {
                self.position = index + distance;
                self.start = line.spot(self.position);
                self.lists.start_again();
            }
            None => lines.ahead_mut()[0].blank_until(index),
        }
        Ok(())
    }

    /// Scans the string or the bare word at `index`.
    fn scan_item(&mut self, line: &Line, index: usize, options: &ReadOptions) -> Result<()> {
        let rest = &line.text[index..];
        if let Some(quoted) = rest.strip_prefix(QUOTES) {
            let unclosed = || line.spot(index).error("this quote is never closed");
            let (string, after) = quoted.split_once(&rest[..1]).ok_or_else(unclosed)?;
            self.position = line.index_of(after);
            return self.read_item(line, string, options);
        }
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
    fn read_item(&mut self, line: &Line, item: &str, options: &ReadOptions) -> Result<()> {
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
            self.lists.add_row(cells.collect::<Result<_>>()?, options)?;
        }
        Ok(())
    }

    /// Reads a string that holds a board in any layout. Its escapes move the cells, so every error points
    /// at the string's own `spot`.
    fn read_nested_text(&self, string: &str, spot: Spot, options: &ReadOptions) -> Result<Found> {
        let text: String =
            serde_json::from_str(&format!("\"{string}\"")).map_err(|error| spot.error(error.to_string()))?;
        let options = options.nested(spot)?;
        let mut found = (self.nested.read_single)(text.as_bytes(), &options)
            .map_err(|error| spot.error(error.cause()))?;
        if text == string {
            found.cell_spots.iter_mut().for_each(|cell| *cell = cell.within(spot));
        }
        Ok(Found { spot, ..found })
    }
}

fn is_one_cell(item: &str) -> bool {
    if item.len() < MIN_SIDE || is_empty_word(item) {
        return true;
    }
    // A longer item is one cell only if it is a float, such as `5.0e+00` or `12.0`. But an item of nine characters,
    // such as `5300705.0`, is a row.
    let is_written_as_float = item.contains('+') || item.ends_with(".0");
    is_written_as_float && item.len() != 9 && Mark::of_word(item).is_some()
}
