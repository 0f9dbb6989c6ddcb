//! What a page needs to show a variant.

use std::collections::BTreeMap;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{
    format::{
        fpuzzles::{self, Caption},
        svg::{self, Drawing},
    },
    sudoku::{Board, Puzzle},
};

#[derive(Serialize)]
pub(super) struct VariantPicture {
    /// A hash of the shape and the constraints, without the givens.
    pub key: String,
    svg: String,
    /// The room on each side for clues outside the grid, in cells.
    margin: usize,
    /// The rules' names in the message files.
    rules: Vec<&'static str>,
    /// The letter drawn on each rule's lines, for the rules that have one.
    letters: BTreeMap<&'static str, char>,
}

impl VariantPicture {
    pub fn of(puzzle: &Puzzle) -> Self {
        let Drawing { svg, margin, letters } = svg::draw(puzzle);
        let letters = letters.into_iter().map(|(rule, letter)| (rule.word(), letter)).collect();
        let mut rules: Vec<_> =
            puzzle.constraints().iter().map(|constraint| constraint.rule.word()).collect();
        rules.dedup();
        let blank = Board::from_fn(puzzle.givens().shape(), |_| 0);
        let without_givens = Puzzle::from_parts(blank, puzzle.constraints().clone());
        Self {
            key: short_hash(&fpuzzles::write(&without_givens, &Caption::default())),
            svg,
            margin,
            rules,
            letters,
        }
    }
}

pub(super) fn short_hash(text: &str) -> String {
    Sha256::digest(text)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
