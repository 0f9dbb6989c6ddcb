//! Splits one text that answers all of a problem's tests into an answer for each.

use crate::{
    contest::{Content, ParsedInput, ProblemKind},
    format::{ExpectedBoard, ReadOptions, Symbols, decode_text, read_all, write_line},
    sudoku::{Board, Shape},
};

/// `tests` holds the parsed input of each graded test. The text holds a word or a sum for each test, or else all the
/// solved boards in order.
pub(crate) fn split_answers(
    kind: ProblemKind,
    tests: &[ParsedInput],
    bytes: &[u8],
) -> Result<Vec<Content>, String> {
    let text = decode_text(bytes, None).map_err(|error| error.to_string())?;
    if kind == ProblemKind::Solve {
        return split_boards(tests, bytes);
    }
    if kind == ProblemKind::Text {
        return Err(format!("a text problem takes a file for each of its {} graded tests", tests.len()));
    }
    let words: Vec<_> = text.split_whitespace().collect();
    if words.len() == tests.len() {
        return Ok(words.into_iter().map(|word| Content::Text(word.to_owned())).collect());
    }
    let is_long_enough_for_boards = text.len() >= Shape::CLASSIC.cell_count() * tests.len();
    if kind == ProblemKind::Euler && is_long_enough_for_boards {
        return split_boards(tests, bytes);
    }
    Err(format!("{} answers, where the {count} graded tests need {count}", words.len(), count = tests.len()))
}

fn split_boards(tests: &[ParsedInput], bytes: &[u8]) -> Result<Vec<Content>, String> {
    let mut expected = Vec::new();
    for test in tests {
        let symbols = test.symbols;
        expected.extend(test.boards.iter().map(|puzzle| ExpectedBoard { shape: puzzle.shape(), symbols }));
    }
    let boards = read_all(bytes, &ReadOptions::answers_to(&expected)).map_err(|error| error.to_string())?;
    let needed = expected.len();
    if boards.len() != needed {
        return Err(format!("{} boards, where the {} graded tests need {needed}", boards.len(), tests.len()));
    }
    let mut lines = boards.iter().zip(expected).map(|(board, expected)| line_for(board, expected.symbols));
    Ok(tests.iter().map(|test| Content::Text(lines.by_ref().take(test.boards.len()).collect())).collect())
}

/// A solved board shows which symbols it uses, so it is written in the symbols that a server of any release reads. Any
/// other board is written in the symbols of its test, since the server reads it in those.
fn line_for(board: &Board, test_symbols: Symbols) -> String {
    write_line(board, if board.is_solved() { Symbols::FromOne } else { test_symbols }) + "\n"
}
