//! A test, with what a page needs to draw its puzzle.

use serde::Serialize;

use super::variant::{VariantPicture, short_hash};
use crate::{
    contest::{ProblemKind, TestNumber, TestVisibility},
    format::{
        Layout,
        fpuzzles::{self, Caption},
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
    /// Only the jury is sent hidden tests.
    is_hidden: bool,
    pub input: String,
    pub answer: Option<String>,
    /// Set if the test is about one board.
    puzzle: Option<Puzzle>,
    /// A variant's title, author and rules, as its setter wrote them.
    caption: Option<Caption>,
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
        let line = |board: &Board| write_board(board, Layout::Line);
        let caption = test.variant.as_ref().and_then(|_| Some(fpuzzles::read_one(&test.input).ok()?.caption));
        let variant = test.variant.as_ref().map(VariantPicture::of);
        let rules_key = variant.as_ref().map(|variant| variant.key.clone()).unwrap_or_default();
        let puzzle = |board: &Board| Puzzle {
            cells: line(board),
            symbols: (1..=board.shape().side() as u8).map(|value| test.symbols.character(value)).collect(),
            in_numbers: board.shape().side() > 9
                && (test.variant.is_some() || has_numbers_above_nine(&test.input)),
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
            is_hidden: test.visibility == TestVisibility::Hidden,
            puzzle: test.boards.first().filter(|_| kind != ProblemKind::Euler).map(puzzle),
            caption,
            input: test.input,
            answer: test.answer,
        }
    }
}

fn has_numbers_above_nine(input: &str) -> bool {
    let longest_run = input.split(|c: char| !c.is_ascii_alphanumeric()).map(str::len).max();
    longest_run == Some(2) && !input.contains(|c: char| c.is_ascii_alphabetic())
}
