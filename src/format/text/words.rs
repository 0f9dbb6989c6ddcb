//! Splits a line into words, and finds the comment at its end.

use super::{fold::FOREIGN, marks::is_zero_look_alike};
use crate::limits::MIN_SIDE;

/// What a spreadsheet puts between the cells of a row.
pub(crate) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) const SPREADSHEET_ERRORS: [&str; 9] =
    ["#NUM!", "#VALUE!", "#REF!", "#NAME?", "#N/A", "#DIV/0!", "#NULL!", "#SPILL!", "#ERROR!"];

/// Whether `c` is a vertical line of a drawing. A heavy line is folded to `!`.
pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!')
}

pub(crate) fn is_separator(c: char) -> bool {
    is_bar(c) || matches!(c, ' ' | '\t' | ',' | ';' | ':' | '"' | '\'' | '`')
}

/// The runs of text between separators.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Each character of `word`, as a slice of it.
pub(crate) fn characters(word: &str) -> impl Iterator<Item = &str> {
    (0..word.len()).map(|index| &word[index..=index])
}

/// How many characters of `text` are not separators.
pub(super) fn word_characters(text: &str) -> usize {
    words(text).map(str::len).sum()
}

/// Whether `word` looks more like cells than like prose: it is one character, or under half of it is letters.
pub(crate) fn is_cell_like(word: &str) -> bool {
    let letters = word.bytes().filter(|&byte| is_prose_letter(byte)).count();
    word.len() == 1 || 2 * letters < word.len()
}

fn is_prose_letter(byte: u8) -> bool {
    (byte.is_ascii_alphabetic() && !is_zero_look_alike(byte)) || byte == FOREIGN
}

/// The line without the comment at its end, if it has one.
pub(crate) fn before_comment(text: &str) -> &str {
    let mut spaces = text.match_indices([' ', '\t']).map(|(index, _)| index);
    match spaces.find(|&space| text[space + 1..].starts_with(['#', '/'])) {
        Some(space) if is_trailing_comment(&text[space + 1..]) => &text[..space],
        _ => text,
    }
}

fn is_trailing_comment(rest: &str) -> bool {
    if !rest.starts_with('#') && !rest.starts_with("//") {
        return false;
    }
    // A `#` among cells is a damaged cell, which has to be reported.
    let is_among_cells = words(rest).count() >= MIN_SIDE && words(rest).all(is_cell_like);
    !is_among_cells && !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error))
}
