//! A test, with what a page needs to draw its puzzle.

use serde::Serialize;

use super::variant::{VariantPicture, short_hash};
use crate::{
    contest::{ProblemKind, TestNumber, TestVisibility},
    format::{
        Layout, ReadOptions, Symbols,
        published::{self, Caption, Document, is_published, sudokupad_link},
        rules_in_words::write_rules,
        write_board,
    },
    judge::TestView,
    sudoku::Board,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownTest {
    number: TestNumber,
    /// The browser stores the work on a test under this key, so that the work survives a renumbering of the tests.
    key: String,
    is_sample: bool,
    pub input: String,
    pub answer: Option<String>,
    /// Set if the test is about one board.
    puzzle: Option<Puzzle>,
    /// The puzzle's title, author and rules, as its setter wrote them.
    caption: Option<Caption>,
    sudokupad_link: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Puzzle {
    /// The board as one line, in the usual symbols.
    cells: String,
    /// The test's own character for each value, in order.
    symbols: String,
    /// Whether the test writes the values above 9 as numbers, so that the page does too.
    in_numbers: bool,
    box_rows: usize,
    box_columns: usize,
    variant: Option<VariantPicture>,
    marked_rows: Vec<u32>,
    marked_columns: Vec<u32>,
}

impl ShownTest {
    pub fn new(test: TestView, kind: ProblemKind) -> Self {
        let document = document_of(&test);
        Self::of(test, kind, document)
    }

    pub fn with_link(test: TestView, kind: ProblemKind) -> Self {
        let document = document_of(&test);
        let sudokupad_link =
            document.as_ref().map(|document| sudokupad_link(document, &write_rules(document)));
        Self { sudokupad_link, ..Self::of(test, kind, document) }
    }

    fn of(test: TestView, kind: ProblemKind, document: Option<Document>) -> Self {
        let line = |board: &Board| write_board(board, Layout::Line);
        let drawn = document.as_ref().filter(|document| test.variant.is_some() || document.artwork.is_some());
        let variant = drawn.map(VariantPicture::of);
        let rules_key = variant.as_ref().map(|variant| variant.key.clone()).unwrap_or_default();
        let puzzle = |board: &Board| Puzzle {
            cells: line(board),
            symbols: (1..=board.shape().side() as u8).map(|value| test.symbols.character(value)).collect(),
            in_numbers: board.shape().side() > 9
                && ((test.variant.is_some() && test.symbols == Symbols::FromOne)
                    || has_numbers_above_nine(&test.input)),
            box_rows: board.shape().box_rows(),
            box_columns: board.shape().box_columns(),
            variant,
            marked_rows: test.marked_lines.rows().to_vec(),
            marked_columns: test.marked_lines.columns().to_vec(),
        };
        let parsed =
            if test.boards.is_empty() { test.input.clone() } else { test.boards.iter().map(line).collect() };
        Self {
            number: test.number,
            key: short_hash(&(parsed + &rules_key)),
            is_sample: test.visibility == TestVisibility::Sample,
            puzzle: test.boards.first().filter(|_| kind != ProblemKind::Euler).map(puzzle),
            caption: document
                .map(|document| document.caption)
                .filter(|caption| *caption != Caption::default()),
            sudokupad_link: None,
            input: test.input,
            answer: test.answer,
        }
    }
}

/// Returns the test's first board as a puzzle, with the words and the artwork that its input has.
fn document_of(test: &TestView) -> Option<Document> {
    let puzzle = test.variant.clone().or_else(|| Some(test.boards.first()?.clone().into()))?;
    // The upload has settled what the test is judged by.
    let options = ReadOptions::default().with_rules_only(true);
    let read = is_published(&test.input, &options)
        .then(|| published::read_one(&test.input, &options).ok())
        .flatten();
    let mut document = read.unwrap_or_else(|| puzzle.clone().into());
    (document.puzzle, document.symbols) = (puzzle, test.symbols);
    Some(document)
}

fn has_numbers_above_nine(input: &str) -> bool {
    let longest_run = input.split(|c: char| !c.is_ascii_alphanumeric()).map(str::len).max();
    longest_run == Some(2) && !input.contains(|c: char| c.is_ascii_alphabetic())
}
