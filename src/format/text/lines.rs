//! A window on the lines of a stream. Layouts look ahead in it, and errors look back to show their line.

use std::io::{self, BufRead};

use super::{Line, LineKind, line_kind::is_short_row_of_letters};
use crate::{
    format::{ReadError, Result, Spot},
    limits::MAX_LINE_BYTES,
};

/// Enough lines to show any cell of a 25x25 array that is printed with one cell on each line.
const LINES_REMEMBERED: usize = 700;

/// The lines of any input. A `&mut LineWindow<R>` converts to `&mut Lines`, so no layout is generic.
pub(crate) type Lines<'input> = LineWindow<dyn BufRead + 'input>;

pub(crate) struct LineWindow<R: ?Sized> {
    /// Some lines that have been consumed, followed by all the lines that have only been peeked at.
    held: Vec<Line>,
    held_bytes: usize,
    /// The index in `held` of the next line to be read.
    cursor: usize,
    last_number: usize,
    /// Whether a short word such as `BADC` is a row and not prose.
    expects_letters: bool,
    /// Set after two CRs with no LF, which end two lines. The second, blank line has yet to be returned.
    has_blank_line_pending: bool,
    // The conversion to `Lines` needs `utf8` to be the last field.
    utf8: R,
}

impl<R> LineWindow<R> {
    pub fn new(utf8: R, expects_letters: bool) -> Self {
        Self {
            held: Vec::new(),
            held_bytes: 0,
            cursor: 0,
            last_number: 0,
            expects_letters,
            has_blank_line_pending: false,
            utf8,
        }
    }
}

impl<R: BufRead + ?Sized> LineWindow<R> {
    /// The line that lies `offset` lines after the next one, which is read from the input if need be.
    pub fn peek(&mut self, offset: usize) -> Result<Option<&Line>> {
        while self.held.len() <= self.cursor + offset {
            let spot = Spot { line: self.last_number + 1, column: 1 };
            let Some(text) = self.next_line().map_err(|error| spot.error(error.to_string()))? else {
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
    pub fn count_while(&mut self, max_lines: usize, mut test: impl FnMut(&Line) -> bool) -> Result<usize> {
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

    /// Returns the lines that have been peeked at but not consumed.
    pub fn ahead(&self) -> &[Line] {
        &self.held[self.cursor..]
    }

    /// Like [`Self::ahead`], but mutable.
    pub fn ahead_mut(&mut self) -> &mut [Line] {
        &mut self.held[self.cursor..]
    }

    /// Consumes lines that have been peeked at.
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

    /// The buffered bytes from the start of the next line, unless that line has been peeked at.
    #[inline]
    pub fn raw_bytes(&mut self) -> Option<&[u8]> {
        if self.cursor < self.held.len() || self.has_blank_line_pending {
            None
        } else {
            self.utf8.fill_buf().ok()
        }
    }

    /// Consumes a line that was read from [`Self::raw_bytes`]. `length` includes the line end.
    #[inline]
    pub fn skip_raw_line(&mut self, length: usize) {
        self.utf8.consume(length);
        self.last_number += 1;
    }

    /// A line ends with LF, CRLF, CR, or the CRCRLF of a CRLF file that was written again in text mode.
    fn next_line(&mut self) -> io::Result<Option<String>> {
        if std::mem::take(&mut self.has_blank_line_pending) {
            return Ok(Some(String::new()));
        }
        let mut line = Vec::new();
        loop {
            let unread = self.utf8.fill_buf()?;
            let length = memchr::memchr2(b'\n', b'\r', unread).unwrap_or(unread.len());
            line.extend(&unread[..length]);
            self.utf8.consume(length);
            if line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other(format!(
                    "the line is past the limit of {MAX_LINE_BYTES} bytes"
                )));
            }
            if length == 0 {
                break;
            }
        }
        let returns = [self.pass(b'\r')?, self.pass(b'\r')?];
        let has_line_feed = self.pass(b'\n')?;
        self.has_blank_line_pending = returns[1] && !has_line_feed;
        let has_ended = line.is_empty() && !returns[0] && !has_line_feed;
        Ok((!has_ended).then(|| String::from_utf8_lossy(&line).into_owned()))
    }

    fn pass(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.utf8.fill_buf()?.first() == Some(&byte);
        self.utf8.consume(is_next.into());
        Ok(is_next)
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
