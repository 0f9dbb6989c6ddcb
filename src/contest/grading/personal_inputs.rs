//! Writes the inputs of one contestant's personal puzzles.
//!
//! A program is written for the layout of the sample. So either every puzzle keeps the layout that it was
//! uploaded in, or else all of them and the samples too are written in the judge's own.

use std::collections::HashMap;

use itertools::Itertools;

use super::test_for;
use crate::{
    contest::{ParsedInput, ParticipantId, Problem, Test, TestNumber, TestSet},
    format::{ReadOptions, ReadableText, Style, read_single, write_drawing, write_rows},
    sudoku::Shape,
};

pub(crate) struct PersonalInputs<'a> {
    problem: &'a Problem,
    contestant: &'a ParticipantId,
    /// Each graded test in its uploaded layout, or `None` if any test cannot be written that way.
    as_uploaded: Option<HashMap<TestNumber, ReadableText>>,
}

impl<'a> PersonalInputs<'a> {
    /// Returns `None` if the problem is not personal.
    pub fn new(problem: &'a Problem, contestant: &'a ParticipantId) -> Option<Self> {
        problem.secret?;
        let rewrite = |test: &Test| {
            let input = in_uploaded_layout(test, &test_for(problem, test, contestant).parsed)?;
            Some((test.number, input))
        };
        Some(Self { problem, contestant, as_uploaded: problem.tests.graded().map(rewrite).collect() })
    }

    /// Returns one of the problem's tests, as the contestant is shown it.
    pub fn show(&self, test: &Test) -> Test {
        let own = test_for(self.problem, test, self.contestant).into_owned();
        let input = match &self.as_uploaded {
            Some(inputs) => inputs.get(&test.number).cloned(),
            None => in_own_layout(&own.parsed),
        };
        match input {
            Some(ReadableText { text, options }) => Test { input: text, options, ..own },
            None => own,
        }
    }
}

/// Whether the personal puzzles of `tests` are written in their uploaded layouts.
pub(super) fn keeps_uploaded_layouts(tests: &TestSet) -> bool {
    tests.graded().all(|test| in_uploaded_layout(test, &test.parsed).is_some())
}

/// Writes the board of `parsed` in the layout of `upload`.
fn in_uploaded_layout(upload: &Test, parsed: &ParsedInput) -> Option<ReadableText> {
    let text = Style::of(&upload.input, &upload.options)?.write(parsed.boards.first()?);
    let options = options_that_read(&text, parsed, upload.options.clone())?;
    Some(ReadableText { text, options })
}

/// Plain rows do not show the boxes, so unusual boxes are drawn.
pub(super) fn in_own_layout(parsed: &ParsedInput) -> Option<ReadableText> {
    let puzzle = parsed.boards.first()?;
    let has_default_boxes = Shape::for_side(puzzle.shape().side()) == Ok(puzzle.shape());
    let write = |board| {
        if has_default_boxes {
            write_rows(board, parsed.notation())
        } else {
            write_drawing(board, parsed.symbols)
        }
    };
    let text = parsed.boards.iter().map(write).join("\n\n") + "\n";
    let options = options_that_read(&text, parsed, ReadOptions::default()).unwrap_or_default();
    Some(ReadableText { text, options })
}

/// The options with which `text` reads back as `parsed`. A disguise may lack the value that showed which
/// symbols the original had, and then they have to be stated.
fn options_that_read(text: &str, parsed: &ParsedInput, usual: ReadOptions) -> Option<ReadOptions> {
    let puzzle = parsed.boards.first()?;
    let stated = usual.clone().with_shape(puzzle.shape()).with_symbols(parsed.symbols);
    [usual, stated].into_iter().find(|options| {
        read_single(text.as_bytes(), options)
            .is_ok_and(|found| found.board == *puzzle && found.notation.symbols == parsed.symbols)
    })
}
