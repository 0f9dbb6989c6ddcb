//! Tells published puzzles from the layouts of classic boards.

use serde_json::value::RawValue;

use super::{
    file,
    fpuzzles::keys::{KEYS, meaning},
    link::Link,
};
use crate::{
    format::{ReadOptions, Reader},
    limits::MIN_SIDE,
};

/// The most links that are unpacked to see whether a file of classic boards also holds a variant.
const MAX_LINKS_UNPACKED: usize = 4;

/// Whether `text` is a file or link of f-puzzles, SudokuPad or SudokuMaker. `text` may be only the start of the input.
pub(crate) fn is_published(text: &str, options: &ReadOptions) -> bool {
    // An object, a link and a bare payload each contain one of these bytes.
    memchr::memchr3(b'{', b'/', b'N', text.as_bytes()).is_some()
        && (has_object(text) || is_of_links(text))
        && !names_classic_member(text, options)
}

/// Whether `text` starts with a record that has a classic board under the column of `options`, whatever is beside it.
fn names_classic_member(text: &str, options: &ReadOptions) -> bool {
    let Some(column) = &options.column else { return false };
    let text = text.trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}[".contains(letter));
    let record =
        serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().next().and_then(Result::ok);
    let member = record.and_then(|record| file::named_member(record.get(), column));
    member.is_some_and(|member| member.is_string() && !file::holds_puzzle(&member))
}

pub(super) fn has_classic_board(text: &str) -> bool {
    text.len() >= MIN_SIDE * MIN_SIDE
        && matches!(Reader::of_text(text.as_bytes(), &ReadOptions::default()).next(), Some(Ok(_)))
}

/// Whether `text` has a puzzle's object. A grid of any form counts if a rule is beside it, so that no rule is dropped.
fn has_object(text: &str) -> bool {
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let [size, given, grid] = ["size", "given", "grid"].map(has_key);
    if !grid && !["cells", "ce", "formatVersion"].into_iter().any(has_key) {
        return false;
    }
    text.split('"').zip(text.split('"').skip(1)).any(|(key, after)| {
        let is_followed_by = |marks: &str| {
            after.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(marks.len()).eq(marks.bytes())
        };
        match key {
            "grid" => (size || given) && is_followed_by(":[[{"),
            "cells" | "ce" => is_followed_by(":[[{"),
            "formatVersion" => is_followed_by(":"),
            "negative" => grid && size && is_followed_by(":["),
            _ => grid && (is_followed_by(":true") || is_followed_by(":[{")) && meaning(&KEYS, key).is_some(),
        }
    })
}

/// Whether `text` is to be read as links. A file of classic boards may cite its source in a link, and still counts as
/// classic unless that link holds a variant.
fn is_of_links(text: &str) -> bool {
    let lines = || text.split_inclusive(['\n', '\r']);
    let links = || lines().filter_map(Link::find);
    if links().next().is_none() {
        return false;
    }
    let mut with_puzzles =
        links().filter(|link| matches!(link, Link::WithPuzzle(_))).take(MAX_LINKS_UNPACKED).peekable();
    if with_puzzles.peek().is_none() {
        // Even a mistyped board is a better guess than a link that holds no puzzle.
        let digits =
            lines().filter(|line| Link::find(line).is_none()).flat_map(str::bytes).filter(u8::is_ascii_digit);
        return digits.count() < MIN_SIDE && !has_classic_board(text);
    }
    let besides_payloads: String =
        lines().filter(|line| !matches!(Link::find(line), Some(Link::WithPuzzle(_)))).collect();
    let is_variant = |link: Link| {
        link.unpack().is_ok_and(|file| {
            !file::read(file, &ReadOptions::default()).is_ok_and(|read| read.puzzle.is_classic())
        })
    };
    !has_classic_board(&besides_payloads) || with_puzzles.any(is_variant)
}
