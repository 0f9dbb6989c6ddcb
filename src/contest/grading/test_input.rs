//! Reads the input of one test.

use crate::{
    contest::{Flaw, Invalid, MarkedLines, ParsedInput, ProblemKind},
    format::{
        Notation, ReadError, ReadOptions, Reader,
        published::{self, Document, is_published},
        read_single,
    },
    limits::{MAX_BOARDS_PER_CALL, MAX_TEST_INPUT_BYTES},
    sudoku::{Board, Constraints},
};

pub(super) struct TestInput {
    pub parsed: ParsedInput,
    /// Set if the input is a setter's file or link.
    pub document: Option<Document>,
}

pub(crate) fn parse_input(
    kind: ProblemKind,
    input: &str,
    options: &ReadOptions,
) -> Result<ParsedInput, Invalid> {
    read_input(kind, input, options).map(|input| input.parsed)
}

pub(super) fn read_input(
    kind: ProblemKind,
    input: &str,
    options: &ReadOptions,
) -> Result<TestInput, Invalid> {
    if input.len() > MAX_TEST_INPUT_BYTES {
        return Err(Invalid::past_limit("input", format!("{MAX_TEST_INPUT_BYTES} bytes")));
    }
    let found = match kind {
        ProblemKind::Text => Ok(Vec::new()),
        _ if is_published(input, options) => return read_document(kind, input, options),
        ProblemKind::Solve | ProblemKind::Solved | ProblemKind::Valid => {
            read_single(input.as_bytes(), options).map(|found| vec![found])
        }
        ProblemKind::Euler => {
            let mut reader = Reader::of_text(input.as_bytes(), options);
            let found: Result<Vec<_>, _> = reader.found().take(MAX_BOARDS_PER_CALL + 1).collect();
            let is_all_read = found.as_ref().is_ok_and(|found| found.len() <= MAX_BOARDS_PER_CALL);
            if is_all_read && let Some(cause) = reader.wrong_count() {
                return Err(Invalid::new("input", cause).with_flaw(Flaw::UnreadableText));
            }
            found
        }
    };
    let found = found.map_err(unreadable)?;
    if found.len() > MAX_BOARDS_PER_CALL {
        return Err(Invalid::past_limit("input", format!("{MAX_BOARDS_PER_CALL} boards")));
    }
    let notation = found.first().map(|found| found.notation).unwrap_or_default();
    let boards = found.into_iter().map(|found| found.board).collect();
    Ok(TestInput { parsed: parsed(boards, Constraints::default(), notation), document: None })
}

fn read_document(kind: ProblemKind, input: &str, options: &ReadOptions) -> Result<TestInput, Invalid> {
    let document = published::read_one(input, options).map_err(unreadable)?;
    let puzzle = &document.puzzle;
    if kind != ProblemKind::Solve && !puzzle.is_classic() {
        return Err(Invalid::new(
            "input",
            "the puzzle is a variant, which only a problem of the kind `solve` takes",
        ));
    }
    let parsed = parsed(vec![puzzle.givens().clone()], puzzle.constraints().clone(), document.notation());
    Ok(TestInput { parsed, document: Some(document) })
}

fn parsed(boards: Vec<Board>, constraints: Constraints, notation: Notation) -> ParsedInput {
    ParsedInput {
        boards,
        constraints,
        symbols: notation.symbols,
        spelling: notation.spelling,
        marked_lines: MarkedLines::default(),
        unknown_rules: None,
    }
}

fn unreadable(error: ReadError) -> Invalid {
    Invalid::new("input", error).with_flaw(Flaw::UnreadableText)
}
