//! What a page needs to show a variant.

use std::collections::BTreeMap;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{
    format::{
        drawing::Shows,
        published::{Document, write_fpuzzles},
        svg::{self, Picture},
    },
    sudoku::{Board, Gaps, Puzzle},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct VariantPicture {
    /// A hash of all that the picture shows.
    pub key: String,
    /// A hash of the shape and the known rules, or empty if they are the classic ones.
    rules_key: String,
    /// Whether each row and column holds each value once.
    is_latin_square: bool,
    /// Whether a right answer may have empty cells.
    has_gaps: bool,
    svg: String,
    /// The room on each side for what lies outside the grid, in cells.
    margin: f32,
    /// The names in the message files of the rules that the page explains.
    rules: Vec<&'static str>,
    /// The letter drawn on each rule's lines, for the rules that have one.
    letters: BTreeMap<&'static str, char>,
}

impl VariantPicture {
    pub fn of(document: &Document) -> Self {
        let Document { puzzle, artwork, .. } = document;
        let Picture { svg, margin } = svg::picture(puzzle, artwork.as_ref());
        let has_own_lines = artwork.as_ref().is_none_or(|artwork| artwork.shows == Shows::OnlyExtras);
        let letters = svg::letters_in(puzzle).into_iter().filter(|_| has_own_lines);
        let blank = Board::from_fn(puzzle.givens().shape(), |_| 0);
        let without_givens = Puzzle::from_parts(blank, puzzle.constraints().clone());
        let rules_key = match without_givens.is_classic() {
            true => String::new(),
            false => short_hash(&write_fpuzzles(&without_givens.into())),
        };
        let has_only_rules = artwork.is_none() && !rules_key.is_empty();
        Self {
            key: if has_only_rules {
                rules_key.clone()
            } else {
                short_hash(&(rules_key.clone() + &document.words_and_artwork()))
            },
            rules_key,
            is_latin_square: !document.may_repeat && document.gaps == Gaps::None,
            has_gaps: document.gaps != Gaps::None,
            svg,
            margin,
            rules: document.rules_to_explain().into_iter().map(|rule| rule.word()).collect(),
            letters: letters.map(|(rule, letter)| (rule.word(), letter)).collect(),
        }
    }
}

pub(super) fn short_hash(text: &str) -> String {
    Sha256::digest(text)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
