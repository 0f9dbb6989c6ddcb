//! Matches the files or the answer keys that the user has given to a problem's graded tests.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result, bail};

use crate::{
    cli::terminal::{
        failure::{bad_file, bad_input},
        input::{STANDARD_INPUT, read_bytes},
    },
    contest::{Answer, MarkedLines, ParsedInput, ProblemKind, TestNumber, parse_input, split_answers},
    format::published::is_published,
    format::{ReadOptions, Reader, read_one},
    limits::MAX_REQUEST_BYTES,
    sudoku::Board,
    sudoku::Constraints,
    wire::{decode_enum, v1},
};

pub(super) fn answers_from_files(
    arguments: &[String],
    problem: &v1::Problem,
    tests: &[v1::Test],
) -> Result<Vec<v1::Answer>> {
    let numbered_files: Vec<AnswerFile> =
        arguments.iter().filter_map(|argument| parse_numbered(argument)).collect();
    if !numbered_files.is_empty() {
        if numbered_files.len() < arguments.len() {
            return Err(bad_input("give every file as N=FILE, or none"));
        }
        return numbered_files.into_iter().map(AnswerFile::read).collect();
    }

    let mut paths: Vec<&Path> = arguments.iter().map(Path::new).collect();
    if paths.is_empty() {
        paths.push(Path::new(STANDARD_INPUT));
    }
    if paths.len() == tests.len() {
        return tests
            .iter()
            .zip(paths)
            .map(|(test, path)| AnswerFile { test: test.number, path }.read())
            .collect();
    }
    if let [only_path] = paths[..] {
        return split_among_tests(only_path, problem, tests);
    }
    Err(bad_input(format!(
        "{} files for {} graded tests; give one for each, or say which as N=FILE",
        paths.len(),
        tests.len()
    )))
}

pub(super) fn answers_from_keys(keys: &[String], tests: &[v1::Test]) -> Result<Vec<v1::Answer>> {
    if let Some(test) = tests.iter().find(|test| test.marked_lines.is_none()) {
        return Err(bad_input(format!(
            "test {} has no answer key; submit its whole answer in a file",
            test.number
        )));
    }
    if keys.len() != tests.len() {
        return Err(bad_input(format!(
            "{} keys for {} graded tests; give --key for each",
            keys.len(),
            tests.len()
        )));
    }
    let answer = |(test, key): (&v1::Test, &String)| v1::Answer {
        test: test.number,
        content: Some(v1::answer::Content::Text(key.clone())),
        ..Default::default()
    };
    Ok(tests.iter().zip(keys).map(answer).collect())
}

/// Refuses a board whose givens differ from the puzzle's. A file does not say which revision it answers, but once the
/// puzzles have been replaced, such a board most likely answers an earlier one, and must not cost a try.
pub(super) fn refuse_boards_for_earlier_puzzles(answers: &[v1::Answer], tests: &[v1::Test]) -> Result<()> {
    let by_number: HashMap<_, _> = tests.iter().map(|test| (test.number, test)).collect();
    for answer in answers {
        if by_number.get(&answer.test).and_then(|test| changes_a_given(answer, test)) == Some(true) {
            bail!(
                "the jury has replaced the puzzle of test {}, and this board does not have its givens; \
                 nothing was submitted, and `problem tests` shows the puzzle as it is now",
                answer.test
            );
        }
    }
    Ok(())
}

/// Returns `None` if the answer is not a board of the puzzle's size, which the server will report.
fn changes_a_given(answer: &v1::Answer, test: &v1::Test) -> Option<bool> {
    let parsed = parsed_input_of(test).ok()?;
    let puzzle = parsed.boards.first()?;
    let options = ReadOptions::answer_to(puzzle.shape(), parsed.symbols);
    let read = |bytes: &[u8]| {
        Some(read_one(bytes, &options).ok()?.cells().iter().map(|&cell| cell.into()).collect())
    };
    let cells: Vec<u32> = match answer.content.as_ref()? {
        v1::answer::Content::Output(bytes) => read(bytes)?,
        v1::answer::Content::Text(text) => read(text.as_bytes())?,
        v1::answer::Content::Board(board) => board.cells.clone(),
    };
    Some(puzzle.cells().iter().zip(cells).any(|(&given, cell)| given != 0 && cell != u32::from(given)))
}

/// A file that answers one test.
struct AnswerFile<'a> {
    test: u32,
    path: &'a Path,
}

impl AnswerFile<'_> {
    fn read(self) -> Result<v1::Answer> {
        let bytes = read_bytes(self.path, MAX_REQUEST_BYTES)?;
        Ok(v1::Answer {
            test: self.test,
            content: Some(v1::answer::Content::Output(bytes)),
            ..Default::default()
        })
    }
}

/// Reads an argument of the form `N=FILE`.
fn parse_numbered(argument: &str) -> Option<AnswerFile<'_>> {
    let (test, path) = argument.split_once('=')?;
    Some(AnswerFile { test: test.parse().ok()?, path: Path::new(path) })
}

/// Reads one file that holds the answers to all the tests, in their order.
fn split_among_tests(path: &Path, problem: &v1::Problem, tests: &[v1::Test]) -> Result<Vec<v1::Answer>> {
    let kind = decode_enum("kind", problem.kind)?.unwrap_or(ProblemKind::Solve);
    let inputs = tests.iter().map(parsed_input_of).collect::<Result<Vec<_>>>()?;
    let bytes = read_bytes(path, MAX_REQUEST_BYTES)?;
    let contents = split_answers(kind, &inputs, &bytes).map_err(|fault| bad_file(path, fault))?;
    let mut answers = Vec::new();
    for (test, content) in tests.iter().zip(contents) {
        answers.push(Answer { test: TestNumber(test.number), content, run: None }.into());
    }
    Ok(answers)
}

/// Rebuilds a test's parsed input. A test states its symbols only if the jury did, so they are detected from its input,
/// as on the server.
fn parsed_input_of(test: &v1::Test) -> Result<ParsedInput> {
    if is_published(&test.input, &ReadOptions::default()) {
        return Ok(parse_input(ProblemKind::Solve, &test.input, &ReadOptions::default())?);
    }
    let boards = test.boards.iter().map(v1::Board::read).collect::<Result<Vec<_>, _>>()?;
    let stated = test.read_options.clone().unwrap_or_default();
    let symbols = decode_enum("symbols", stated.symbols)?;
    let options = ReadOptions::stated(None, boards.first().map(Board::shape), symbols, Some(&stated.column));
    let first = Reader::new(test.input.as_bytes(), options).found().next().transpose();
    let first =
        first.with_context(|| format!("cannot read test {}; give a file for each test", test.number))?;
    let notation = first.map(|found| found.notation).unwrap_or_default();
    Ok(ParsedInput {
        boards,
        constraints: Constraints::default(),
        symbols: notation.symbols,
        spelling: notation.spelling,
        marked_lines: MarkedLines::default(),
        unknown_rules: None,
    })
}
