//! What a line looks like by itself. Damaged rows count as rows, so that they are reported.

use super::{cells::is_empty_mark, lines::FOREIGN};
use crate::limits::MIN_SIDE;

/// A 25x25 row as numpy's `savetxt` writes it is 624 bytes.
const LONGEST_ROW_BYTES: usize = 1_500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Spaces, or the delimiters of an empty spreadsheet row.
    Blank,
    Comment,
    /// A horizontal line of a drawing.
    Rule,
    /// Cells and separators, with no words.
    Row,
    Other,
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!')
}

pub(super) fn is_separator(c: char) -> bool {
    is_bar(c) || matches!(c, ' ' | '\t' | ',' | ';' | ':' | '"' | '\'' | '`')
}

/// The runs of text between separators.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A line up to the comment at its end.
pub(super) fn before_comment(text: &str) -> &str {
    let is_comment = |rest: &str| {
        // A `#` among cells is a damaged cell.
        (rest.starts_with('#') || rest.starts_with("//"))
            && (words(rest).count() < MIN_SIDE || words(rest).any(|word| !is_cell_like(word)))
    };
    let start =
        text.match_indices([' ', '\t']).map(|(at, _)| at).find(|&at| text[at + 1..].starts_with(['#', '/']));
    start.filter(|&at| is_comment(&text[at + 1..])).map_or(text, |at| &text[..at])
}

pub(super) fn kind(text: &str) -> Kind {
    let trimmed = text.trim();
    if trimmed.chars().all(|c| matches!(c, ' ' | '\t' | ',' | ';' | '"')) {
        Kind::Blank
    } else if is_comment(trimmed) {
        Kind::Comment
    } else if is_rule(trimmed) {
        Kind::Rule
    } else if trimmed.len() <= LONGEST_ROW_BYTES && is_row(before_comment(text)) {
        Kind::Row
    } else {
        Kind::Other
    }
}

fn is_comment(text: &str) -> bool {
    let spreadsheet_error =
        ["#NUM!", "#VALUE!", "#REF!", "#NAME?", "#N/A"].iter().any(|e| text.starts_with(e));
    let is_numbered = text
        .strip_prefix('#')
        .and_then(|rest| rest.split_once(is_separator))
        .is_some_and(|(number, _)| number.parse::<u16>().is_ok());
    !spreadsheet_error
        && !is_numbered
        && ["#", "//", "/*", "%", "```", "~~~"].iter().any(|mark| text.starts_with(mark))
}

fn is_rule(text: &str) -> bool {
    let drawn = text.chars().all(|c| "-=_*+~.".contains(c) || is_separator(c));
    drawn
        && if text.contains('.') {
            text.contains("--") || text.contains("==")
        } else {
            words(text).next().is_some()
        }
}

/// The share of `word` that is digits, empty marks and their look-alikes, in percent.
pub(super) fn digit_percent(word: &str) -> usize {
    let like_digit = |&byte: &u8| byte.is_ascii_digit() || is_empty_mark(byte) || b"OoXx".contains(&byte);
    100 * word.bytes().filter(like_digit).count() / word.len().max(1)
}

fn is_letter(byte: u8) -> bool {
    (byte.is_ascii_alphabetic() && !b"OoXx".contains(&byte)) || byte == FOREIGN
}

pub(super) fn is_cell_like(word: &str) -> bool {
    word.len() == 1 || 2 * word.bytes().filter(|&byte| is_letter(byte)).count() < word.len()
}

/// Whether the letters of `text` could all be values of a board as wide as it has cells.
fn is_lettered_row(text: &str, cells: usize) -> bool {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic);
    let one_case =
        letters.clone().all(|b| b.is_ascii_lowercase()) || letters.clone().all(|b| b.is_ascii_uppercase());
    let width = words(text).next().map_or(0, str::len);
    let marked = text.bytes().any(|byte| byte.is_ascii_digit() || is_empty_mark(byte));
    one_case
        && (cells >= 9 || (cells >= MIN_SIDE && marked))
        && !text.contains(char::from(FOREIGN))
        && words(text).all(|word| word.len() == width)
        && letters.clone().all(|byte| usize::from(byte.to_ascii_lowercase() - b'a') < cells)
}

fn is_row(text: &str) -> bool {
    let cells: usize = words(text).map(str::len).sum();
    let separated = text.chars().filter(|&c| is_bar(c)).count() >= 2
        || [',', ';', '\t'].iter().any(|&delimiter| text.matches(delimiter).count() >= MIN_SIDE - 1);
    let is_cell = |word: &str| is_cell_like(word) || super::cells::is_empty_word(word);
    let has_value =
        cells == 0 || text.bytes().any(|byte| byte.is_ascii_alphanumeric() || is_empty_mark(byte));
    (cells >= MIN_SIDE || separated)
        && has_value
        && !words(text).any(is_date)
        && (words(text).all(is_cell) || is_lettered_row(text, cells))
}

fn is_date(word: &str) -> bool {
    let Some(separator) = word.chars().find(|c| !c.is_ascii_digit()).filter(|c| "-./".contains(*c)) else {
        return false;
    };
    let parts: Vec<_> = word.split(separator).collect();
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900..=2099));
    let is_day = |part: &str| part.len() == 2 && matches!(part.parse(), Ok(1..=31));
    matches!(parts[..], [a, b, c] if is_day(b) && ((is_year(a) && is_day(c)) || (is_day(a) && is_year(c))))
}
