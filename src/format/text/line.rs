//! One numbered line, folded to ASCII, that can say where each of its parts stands.

use super::{
    LineKind,
    fold::{fold, is_invisible},
};
use crate::format::{ReadError, Spot, escape};

#[derive(Debug)]
pub(crate) struct Line {
    pub number: usize,
    /// The folded text. Each character of the original is one ASCII byte here, so an index is also a column.
    pub text: String,
    pub kind: LineKind,
    /// How many captions have been removed from the start of the line.
    pub captions_removed: usize,
    /// The line as it was written, if that differs from `text`.
    original: Option<String>,
}

impl Line {
    pub fn new(number: usize, mut text: String) -> Self {
        let mut original = None;
        let needs_folding = text.bytes().any(|byte| !matches!(byte, b' '..=b'~' | b'\t'));
        if needs_folding {
            let visible = text.replace(is_invisible, "").replace('…', "...");
            text = visible.chars().map(fold).collect();
            original = Some(visible);
        }
        Self { number, kind: LineKind::of(&text), text, captions_removed: 0, original }
    }

    pub fn original(&self) -> &str {
        self.original.as_deref().unwrap_or(&self.text)
    }

    pub fn spot(&self, index: usize) -> Spot {
        Spot { line: self.number, column: index + 1 }
    }

    /// The spot of the first character that is not a space.
    pub fn start(&self) -> Spot {
        self.spot(self.text.len() - self.text.trim_start().len())
    }

    /// Returns the index at which `part` starts. `part` must be a slice of `text`, not a copy.
    pub fn index_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The spot at which `part`, a slice of `text`, starts.
    pub fn spot_of(&self, part: &str) -> Spot {
        self.spot(self.index_of(part))
    }

    /// Returns the error for `part`, a slice of `text` that should have been a cell. Quoting the original takes a
    /// pass over the line, so a loop over the line's words must stop at this error.
    pub fn not_a_cell(&self, part: &str) -> ReadError {
        let written: String = self.original().chars().skip(self.index_of(part)).take(part.len()).collect();
        self.spot_of(part).error(format!("`{}` is not a cell", escape(&written)))
    }

    /// Overwrites the text before `end` with spaces, so that only the rest is read and no column moves.
    pub fn blank_until(&mut self, end: usize) {
        self.original.get_or_insert_with(|| self.text.clone());
        self.text.replace_range(..end, &" ".repeat(end));
        self.kind = LineKind::of(&self.text);
    }
}
