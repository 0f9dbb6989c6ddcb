//! The lines of a grid as strips. A strip is the part of a line that may hold cells, so it leaves out
//! the line's comment and, later, its labels.

use crate::format::{
    Spot,
    text::{
        Line, LineKind,
        words::{before_comment, is_bar, words},
    },
};

/// These marks of an empty cell are also what rules are drawn with.
const MARKS_THAT_DRAW_RULES: [char; 3] = ['-', '_', '*'];

#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    pub line: &'a Line,
    /// A slice of the line's text.
    pub text: &'a str,
    /// The line's kind, except that an empty row that looks like a rule is a `Row` here.
    pub kind: LineKind,
}

impl<'a> Strip<'a> {
    pub fn is_row(&self) -> bool {
        self.kind == LineKind::Row
    }

    pub fn is_rule(&self) -> bool {
        self.kind == LineKind::Rule
    }

    pub fn is_blank(&self) -> bool {
        self.kind == LineKind::Blank
    }

    pub fn has_bars(&self) -> bool {
        self.text.contains(is_bar)
    }

    pub fn has_letter(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    pub fn first_word(&self) -> Option<&'a str> {
        words(self.text).next()
    }

    /// The spot at which the strip's line starts.
    pub fn start(&self) -> Spot {
        self.line.start()
    }
}

pub(super) fn of_lines(lines: &[Line]) -> Vec<Strip<'_>> {
    let mut strips: Vec<_> =
        lines.iter().map(|line| Strip { line, text: before_comment(&line.text), kind: line.kind }).collect();
    let Some(first_row) = strips.iter().copied().find(Strip::is_row) else { return strips };
    for index in 0..strips.len() {
        if strips[index].is_rule() && is_empty_row(strips[index].text, first_row.text, &strips) {
            strips[index].kind = LineKind::Row;
        }
    }
    strips
}

/// Whether `rule` is really an empty row, as it may be where `-` or `_` marks empty cells. An empty row has the same
/// pattern of words as the first row.
fn is_empty_row(rule: &str, first_row: &str, strips: &[Strip]) -> bool {
    let word_lengths = |text| words(text).map(str::len);
    let has_same_pattern = word_lengths(rule).eq(word_lengths(first_row));
    let has_a_mark_per_word =
        words(rule).all(|word| word.len() == 1) && words(rule).count() == words(first_row).count();
    let is_made_of = |mark: char| words(rule).all(|word| word.chars().all(|c| c == mark));
    let is_used_in_rows =
        |mark: char| strips.iter().any(|strip| strip.line.kind == LineKind::Row && strip.text.contains(mark));
    (has_same_pattern || has_a_mark_per_word)
        && MARKS_THAT_DRAW_RULES.into_iter().any(|mark| is_made_of(mark) && is_used_in_rows(mark))
}

/// Returns the rows of the first drawing, which ends at a blank line, where two rules meet, or where its bars stop.
pub(super) fn first_drawing<'a>(strips: &[Strip<'a>]) -> Vec<Strip<'a>> {
    let mut rows = Vec::new();
    let Some(start) = strips.iter().position(Strip::is_row) else { return rows };
    let is_drawn_with_bars = strips[start].has_bars();
    for (index, &strip) in strips.iter().enumerate().skip(start) {
        match strip.kind {
            LineKind::Row if !is_drawn_with_bars || strip.has_bars() => rows.push(strip),
            LineKind::Rule if !strips[index - 1].is_rule() => {}
            _ => break,
        }
    }
    rows
}

/// The strips that lie under the line with this number.
pub(super) fn under<'s, 'a>(line_number: usize, strips: &'s [Strip<'a>]) -> &'s [Strip<'a>] {
    &strips[strips.partition_point(|strip| strip.line.number <= line_number)..]
}
