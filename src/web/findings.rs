//! A verdict's findings, in a form that a page can put into its own language.

use serde::Serialize;

use super::variant::VariantPicture;
use crate::{
    contest::{Evidence, TestNames, TestNumber, TestResult, TextDifference, Usage, Word},
    format::{Layout, Symbols, write_board},
    limits::MAX_EXCERPT_BYTES,
    sudoku::{Conflict, Position, Puzzle, Unit, Violation},
};

#[derive(Serialize)]
pub(super) struct Findings {
    /// The compiler's message, or the jury's reason for an override.
    note: Option<String>,
    tests: Vec<TestFinding>,
    usage: Option<Usage>,
}

impl Findings {
    pub fn new(
        note: Option<String>,
        results: impl Iterator<Item = TestResult>,
        names: &TestNames,
        usage: Option<Usage>,
    ) -> Self {
        Self { note, tests: results.map(|result| TestFinding::of(result, names)).collect(), usage }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TestFinding {
    test: TestNumber,
    /// The name of the test's file. Empty except for the jury.
    name: String,
    verdict: &'static str,
    /// The judge's message, in English.
    message: String,
    wrong_board: Option<WrongBoard>,
    output: Excerpt,
    error_output: Excerpt,
    checker_message: Excerpt,
    transcript: Excerpt,
    difference: Option<Box<TextDifference>>,
}

/// The start of a text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Excerpt {
    text: String,
    /// Whether the text may go on.
    is_cut: bool,
}

impl From<String> for Excerpt {
    fn from(mut text: String) -> Self {
        let is_cut = text.len() >= MAX_EXCERPT_BYTES;
        text.truncate(text.floor_char_boundary(MAX_EXCERPT_BYTES));
        Self { text, is_cut }
    }
}

impl TestFinding {
    fn of(result: TestResult, names: &TestNames) -> Self {
        let run = result.run.unwrap_or_default();
        Self {
            test: result.test,
            name: names.of(result.test),
            verdict: result.verdict.word(),
            message: result.message,
            wrong_board: result.evidence.as_deref().map(WrongBoard::of),
            output: run.output.into(),
            error_output: run.error_output.into(),
            checker_message: run.checker_message.into(),
            transcript: run.transcript.into(),
            difference: result.difference,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WrongBoard {
    /// The board as one line, in the usual symbols.
    cells: String,
    /// The test's own character for each value, in order.
    symbols: String,
    box_rows: usize,
    box_columns: usize,
    changed_givens: Vec<CellAddress>,
    repeats: Vec<Repeat>,
    variant: Option<VariantPicture>,
    violations: Vec<BrokenRule>,
}

#[derive(Serialize)]
struct BrokenRule {
    rule: &'static str,
    /// The judge's message, in English.
    message: String,
    places: Vec<CellAddress>,
}

impl BrokenRule {
    fn of(violation: &Violation) -> Self {
        let places = violation.cells().iter().map(Into::into).collect();
        Self { rule: violation.rule(), message: violation.to_string(), places }
    }
}

#[derive(Serialize)]
struct Repeat {
    unit: &'static str,
    number: u8,
    /// The repeated value, in the test's symbols. A letter for a number above 9 is followed by that number: `A (10)`.
    symbol: String,
    places: Vec<CellAddress>,
}

#[derive(Serialize)]
pub(super) struct CellAddress {
    row: u8,
    column: u8,
}

impl From<&Position> for CellAddress {
    fn from(&Position { row, column }: &Position) -> Self {
        Self { row, column }
    }
}

impl WrongBoard {
    fn of(evidence: &Evidence) -> Self {
        let repeat = |conflict: &Conflict| {
            let (unit, number) = match conflict.unit {
                Unit::Row(number) => ("row", number),
                Unit::Column(number) => ("column", number),
                Unit::Box(number) => ("box", number),
            };
            let places = conflict.cells.iter().map(Into::into).collect();
            let symbol = match evidence.symbols.character(conflict.value) {
                letter if evidence.symbols == Symbols::FromOne && conflict.value > 9 => {
                    format!("{letter} ({})", conflict.value)
                }
                symbol => symbol.to_string(),
            };
            Repeat { unit, number, symbol, places }
        };
        let shape = evidence.board.shape();
        let puzzle = Puzzle::from_parts(evidence.board.clone(), evidence.constraints.clone());
        Self {
            cells: write_board(&evidence.board, Layout::Line),
            symbols: (1..=shape.side() as u8).map(|value| evidence.symbols.character(value)).collect(),
            box_rows: shape.box_rows(),
            box_columns: shape.box_columns(),
            changed_givens: evidence.changed_givens.iter().map(Into::into).collect(),
            repeats: evidence.conflicts.iter().map(repeat).collect(),
            variant: (!puzzle.is_classic()).then(|| VariantPicture::of(&puzzle.into())),
            violations: evidence.violations().map(|violation| BrokenRule::of(&violation)).collect(),
        }
    }
}
