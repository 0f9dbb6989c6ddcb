//! Splits one text that answers all of a problem's tests into an answer for each.

use crate::{
    contest::{Content, ProblemKind},
    format::{Layout, ReadOptions, Symbols, decode_text, read_all, write_board},
    sudoku::{Board, Shape},
};

/// `tests` holds the boards of each graded test. The text holds a word or a sum for each test, or else
/// all the solved boards in order.
pub(crate) fn split_answers(
    kind: ProblemKind,
    tests: &[Vec<Board>],
    bytes: &[u8],
) -> Result<Vec<Content>, String> {
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    if kind == ProblemKind::Solve {
        return split_boards(tests, bytes);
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

fn split_boards(tests: &[Vec<Board>], bytes: &[u8]) -> Result<Vec<Content>, String> {
    let options = match common_shape(tests) {
        Some(shape) => ReadOptions::answer_to(shape, Symbols::default()),
        None => ReadOptions::default(),
    };
    let boards = read_all(bytes, &options).map_err(|error| error.to_string())?;
    let needed: usize = tests.iter().map(Vec::len).sum();
    if boards.len() != needed {
        return Err(format!("{} boards, where the {} graded tests need {needed}", boards.len(), tests.len()));
    }
    let mut lines = boards.iter().map(|board| write_board(board, Layout::Line) + "\n");
    Ok(tests.iter().map(|puzzles| Content::Text(lines.by_ref().take(puzzles.len()).collect())).collect())
}

fn common_shape(tests: &[Vec<Board>]) -> Option<Shape> {
    let mut shapes = tests.iter().flatten().map(Board::shape);
    let first = shapes.next()?;
    shapes.all(|shape| shape == first).then_some(first)
}
