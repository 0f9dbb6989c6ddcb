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

/// The index at which an array starts in `line`. Brackets in prose, as in `int grid[9][9]`, start none.
pub(super) fn find_start(line: &Line, next: Option<&Line>) -> Option<usize> {
    let first_board = fields(&line.text).find(|field| is_board(field));
    // A bracket after a whole board belongs to a remark on that board.
    let search_end = first_board.map_or(line.text.len(), |field| line.index_of(field));
    for (index, _) in line.text[..search_end].match_indices(OPENERS).take(MAX_NESTING_DEPTH) {
        let inside = line.text[index..].trim_start_matches(|c| c == ' ' || c == '\t' || OPENERS.contains(&c));
        let starts_array = if inside.is_empty() {
            next.is_some_and(starts_with_item)
        } else {
            let is_board_in_string = inside.starts_with(QUOTES) && first_board.is_some();
            let is_numpy_number = inside.starts_with("np.");
            is_board_in_string || is_numpy_number || is_strings_or_members(inside) || is_cells(inside)
        };
        if starts_array {
            return Some(index);
        }
    }
    None
}

fn starts_with_item(line: &Line) -> bool {
    let starts_item = |c: char| OPENERS.contains(&c) || QUOTES.contains(&c) || c.is_ascii_digit();
    line.text.trim_start().starts_with(starts_item)
}

fn is_strings_or_members(inside: &str) -> bool {
    inside.starts_with(QUOTES) && (inside.contains(',') || inside.contains("\":"))
}

fn is_cells(inside: &str) -> bool {
    let list = inside.split(CLOSERS).next().unwrap_or_default();
    let first_items = list.split(ends_word).filter(|item| !item.is_empty()).take(MIN_SIDE);
    let cell_count = first_items.filter(|item| Mark::of_word(item).is_some()).count();
    let goes_on_in_next_line = list == inside && list.trim_end().ends_with(',');
    let min_cells = if goes_on_in_next_line { 1 } else { MIN_SIDE };
    cell_count >= min_cells
}
