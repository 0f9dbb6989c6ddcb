//! Chooses which column of a data set, or which member of a JSON object, holds the boards.

use super::{fields, marks::is_empty_word};
use crate::{
    format::{
        error::{ReadError, Setting, Spot, escape},
        options::ReadOptions,
    },
    limits::MIN_SIDE,
};

/// What the puzzle's column is usually called, with the best name first. A name may also end in an `s`.
pub(crate) const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "quiz", "quizze", "givens", "question", "board", "grid", "sudoku", "input", "problem",
    "mission",
];
const SOLUTION_NAMES: [&str; 2] = ["solution", "answer"];

/// The index in `names` of the column to read. It is the one that the options ask for, or else the one
/// that is named like a puzzle, or else the only one that `holds_board`. An error points at `spot`.
pub(crate) fn choose(
    names: &[&str],
    holds_board: impl Fn(usize) -> bool,
    spot: Spot,
    options: &ReadOptions,
) -> Result<usize, ReadError> {
    let error = |fault: &str| {
        spot.error(format!("{fault} among {}", escape(&names.join(", ")))).settled_by(Setting::Column)
    };
    if let Some(column) = &options.column {
        return column.index_among(names).ok_or_else(|| error(&format!("no column {}", column.quoted())));
    }
    let with_board: Vec<_> = (0..names.len()).filter(|&index| holds_board(index)).collect();
    if options.is_answer() && with_board.len() > 1 {
        return Err(error("more than one board"));
    }
    if let Some(index) = puzzle_by_name(names, &with_board, options) {
        return Ok(index);
    }
    let is_solution = |index: usize| has_any_name(names[index], &SOLUTION_NAMES);
    let not_solutions: Vec<_> = with_board.iter().copied().filter(|&index| !is_solution(index)).collect();
    if let [only] = not_solutions[..] {
        return Ok(only);
    }
    match with_board[..] {
        // Rows of letters look like words, but an answer's only member can be nothing else than its board.
        [] if options.is_answer() && names.len() == 1 => Ok(0),
        [] => Err(error("no board")),
        [only] => Ok(only),
        _ => Err(error("more than one board")),
    }
}

fn puzzle_by_name(names: &[&str], with_board: &[usize], options: &ReadOptions) -> Option<usize> {
    for known in PUZZLE_NAMES {
        if let Some(&index) = with_board.iter().find(|&&index| has_name(names[index], known)) {
            return Some(index);
        }
    }
    if options.is_answer() {
        return None;
    }
    // A puzzle column that is empty or damaged in the first record is still the puzzle column.
    names.iter().position(|name| has_any_name(name, &PUZZLE_NAMES))
}

fn has_any_name(heading: &str, names: &[&str]) -> bool {
    names.iter().any(|name| has_name(heading, name))
}

fn has_name(heading: &str, name: &str) -> bool {
    let heading = heading.trim().to_lowercase();
    heading == name || heading.strip_suffix('s') == Some(name)
}

/// Whether the `text` of a column is a board, or was meant as one, in any layout.
pub(crate) fn is_meant_as_board(text: &str) -> bool {
    // Spreadsheets keep a long number as text by writing `'530...` or `="530..."`.
    let text = text.trim().trim_start_matches(['\'', '=', '"']).trim_end_matches('"');
    fields::is_board(text) || fields::is_near_board(text) || is_separated_cells(text)
}

fn is_separated_cells(text: &str) -> bool {
    if !text.contains([' ', ',', '\n']) {
        return false;
    }
    let cell_characters = text.bytes().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).count();
    let mut letter_runs = text.split(|c: char| !c.is_ascii_alphabetic());
    let lone_letters = letter_runs.clone().filter(|run| run.len() == 1).count();
    cell_characters + lone_letters >= MIN_SIDE * MIN_SIDE
        && letter_runs.all(|run| run.len() <= 1 || is_empty_word(run))
}
