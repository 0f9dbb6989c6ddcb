//! Column and row labels round a grid. They are taken as labels only where they cannot be cells.

use super::{Strip, frame, read_unlabelled};
use crate::{
    format::{
        Found, ReadError, ReadOptions,
        classify::{Kind, is_bar, words},
    },
    limits::MIN_SIDE,
};

/// A label's place in its sequence: `7`, `r7` and `c7` are 7, and `A` is 10.
fn ordinal(label: &str) -> Option<u32> {
    let label = label.trim_matches(['*', '.', ')']);
    match label.as_bytes() {
        [symbol] => char::from(*symbol).to_digit(36),
        _ => label.trim_start_matches(|c: char| c.is_ascii_alphabetic()).parse().ok(),
    }
}

/// How many of the first `labels` count up from 0, 1 or A. Letters may skip I.
fn sequence_length<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    let mut last = None;
    let follows = |label: &&str| match (std::mem::replace(&mut last, ordinal(label)), last) {
        (None, Some(first)) => matches!(first, 0 | 1) || label.trim_matches('*').eq_ignore_ascii_case("a"),
        (Some(before), Some(now)) => {
            before.checked_add(1) == Some(now) || (before == 17 && label.eq_ignore_ascii_case("j"))
        }
        (_, None) => false,
    };
    labels.take_while(follows).count()
}

pub(in crate::format) fn is_column_labels(text: &str) -> bool {
    let count = words(text).count();
    count >= MIN_SIDE && sequence_length(words(text)) == count
}

fn row_labels(strips: &[Strip]) -> usize {
    let rows = strips.iter().filter(|strip| strip.kind == Kind::Row);
    let firsts = rows.map(|strip| words(strip.text).next().unwrap_or_default());
    let bullet = firsts.clone().next().filter(|first| matches!(*first, "-" | "*" | ">"));
    bullet.map_or_else(
        || sequence_length(firsts.clone()),
        |bullet| firsts.clone().take_while(|&first| first == bullet).count(),
    )
}

/// The strips without the labels of their first `count` rows.
fn without_row_labels<'a>(strips: &[Strip<'a>], count: usize) -> Vec<Strip<'a>> {
    let mut strips = strips.to_vec();
    let is_repeated = |strip: &Strip| {
        let after_bars = strip.text.rsplit_once(is_bar).map(|(_, after)| after.trim());
        after_bars.is_some() && after_bars == words(strip.text).next()
    };
    let on_both_sides = strips.iter().filter(|strip| strip.kind == Kind::Row).take(count).all(is_repeated);
    for strip in strips.iter_mut().filter(|strip| strip.kind == Kind::Row).take(count) {
        let Some(label) = words(strip.text).next() else { continue };
        let rest = &strip.text[strip.line.index_of(label) - strip.line.index_of(strip.text) + label.len()..];
        let rest = rest.trim_start_matches(['"', ':']);
        let rest = rest.strip_prefix([',', ';', '\t']).unwrap_or(rest);
        strip.text = if on_both_sides { rest.trim_end_matches(|c| !is_bar(c)) } else { rest };
    }
    strips
}

/// Reads the first grid, and returns it with the number of strips it took.
pub(super) fn read(strips: &[Strip], options: &ReadOptions) -> Result<(Found, usize), ReadError> {
    let header = frame(strips).next().filter(|(_, strip)| is_column_labels(strip.text));
    if let Some((index, header)) = header {
        let (body, count) = (&strips[index + 1..], words(header.text).count());
        let has_corner = words(header.text).next() == Some("0") && row_labels(body) + 1 == count;
        let count = count - usize::from(has_corner);
        let result = match row_labels(body) == count {
            true => Some(read_unlabelled(&without_row_labels(body, count), options)),
            false => stands_apart(header, body, count).then(|| read_unlabelled(body, options)),
        };
        match result {
            Some(Ok((found, used))) if found.board.shape().side() == count => {
                return Ok((found, index + 1 + used + footer_length(header, &body[used..])));
            }
            Some(Err(error)) => {
                return Err(error);
            }
            _ => {}
        }
    }
    read_unlabelled(strips, options).or_else(|error| {
        let count = row_labels(strips);
        let labelled =
            (count >= MIN_SIDE).then(|| read_unlabelled(&without_row_labels(strips, count), options));
        let is_whole = frame(strips).count() == count;
        labelled
            .and_then(Result::ok)
            .filter(|(found, _)| is_whole && found.board.shape().side() == count)
            .ok_or(error)
    })
}

/// Whether `header`, which a board's first row could equal, is written unlike the rows under it or
/// is the one row too many of a table.
fn stands_apart(header: &Strip, body: &[Strip], count: usize) -> bool {
    let Some((_, first)) = frame(body).next() else { return false };
    let has = |strip: &Strip, test: fn(char) -> bool| strip.text.contains(test);
    let is_table = has(header, |c| is_bar(c) || ",;\t".contains(c));
    let follows_at_once = body.first().is_some_and(|strip| strip.kind != Kind::Blank);
    // A fully ruled drawing has a rule under every row, and a header only under itself.
    let is_underlined =
        matches!(body, [rule, _, next, ..] if rule.kind == Kind::Rule && next.kind == Kind::Row);
    let has_empty_cells = frame(body).any(|(_, row)| {
        words(row.text).filter(|word| word.starts_with(|c| matches!(c, '1'..='9'))).count() < count
    });
    (has(first, is_bar) && !has(header, is_bar))
        || (is_table && count <= 9 && words(header.text).next() == Some("0"))
        || (is_underlined && count <= 9 && has_empty_cells)
        || (!has(header, |c| c.is_ascii_digit())
            && frame(body).any(|(_, strip)| has(strip, |c| matches!(c, '1'..='9'))))
        || (has(header, |c| c.is_ascii_alphabetic()) && words(header.text).all(|word| word.len() > 1))
        || (follows_at_once && (is_table || body[0].kind == Kind::Rule) && frame(body).count() == count)
}

/// The strips up to the end of column labels repeated under a grid, or 0.
fn footer_length(header: &Strip, rest: &[Strip]) -> usize {
    let rules = rest.iter().take_while(|strip| strip.kind == Kind::Rule).count();
    let repeats = rest.get(rules).is_some_and(|strip| words(strip.text).eq(words(header.text)));
    let heads_next_grid = rest.get(rules + 1).is_some_and(|strip| strip.kind != Kind::Blank);
    if repeats && !heads_next_grid { rules + 1 } else { 0 }
}
