//! Recognises the brackets of an array, and tells them from brackets in prose.

use crate::{
    format::text::{
        Line, Mark,
        fields::{fields, is_board},
    },
    limits::{MAX_NESTING_DEPTH, MIN_SIDE},
};

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
pub(super) const QUOTES: [char; 2] = ['"', '\''];

/// The bracket that closes `opener`, if that is an opening bracket.
pub(super) fn closer_of(opener: char) -> Option<char> {
    OPENERS.iter().position(|&known| known == opener).map(|index| CLOSERS[index])
}

pub(super) fn ends_word(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';') || OPENERS.contains(&c) || CLOSERS.contains(&c)
}

/// Returns the index at which an array starts in `text`, the last part of a line. Brackets in prose, as in
/// `int grid[9][9]`, do not start an array.
///
/// One line may hold thousands of arrays, so the search stops after the first few items of the first array.
pub(super) fn find_start(text: &str, next: Option<&Line>) -> Option<usize> {
    let opens_array = |&index: &usize| {
        let inside = text[index..].trim_start_matches(|c| c == ' ' || c == '\t' || OPENERS.contains(&c));
        if inside.is_empty() {
            return next.is_some_and(starts_with_item);
        }
        let is_numpy_number = inside.starts_with("np.");
        is_numpy_number || is_strings_or_members(inside) || is_cells(inside)
    };
    let start =
        text.match_indices(OPENERS).map(|(index, _)| index).take(MAX_NESTING_DEPTH).find(opens_array)?;
    // A bracket after a whole board belongs to a remark on that board.
    (!fields(&text[..start]).any(is_board)).then_some(start)
}

fn starts_with_item(line: &Line) -> bool {
    let starts_item = |c: char| OPENERS.contains(&c) || QUOTES.contains(&c) || c.is_ascii_digit();
    line.text.trim_start().starts_with(starts_item)
}

fn is_strings_or_members(inside: &str) -> bool {
    let Some(quoted) = inside.strip_prefix(QUOTES) else { return false };
    // A bracket inside the first string closes nothing.
    let after_string = quoted.split_once(&inside[..1]).map_or("", |(_, after)| after);
    let after_list = after_string.trim_start_matches(|c| !CLOSERS.contains(&c));
    let list = &inside[..inside.len() - after_list.len()];
    list.contains(',') || list.contains("\":") || fields(list).any(is_board)
}

fn is_cells(inside: &str) -> bool {
    let list = inside.split(CLOSERS).next().unwrap_or_default();
    let first_items = list.split(ends_word).filter(|item| !item.is_empty()).take(MIN_SIDE);
    let cell_count = first_items.filter(|item| Mark::of_word(item).is_some()).count();
    let goes_on_in_next_line = list == inside && list.trim_end().ends_with(',');
    let min_cells = if goes_on_in_next_line { 1 } else { MIN_SIDE };
    cell_count >= min_cells
}
