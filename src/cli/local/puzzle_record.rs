//! A puzzle as one record of a data set.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::{
    format::{
        published::{Document, write_fpuzzles},
        rules_in_words::write_task,
        write_line,
    },
    sudoku::{Budget, SearchResult, rate, search},
};

const BYTES_OF_ID: usize = 8;

#[derive(serde::Serialize)]
pub(super) struct PuzzleRecord {
    /// A hash of the puzzle, which gives neither the seed nor the solution away.
    id: String,
    /// One line of cells, or a variant's f-puzzles file.
    puzzle: String,
    /// A variant's cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    givens: Option<String>,
    solution: Option<String>,
    rating: Option<f64>,
    difficulty: Option<&'static str>,
    rules: String,
}

impl PuzzleRecord {
    pub fn new(document: &Document) -> Self {
        let Document { puzzle, symbols, .. } = document;
        let found = search(puzzle, &mut Budget::default());
        let only_solution = if let SearchResult::One(solution) = &found { Some(solution) } else { None };
        let solution = puzzle.basis().solution().map(|setters| &setters.board).or(only_solution);
        let rating = puzzle.is_classic().then(|| rate(puzzle.givens(), &found).ok()).flatten();
        let cells = write_line(puzzle.givens(), *symbols);
        let (text, givens) =
            if puzzle.is_classic() { (cells, None) } else { (write_fpuzzles(document), Some(cells)) };
        Self {
            id: Sha256::digest(&text).iter().take(BYTES_OF_ID).map(|byte| format!("{byte:02x}")).join(""),
            puzzle: text,
            givens,
            solution: solution.map(|board| write_line(board, *symbols)),
            rating: rating.map(|rating| rating.looks),
            difficulty: rating.map(|rating| rating.difficulty.word()),
            rules: write_task(document),
        }
    }
}
