//! Numbered lines, folded to ASCII, with look-ahead for the readers and look-back for their errors.

use std::io::Read;

use super::{
    ReadError,
    classify::{self, Kind},
    decode::Source,
    error::Spot,
    escape,
};
use crate::limits::MAX_LINE_BYTES;

/// Stands for any character that has no meaning in a board.
pub(super) const FOREIGN: u8 = 0x1a;
/// Enough to show any cell of a 25x25 array that is printed a cell a line.
const LINES_REMEMBERED: usize = 700;

#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    /// One ASCII byte for each character, so an index is a column.
    pub text: String,
    pub kind: Kind,
    /// Kept only where it differs from `text`.
    original: Option<String>,
}

impl Line {
    fn new(number: usize, mut text: String) -> Self {
        let mut original = None;
        if text.bytes().any(|byte| !matches!(byte, b' '..=b'~' | b'\t')) {
            let visible = text.replace(is_invisible, "").replace('…', "...");
            text = visible.chars().map(fold).collect();
            original = Some(visible);
        }
        Self { number, kind: classify::kind(&text), text, original }
    }

    pub fn original(&self) -> &str {
        self.original.as_deref().unwrap_or(&self.text)
    }

    pub fn spot(&self, index: usize) -> Spot {
        Spot { line: self.number, column: index + 1 }
    }

    /// The first character that is not a space.
    pub fn start(&self) -> Spot {
        self.spot(self.text.len() - self.text.trim_start().len())
    }

    /// Where `part`, a slice of `text`, starts.
    pub fn index_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn spot_of(&self, part: &str) -> Spot {
        self.spot(self.index_of(part))
    }

    /// `part`, a slice of `text`, as it was written.
    pub fn quote(&self, part: &str) -> String {
        escape(&self.original().chars().skip(self.index_of(part)).take(part.len()).collect::<String>())
    }

    /// The slice of `text` that equals `part`.
    pub fn find(&self, part: &str) -> Option<&str> {
        self.text.find(part).map(|at| &self.text[at..at + part.len()])
    }

    /// Leaves only what follows `end` to be read.
    pub fn blank_until(&mut self, end: usize) {
        self.original.get_or_insert_with(|| self.text.clone());
        self.text.replace_range(..end, &" ".repeat(end));
        self.kind = classify::kind(&self.text);
    }
}

/// Zero-width marks, and the end-of-file byte of DOS.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{1a}')
}

/// The ASCII character that `c` stands for in a board.
pub(crate) fn fold(c: char) -> char {
    match c {
        ' '..='~' | '\t' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '·' | '•' | '∙' | '⋅' | '・' | '･' | '□' | '▢' | '◻' | '☐' | '○' | '。' => '.',
        '‐'..='―' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '、' => ',',
        '×' => 'x',
        '│' | '┆' | '┊' | '╎' | '¦' => '|',
        '┃' | '┇' | '┋' | '╏' | '║' | '‖' => '!',
        '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        _ if c.is_whitespace() => ' ',
        _ => char::from(FOREIGN),
    }
}

pub(super) struct Lines<R> {
    source: Source<R>,
    held: Vec<Line>,
    held_bytes: usize,
    /// Index in `held` of the next line to be read.
    cursor: usize,
    last_number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input), held: Vec::new(), held_bytes: 0, cursor: 0, last_number: 0 }
    }

    /// The line `offset` after the next one.
    pub fn peek(&mut self, offset: usize) -> Result<Option<&Line>, ReadError> {
        while self.held.len() <= self.cursor + offset {
            let next = Spot { line: self.last_number + 1, column: 1 };
            let Some(text) = self.source.next_line().map_err(|error| next.error(error.to_string()))? else {
                return Ok(None);
            };
            self.last_number += 1;
            self.held_bytes += text.len();
            self.held.push(Line::new(self.last_number, text));
        }
        Ok(self.held.get(self.cursor + offset))
    }

    /// Peeks at up to `most` lines while they pass `test`, and returns how many did.
    pub fn count_while(
        &mut self,
        most: usize,
        mut test: impl FnMut(&Line) -> bool,
    ) -> Result<usize, ReadError> {
        let (mut count, mut bytes) = (0, 0);
        while count < most && bytes < MAX_LINE_BYTES {
            match self.peek(count)? {
                Some(line) if test(line) => (count, bytes) = (count + 1, bytes + line.text.len()),
                _ => break,
            }
        }
        Ok(count)
    }

    /// The lines peeked at so far.
    pub fn ahead(&self) -> &[Line] {
        &self.held[self.cursor..]
    }

    /// One of the lines peeked at so far.
    pub fn peek_mut(&mut self, offset: usize) -> Option<&mut Line> {
        self.held.get_mut(self.cursor + offset)
    }

    /// Passes lines that have been peeked at.
    pub fn advance(&mut self, count: usize) {
        self.cursor = (self.cursor + count).min(self.held.len());
        let forgotten = match self.held_bytes > MAX_LINE_BYTES {
            true => self.cursor.saturating_sub(1),
            false if self.cursor > 2 * LINES_REMEMBERED => LINES_REMEMBERED,
            false => return,
        };
        self.held.drain(..forgotten);
        self.held_bytes = self.held.iter().map(|line| line.text.len()).sum();
        self.cursor -= forgotten;
    }

    /// Offers the raw bytes of the next line to `read`, which returns a value and the line's length.
    #[inline]
    pub fn take_raw<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        if self.cursor < self.held.len() {
            return None;
        }
        let (value, length) = read(self.source.buffered())?;
        self.source.skip(length);
        self.last_number += 1;
        Some(value)
    }

    /// The number of the last line that was peeked at or taken.
    #[inline]
    pub fn last_number(&self) -> usize {
        self.last_number
    }

    pub fn end(&self) -> Spot {
        Spot { line: self.last_number.max(1), column: 1 }
    }

    /// Adds the line that `error` is on to it.
    pub fn show(&self, error: ReadError) -> ReadError {
        match self.held.iter().find(|line| line.number == error.line()) {
            Some(line) => error.showing(line.original()),
            None => error,
        }
    }
}
