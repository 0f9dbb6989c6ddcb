//! A puzzle as one record of a data set.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::{
    format::{
        Layout,
        published::{Document, write_fpuzzles},
        rules_in_words::write_task,
        write_board, write_line,
    },
    sudoku::{Budget, SearchResult, Shape, rate, search},
};

const BYTES_OF_ID: usize = 8;

#[derive(serde::Serialize)]
pub(super) struct PuzzleRecord {
    /// A hash of the puzzle, which gives neither the seed nor the solution away.
    id: String,
    /// One line of cells, a variant's f-puzzles file, or a drawn grid if the boxes are unusual.
    puzzle: String,
    /// The line of cells, unless `puzzle` is that.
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
        let (text, givens) = match puzzle.givens().shape() {
            _ if !puzzle.is_classic() => (write_fpuzzles(document), Some(cells)),
            shape if Shape::for_side(shape.side()) != Ok(shape) => {
                (write_board(puzzle.givens(), Layout::Grid), Some(cells))
            }
            _ => (cells, None),
        };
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
