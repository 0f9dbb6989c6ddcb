//! Tells a text of this format from the layouts of classic boards.

use super::{
    document::Document,
    keys::{KEYS, meaning},
    link::Link,
};
use crate::{
    format::{ReadOptions, Reader},
    limits::MIN_SIDE,
};

/// The most links that are unpacked to see whether a file of classic boards also holds a variant.
const MAX_LINKS_UNPACKED: usize = 4;

/// Whether `text` is an f-puzzles file or link. `text` may be only the start of the input.
pub(crate) fn is_fpuzzles(text: &str) -> bool {
    // An object, a link and a bare payload each contain one of these bytes.
    memchr::memchr3(b'{', b'/', b'N', text.as_bytes()).is_some() && (has_object(text) || is_of_links(text))
}

pub(super) fn has_classic_board(text: &str) -> bool {
    text.len() >= MIN_SIDE * MIN_SIDE
        && matches!(Reader::of_text(text.as_bytes(), &ReadOptions::default()).next(), Some(Ok(_)))
}

/// Whether `text` has an f-puzzles object. A grid of any form counts if a rule is beside it, so that no rule is dropped.
fn has_object(text: &str) -> bool {
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    if !has_key("grid") && !has_key("regions") {
        return false;
    }
    let [size, given, regions, grid] = ["size", "given", "regions", "grid"].map(has_key);
    text.split('"').zip(text.split('"').skip(1)).any(|(key, after)| {
        let is_followed_by = |marks: &str| {
            after.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(marks.len()).eq(marks.bytes())
        };
        match key {
            "grid" => (size || given) && is_followed_by(":[[{"),
            "cells" => regions && is_followed_by(":[[{"),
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
    let mut with_rules =
        links().filter(|link| matches!(link, Link::WithRules(_))).take(MAX_LINKS_UNPACKED).peekable();
    if with_rules.peek().is_none() {
        // Even a mistyped board is a better guess than a link that holds no puzzle.
        let digits =
            lines().filter(|line| Link::find(line).is_none()).flat_map(str::bytes).filter(u8::is_ascii_digit);
        return digits.count() < MIN_SIDE && !has_classic_board(text);
    }
    let besides_payloads: String =
        lines().filter(|line| !matches!(Link::find(line), Some(Link::WithRules(_)))).collect();
    let is_variant = |link: Link| {
        link.unpack().is_ok_and(|file| !Document::read(&file).is_ok_and(|read| read.puzzle.is_classic()))
    };
    !has_classic_board(&besides_payloads) || with_rules.any(is_variant)
}
