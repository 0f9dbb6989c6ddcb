//! Makes a test's input safe to give to contestants and their programs.

use std::collections::HashMap;

use super::personal_inputs::in_own_layout;
use crate::{
    contest::{ExpectedAnswer, ParsedInput, Test, TestNumber, TestVisibility},
    format::{
        ReadOptions, ReadableText, Screened,
        published::{Document, is_published, write_fpuzzles},
        screen,
    },
};

/// Returns the text to serve in place of an `input` that holds more than its boards. A personal problem's tests need
/// none of this, since each contestant's inputs are written anew.
pub(crate) fn input_without_extras(
    input: &str,
    options: &ReadOptions,
    parsed: &ParsedInput,
) -> Option<ReadableText> {
    // A variant's file is written anew when it is uploaded.
    if parsed.boards.is_empty() || is_published(input, options) {
        return None;
    }
    match screen(input, options, &parsed.boards) {
        Screened::HasOnlyBoards => None,
        Screened::Trimmed(trimmed) => Some(trimmed),
        Screened::Inseparable => in_own_layout(parsed),
    }
}

/// Writes a variant's file anew, since the uploaded one may hold the solution.
pub(super) fn served_file(document: &Document) -> String {
    write_fpuzzles(document) + "\n"
}

/// A full board among the puzzles of one test, which solves a puzzle of that test or of another.
pub(super) struct StraySolution {
    pub found_in: TestNumber,
    pub solves: TestNumber,
}

/// Finds a solution that was uploaded as a puzzle, where it would give the answer away.
pub(super) fn find_stray_solution(tests: &[Test]) -> Option<StraySolution> {
    let mut solved_tests = HashMap::new();
    for test in tests.iter().filter(|test| test.is_graded()) {
        let ExpectedAnswer::Solutions(solutions) = &test.expected else { continue };
        let solved = test.parsed.boards.iter().zip(solutions).filter(|(puzzle, _)| !puzzle.is_full());
        solved_tests.extend(solved.map(|(_, solution)| (solution.cells(), test.number)));
    }
    tests.iter().find_map(|test| {
        let mut solved = test.parsed.boards.iter().filter_map(|board| solved_tests.get(board.cells()));
        let solves =
            solved.find(|&&solved| solved == test.number || test.visibility != TestVisibility::Hidden)?;
        Some(StraySolution { found_in: test.number, solves: *solves })
    })
}
