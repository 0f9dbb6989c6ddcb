//! Decides whether all that a line holds beside its cells is harmless.
//!
//! Nobody can list all the ways to write an answer. So this module lists what is harmless, and treats the rest as extras.

use super::line::{Line, marks_of, words_of};
use crate::{
    format::{
        Column, ReadOptions,
        text::{columns::PUZZLE_NAMES, fold::fold},
    },
    sudoku::Shape,
};

/// The words of arrays' syntax, and of the code fences round them.
const SYNTAX_WORDS: &[&str] = &[
    "array", "np", "numpy", "tensor", "torch", "dtype", "int", "uint8", "int8", "int16", "int32", "int64",
    "float32", "float64", "float", "char", "const", "let", "var", "json", "python", "text", "txt", "csv",
];
/// These words make a heading when a number follows, as the names in `PUZZLE_NAMES` do.
const HEADING_WORDS: &[&str] = &["case", "test"];
const LABEL_WORDS: &[&str] = &["row", "r", "column", "col", "c"];
/// A variable whose name contains one of these stems may give away whether the board is solved.
const VERDICT_STEMS: &[&str] = &[
    "valid", "solv", "solu", "answ", "true", "false", "yes", "no", "wrong", "right", "correct", "good",
    "bad", "ok", "fail", "pass", "err", "dup", "broken", "complete",
];
const OPENING_MARKS: &str = "[({\"'`|:=.,_";
const CLOSING_MARKS: &str = "])}\"'`|=.,;";
const COMMENT_STARTS: [&str; 3] = ["#", "//", "%"];
const MIN_MARKS_IN_RULE: usize = 3;

/// Recognises text that gives nothing away, because it could stand beside any boards of this shape and count.
pub(super) struct Harmless<'a> {
    pub shape: Shape,
    pub board_count: usize,
    pub is_array: bool,
    pub options: &'a ReadOptions,
}

impl Harmless<'_> {
    pub fn holds_all_of(&self, line: &Line) -> bool {
        let head = if line.cells_before == 0 && self.is_declaration(line.head()) { "" } else { line.head() };
        self.has_harmless_marks(line, head) && self.has_harmless_words(line, head)
    }

    /// Whether `head` is a declaration such as `int grid[9][9] = {` or `{"cells": [`.
    fn is_declaration(&self, head: &str) -> bool {
        let is_neutral = |word: &str| {
            let is_name = word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && !VERDICT_STEMS.iter().any(|stem| word.contains(stem));
            is_name || self.is_syntax(word) || self.is_size(word)
        };
        !is_comment(head)
            && head.contains(['=', ':'])
            && !head.contains(',')
            && head.trim_end().ends_with(['[', '{', '"', '\''])
            && words_of(head).all(is_neutral)
    }

    fn has_harmless_marks(&self, line: &Line, head: &str) -> bool {
        let is_opening = marks_of(head).all(|mark| OPENING_MARKS.contains(mark));
        let is_closing = |text| marks_of(text).all(|mark| CLOSING_MARKS.contains(mark));
        let tail = line.tail();
        match line.cell_count() {
            0 if words_of(head).next().is_some() => true,
            0 => {
                let is_rule = marks_of(head).count() >= MIN_MARKS_IN_RULE
                    && !(is_comment(head) && head.trim().contains(' '));
                is_rule || is_closing(head) || (is_opening && !head.contains(':'))
            }
            // A row may have a bullet, and a drawing any border.
            count if count < self.shape.cell_count() => {
                is_closing(tail) || marks_of(tail).eq(marks_of(head).last())
            }
            _ => {
                let is_delimited = |text: &str| text.contains([',', ';', '\t']);
                let has_empty_column = !self.is_array
                    && !is_delimited(line.between_cells())
                    && (is_delimited(head) || is_delimited(tail))
                    && self.options.column.is_none();
                is_opening && is_closing(tail) && !has_empty_column
            }
        }
    }

    fn has_harmless_words(&self, line: &Line, head: &str) -> bool {
        let all_words = || [head, line.between_cells(), line.tail()].into_iter().flat_map(words_of);
        let words: Vec<&str> = all_words().filter(|word| !self.is_syntax(word)).collect();
        let side = self.shape.side();
        let boards_before = line.cells_before / self.shape.cell_count();
        let is_before_a_board =
            boards_before < self.board_count && line.cells_before.is_multiple_of(side * side);
        let is_size_or_count =
            |word: &&str| self.is_size(word) || (boards_before == 0 && word.parse() == Ok(self.board_count));
        let has_name = words.len() < all_words().count();
        match line.cell_count() {
            _ if words.is_empty() => true,
            0 if is_column_labels(&words, side) => true,
            0 if is_before_a_board => {
                is_heading(&words, has_name) || (!is_comment(head) && words.iter().all(is_size_or_count))
            }
            count if count == side => {
                words.iter().all(|word| is_label(word, line.cells_before / side % side))
            }
            _ => false,
        }
    }

    fn is_syntax(&self, word: &str) -> bool {
        let is_stated_column = |column: &Column| match column {
            Column::Name(name) => words_of(&name.chars().map(fold).collect::<String>())
                .any(|part| part.eq_ignore_ascii_case(word)),
            Column::Number(_) => false,
        };
        SYNTAX_WORDS.contains(&word)
            || PUZZLE_NAMES.iter().any(|name| word == *name || word.strip_suffix('s') == Some(name))
            || self.options.column.as_ref().is_some_and(is_stated_column)
    }

    /// Whether `word` is the size of the board or its boxes, such as `9`, `3` or `2x3`.
    fn is_size(&self, word: &str) -> bool {
        let sizes = [self.shape.side(), self.shape.box_rows(), self.shape.box_columns()];
        word.splitn(2, 'x').all(|part| part.parse().is_ok_and(|number| sizes.contains(&number)))
    }
}

fn is_comment(text: &str) -> bool {
    COMMENT_STARTS.iter().any(|start| text.trim_start().starts_with(start))
}

/// Whether the line is a heading such as `Grid 01` or `Case #2:`. A name such as `grid` has already been removed from
/// `words`, and `has_name` says whether there was one.
fn is_heading(words: &[&str], has_name: bool) -> bool {
    match words {
        [number] => has_name && number.parse::<u16>().is_ok(),
        [word, number] => HEADING_WORDS.contains(word) && number.parse::<u16>().is_ok(),
        _ => false,
    }
}

fn is_column_labels(words: &[&str], side: usize) -> bool {
    let labels: Vec<&str> =
        words.iter().copied().filter(|word| words.len() == side || !LABEL_WORDS.contains(word)).collect();
    let is_spaced =
        labels.len() == side && labels.iter().enumerate().all(|(index, label)| is_label(label, index));
    let packed = labels.concat();
    let is_packed = packed.len() == side
        && packed.char_indices().all(|(index, label)| is_label(&label.to_string(), index));
    is_spaced || is_packed
}

/// Whether `word` names the row or column with this index from 0, or is a part of such a name.
fn is_label(word: &str, index: usize) -> bool {
    let number = LABEL_WORDS.iter().find_map(|start| word.strip_prefix(start)).unwrap_or(word);
    LABEL_WORDS.contains(&word)
        || number.parse().is_ok_and(|number: usize| number == index || number == index + 1)
        || word.as_bytes() == [b'a' + index as u8]
        // Solvers skip the I, which looks like a 1.
        || (word, index) == ("j", 8)
}
