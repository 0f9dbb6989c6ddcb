//! A window on the lines of a stream. Layouts look ahead in it, and errors look back to show their line.

use std::io::Read;

use super::{
    decode::LineDecoder,
    line::Line,
    line_kind::{LineKind, is_short_row_of_letters},
};
use crate::{
    format::error::{ReadError, Spot},
    limits::MAX_LINE_BYTES,
};

/// This is enough to show any cell of a 25x25 array that is printed with one cell on each line.
const LINES_REMEMBERED: usize = 700;

/// The lines of any input. A `&mut LineWindow<R>` converts to `&mut Lines`, so no layout is generic.
pub(crate) type Lines<'input> = LineWindow<dyn Read + 'input>;

pub(crate) struct LineWindow<R: ?Sized> {
    /// Some lines that have been passed, and then all those that have only been peeked at.
    held: Vec<Line>,
    held_bytes: usize,
    /// The index in `held` of the next line to be read.
    cursor: usize,
    last_number: usize,
    /// If so, a short word such as `BADC` is a row and not prose.
    expects_letters: bool,
    // The conversion to `Lines` needs this to be the last field.
    decoder: LineDecoder<R>,
}

impl<R: Read> LineWindow<R> {
    pub fn new(input: R, expects_letters: bool) -> Self {
        Self {
            held: Vec::new(),
            held_bytes: 0,
            cursor: 0,
            last_number: 0,
            expects_letters,
            decoder: LineDecoder::new(input),
        }
    }
}

impl<R: Read + ?Sized> LineWindow<R> {
    /// The line that lies `offset` lines after the next one, which is read from the input if need be.
    pub fn peek(&mut self, offset: usize) -> Result<Option<&Line>, ReadError> {
        while self.held.len() <= self.cursor + offset {
            let spot = Spot { line: self.last_number + 1, column: 1 };
            let Some(text) = self.decoder.next_line().map_err(|error| spot.error(error.to_string()))? else {
                return Ok(None);
            };
            self.last_number += 1;
            self.held_bytes += text.len();
            let mut line = Line::new(self.last_number, text);
            if self.expects_letters && line.kind == LineKind::Other && is_short_row_of_letters(&line.text) {
                line.kind = LineKind::Row;
            }
            self.held.push(line);
        }
        Ok(self.held.get(self.cursor + offset))
    }

    /// Peeks at up to `max_lines` lines while they pass `test`, and returns how many did.
    pub fn count_while(
        &mut self,
        max_lines: usize,
        mut test: impl FnMut(&Line) -> bool,
    ) -> Result<usize, ReadError> {
        let mut count = 0;
        let mut bytes = 0;
        while count < max_lines && bytes < MAX_LINE_BYTES {
            let Some(line) = self.peek(count)? else { break };
            if !test(line) {
                break;
            }
            count += 1;
            bytes += line.text.len();
        }
        Ok(count)
    }

    /// The lines that have been peeked at and not yet passed.
    pub fn ahead(&self) -> &[Line] {
        &self.held[self.cursor..]
    }

    /// The same lines as [`Self::ahead`] gives, to be changed.
    pub fn ahead_mut(&mut self) -> &mut [Line] {
        &mut self.held[self.cursor..]
    }

    /// Passes lines that have been peeked at.
    pub fn advance(&mut self, count: usize) {
        self.cursor = (self.cursor + count).min(self.held.len());
        if self.held_bytes > MAX_LINE_BYTES {
            self.forget_oldest(self.cursor.saturating_sub(1));
        } else if self.cursor > 2 * LINES_REMEMBERED {
            self.forget_oldest(LINES_REMEMBERED);
        }
    }

    fn forget_oldest(&mut self, count: usize) {
        self.held.drain(..count);
        self.held_bytes = self.held.iter().map(|line| line.text.len()).sum();
        self.cursor -= count;
    }

    /// The buffered bytes from the start of the next line, unless that line has been decoded already.
    #[inline]
    pub fn raw_bytes(&self) -> Option<&[u8]> {
        if self.cursor < self.held.len() { None } else { Some(self.decoder.buffered()) }
    }

    /// Passes a line that was read from [`Self::raw_bytes`]. Its `length` includes its line end.
    #[inline]
    pub fn skip_raw_line(&mut self, length: usize) {
        self.decoder.skip(length);
        self.last_number += 1;
    }

    /// The number of the last line that was peeked at or skipped.
    #[inline]
    pub fn last_number(&self) -> usize {
        self.last_number
    }

    /// Where to report that the text has ended too soon.
    pub fn end(&self) -> Spot {
        Spot { line: self.last_number.max(1), column: 1 }
    }

    /// Adds an excerpt of its line to `error`, if that line is still held.
    pub fn add_excerpt(&self, error: ReadError) -> ReadError {
        match self.held.iter().find(|line| line.number == error.line()) {
            Some(line) => error.with_excerpt_of(line.original()),
            None => error,
        }
    }
}
