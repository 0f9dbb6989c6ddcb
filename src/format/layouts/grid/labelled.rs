//! Takes the column and row labels off a grid. Text is taken for labels only where it cannot be cells.

use super::{
    strips::{Strip, first_drawing, under},
    unlabelled::{self, Grid},
};
use crate::{
    format::{
        ReadOptions, Result, Symbols,
        text::{
            labels::{is_column_labels, sequence_length},
            words::{DELIMITERS, is_bar, words},
        },
    },
    limits::MIN_SIDE,
};

const BULLETS: [&str; 3] = ["-", "*", ">"];

/// Reads the first grid of `strips`, with labels or without.
pub(super) fn read(strips: &[Strip], options: &ReadOptions) -> Result<Grid> {
    if let Some(grid) = read_under_header(strips, options)? {
        return Ok(grid);
    }
    unlabelled::read(strips, options).or_else(|error| read_beside_row_labels(strips, options).ok_or(error))
}

/// Reads the grid under a first row of column labels, if that row is labels and not cells.
fn read_under_header(strips: &[Strip], options: &ReadOptions) -> Result<Option<Grid>> {
    let Some(header_index) = strips.iter().position(Strip::is_row) else { return Ok(None) };
    let header = &strips[header_index];
    if !is_column_labels(header.text) {
        return Ok(None);
    }
    let body = &strips[header_index + 1..];
    let row_label_count = count_row_labels(body);
    let header_word_count = words(header.text).count();
    // In `0,1,2,...,9`, the 0 stands over the row labels and labels no column.
    let has_corner = header.first_word() == Some("0") && header_word_count == row_label_count + 1;
    let side = if has_corner { header_word_count - 1 } else { header_word_count };
    if options.stated_side().is_some_and(|stated| stated != side) {
        return Ok(None);
    }

    let grid = if row_label_count == side {
        unlabelled::read(&without_row_labels(body, side), options)?
    } else if cannot_be_first_row(header, body, side, options) {
        unlabelled::read(body, options)?
    } else {
        return Ok(None);
    };
    if grid.side() != side {
        return Ok(None);
    }
    let footer_length = footer_length(header, under(grid.last_line, body));
    Ok(Some(Grid { last_line: grid.last_line + footer_length, ..grid }))
}

/// Reads a grid that has row labels and no header. Every one of its rows must have a label.
fn read_beside_row_labels(strips: &[Strip], options: &ReadOptions) -> Option<Grid> {
    let label_count = count_row_labels(strips);
    if label_count < MIN_SIDE || first_drawing(strips).len() != label_count {
        return None;
    }
    let grid = unlabelled::read(&without_row_labels(strips, label_count), options).ok()?;
    (grid.side() == label_count).then_some(grid)
}

/// How many of the first rows start with the same bullet, or with labels that count up.
fn count_row_labels(strips: &[Strip]) -> usize {
    let rows = strips.iter().filter(|strip| strip.is_row());
    let first_words = rows.map(|strip| strip.first_word().unwrap_or_default());
    match first_words.clone().next() {
        Some(bullet) if BULLETS.contains(&bullet) => first_words.take_while(|&word| word == bullet).count(),
        _ => sequence_length(first_words),
    }
}

/// The strips without the labels of their first `count` rows.
fn without_row_labels<'a>(strips: &[Strip<'a>], count: usize) -> Vec<Strip<'a>> {
    let mut strips = strips.to_vec();
    let has_labels_at_both_ends =
        strips.iter().filter(|strip| strip.is_row()).take(count).all(repeats_its_label);
    for strip in strips.iter_mut().filter(|strip| strip.is_row()).take(count) {
        let Some(label) = strip.first_word() else { continue };
        let label_end = strip.line.index_of(label) - strip.line.index_of(strip.text) + label.len();
        let rest = strip.text[label_end..].trim_start_matches(['"', ':']);
        let rest = rest.strip_prefix(DELIMITERS).unwrap_or(rest);
        strip.text = if has_labels_at_both_ends { rest.trim_end_matches(|c| !is_bar(c)) } else { rest };
    }
    strips
}

/// Whether the first word of `strip` stands again after its last bar.
fn repeats_its_label(strip: &Strip) -> bool {
    let after_bars = strip.text.rsplit_once(is_bar).map(|(_, after)| after.trim());
    after_bars.is_some() && after_bars == strip.first_word()
}

/// A board's first row may well be `1 2 3 ...`. So `header` counts as labels only if it is written unlike
/// the rows of `body`, or is the one row too many of a table.
fn cannot_be_first_row(header: &Strip, body: &[Strip], side: usize, options: &ReadOptions) -> bool {
    let rows = first_drawing(body);
    let Some(first_row) = rows.first() else { return false };
    let is_table = header.has_bars() || header.text.contains(DELIMITERS);
    let has_digit = header.text.contains(|c: char| c.is_ascii_digit());
    // A fully ruled drawing has a rule under every row, but a header has one only under itself.
    let is_underlined = matches!(body, [rule, _, second_row, ..] if rule.is_rule() && second_row.is_row());
    let has_empty_cells =
        |row: &Strip| words(row.text).filter(|word| word.starts_with(is_positive_digit)).count() < side;
    // In a text of several answers, the rows that follow a whole board may be in other symbols.
    let rows_of_board = if options.is_answer() { &rows[..rows.len().min(side - 1)] } else { &rows[..] };
    let further_rows = rows.iter().skip(side - 1).take_while(|row| words(row.text).count() == side);
    // Where 0 or A is the first value, `0 1 2 ...` or `A B C ...` may be a row that a board cannot do without.
    let is_needed_as_a_row = matches!(options.known_symbols(), Some(Symbols::FromZero | Symbols::Letters))
        && rows.len() >= side - 1
        && further_rows.count().is_multiple_of(side);

    let stands_outside_the_bars = first_row.has_bars() && !header.has_bars();
    let counts_columns_from_zero = is_table && side <= 9 && header.first_word() == Some("0");
    let is_underlined_over_a_puzzle = is_underlined && side <= 9 && rows.iter().any(has_empty_cells);
    let is_letters_over_digits =
        !has_digit && rows_of_board.iter().any(|row| row.text.contains(is_positive_digit));
    let is_names_such_as_c1 = header.has_letter() && words(header.text).all(|word| word.len() > 1);
    let is_one_row_too_many = rows.len() == side && !body[0].is_blank() && (is_table || body[0].is_rule());
    stands_outside_the_bars
        || ((counts_columns_from_zero || is_underlined_over_a_puzzle) && !is_needed_as_a_row)
        || is_letters_over_digits
        || is_names_such_as_c1
        || is_one_row_too_many
}

fn is_positive_digit(c: char) -> bool {
    matches!(c, '1'..='9')
}

/// Returns how many strips of `rest` a footer takes that repeats the column labels, or 0 if there is no such footer.
fn footer_length(header: &Strip, rest: &[Strip]) -> usize {
    let rule_count = rest.iter().take_while(|strip| strip.is_rule()).count();
    let repeats_header = rest.get(rule_count).is_some_and(|strip| words(strip.text).eq(words(header.text)));
    let heads_next_grid = rest.get(rule_count + 1).is_some_and(|strip| !strip.is_blank());
    if repeats_header && !heads_next_grid { rule_count + 1 } else { 0 }
}
