//! Tells what a line looks like by itself, without regard to the lines round it.

use jiff::civil::Date;

use super::{
    fold::FOREIGN,
    marks::{is_empty_mark, is_empty_word},
    words::{
        DELIMITERS, SPREADSHEET_ERRORS, before_comment, is_bar, is_cell_like, is_separator, word_characters,
        words,
    },
};
use crate::limits::MIN_SIDE;

/// Room for a 25x25 row as numpy's `savetxt` writes it, which is 624 bytes.
const MAX_ROW_BYTES: usize = 1_500;
/// Fewer letters than this, with no digit or empty mark among them, are taken for a word.
const MIN_CELLS_IN_ROW_OF_LETTERS: usize = 9;

const COMMENT_STARTS: [&str; 6] = ["#", "//", "/*", "%", "```", "~~~"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Spaces, or the delimiters of an empty spreadsheet row.
    Blank,
    Comment,
    /// A horizontal line of a drawing.
    Rule,
    /// Cells and separators, with no prose. A damaged row counts as a row, so that it is reported.
    Row,
    Other,
}

impl LineKind {
    pub fn of(text: &str) -> Self {
        let trimmed = text.trim();
        if is_blank(trimmed) {
            Self::Blank
        } else if is_comment(trimmed) {
            Self::Comment
        } else if is_rule(trimmed) {
            Self::Rule
        } else if trimmed.len() <= MAX_ROW_BYTES && is_row(before_comment(text)) {
            Self::Row
        } else {
            Self::Other
        }
    }

    pub fn is_blank_or_rule(self) -> bool {
        matches!(self, Self::Blank | Self::Rule)
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|c| matches!(c, ' ' | '\t' | ',' | ';' | '"'))
}

pub(crate) fn is_comment(text: &str) -> bool {
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    starts_with_any(&COMMENT_STARTS) && !starts_with_any(&SPREADSHEET_ERRORS) && !starts_with_id(text)
}

/// Whether `text` starts with an id such as `#12`, which a board may follow.
fn starts_with_id(text: &str) -> bool {
    let Some(id_and_rest) = text.strip_prefix('#') else { return false };
    let (number, rest) = id_and_rest.split_at(id_and_rest.find(is_separator).unwrap_or(id_and_rest.len()));
    number.parse::<u16>().is_ok() && !rest.trim_start().is_empty()
}

fn is_rule(text: &str) -> bool {
    let has_only_strokes = text.chars().all(|c| "-=_*+~.".contains(c) || is_separator(c));
    if !has_only_strokes {
        return false;
    }
    if text.contains('.') {
        // Dots may be the corners of a rule, but without a stroke between them they are empty cells.
        text.contains("--") || text.contains("==")
    } else {
        words(text).next().is_some()
    }
}

fn is_row(text: &str) -> bool {
    let characters = word_characters(text);
    let is_wide_enough = characters >= MIN_SIDE || has_separators_of_a_row(text);
    let has_a_mark = text.bytes().any(|byte| byte.is_ascii_alphanumeric() || is_empty_mark(byte));
    let is_only_punctuation = characters > 0 && !has_a_mark;
    if !is_wide_enough || is_only_punctuation || words(text).any(is_date) {
        return false;
    }
    let has_other_marks = text.bytes().any(|byte| byte.is_ascii_digit() || is_empty_mark(byte));
    let min_cells = if has_other_marks { MIN_SIDE } else { MIN_CELLS_IN_ROW_OF_LETTERS };
    words(text).all(|word| is_cell_like(word) || is_empty_word(word))
        || (characters >= min_cells && is_row_of_letters(text, characters))
}

/// Whether `text` is a full row of a small board of letters, which by itself would be taken for a word.
pub(super) fn is_short_row_of_letters(text: &str) -> bool {
    let text = before_comment(text);
    let characters = word_characters(text);
    (MIN_SIDE..MIN_CELLS_IN_ROW_OF_LETTERS).contains(&characters)
        && words(text).all(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
        && is_row_of_letters(text, characters)
}

/// Whether the bars or delimiters alone make `text` a row, even if all its cells are blank.
fn has_separators_of_a_row(text: &str) -> bool {
    let bars = text.chars().filter(|&c| is_bar(c)).count();
    bars >= 2 || DELIMITERS.iter().any(|&delimiter| text.matches(delimiter).count() >= MIN_SIDE - 1)
}

/// Whether the letters of `text` could all be values of a board whose side is `cell_count`.
fn is_row_of_letters(text: &str, cell_count: usize) -> bool {
    let letters = || text.bytes().filter(u8::is_ascii_alphabetic);
    let is_in_one_case = letters().all(|letter| letter.is_ascii_lowercase())
        || letters().all(|letter| letter.is_ascii_uppercase());
    let first_word_length = words(text).next().map_or(0, str::len);
    is_in_one_case
        && !text.contains(char::from(FOREIGN))
        && words(text).all(|word| word.len() == first_word_length)
        && letters().all(|letter| usize::from(letter.to_ascii_lowercase() - b'a') < cell_count)
}

/// Whether `word` is a date such as `2024-03-01` or `01.03.2024`, which would otherwise pass for cells.
fn is_date(word: &str) -> bool {
    let is_written_as = |format| {
        Date::strptime(format, word.replace(['.', '/'], "-"))
            .is_ok_and(|date| (1900..2100).contains(&date.year()))
    };
    word.len() == 10 && ["%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y"].into_iter().any(is_written_as)
}
