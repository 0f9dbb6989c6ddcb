//! The place where a text answer first differs from the jury's.

use serde::Serialize;

const CHARS_PER_SIDE: usize = 60;

/// Only those who may read the jury's answer are shown this.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct TextDifference {
    pub output: Passage,
    pub expected: Passage,
}

/// The text on both sides of a place.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Passage {
    /// From 1.
    pub line: u32,
    pub before: String,
    /// Empty if the text ends there.
    pub after: String,
}

impl Passage {
    /// `offset` is in bytes.
    pub fn around(text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.char_indices().rev().nth(CHARS_PER_SIDE - 1).map_or(0, |(start, _)| start);
        Self {
            line: before.matches('\n').count() as u32 + 1,
            before: before[start..].to_owned(),
            after: after.chars().take(CHARS_PER_SIDE).collect(),
        }
    }
}
