//! Recognises what SadMan's `.sdk` files and Simple Sudoku's `.ss` files save beside the puzzle.

use crate::format::{Column, ReadOptions, Result, text::Line};

const SECTION_NAMES: [&str; 5] = ["Puzzle", "State", "PencilMarks", "Colours", "Colors"];

/// What is done with the lines of an `.sdk` section.
#[derive(PartialEq, Eq)]
pub(crate) enum Section {
    Read,
    Skipped,
}

/// The section that `line` starts, if it is a name such as `[Puzzle]`.
pub(crate) fn section_started_by(line: &Line, options: &ReadOptions) -> Option<Section> {
    let name = line.text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_named = |other: &str| name.eq_ignore_ascii_case(other);
    if !SECTION_NAMES.into_iter().any(is_named) {
        return None;
    }
    let is_wanted = match &options.column {
        Some(Column::Name(column)) => is_named(column),
        // A player's work is saved in the state. An answer with both sections is therefore read as two
        // boards and refused, and is not graded as if it were the bare puzzle.
        _ => is_named("Puzzle") || (is_named("State") && options.is_answer()),
    };
    Some(if is_wanted { Section::Read } else { Section::Skipped })
}

/// Whether `line` is an entry such as `I171` or `E450023`, from the log of moves that follows an `.ss` grid.
/// In an answer, such an entry is an error.
pub(crate) fn is_move(line: &Line, options: &ReadOptions) -> Result<bool> {
    let Some(digits) = line.text.trim().strip_prefix(['I', 'E']) else { return Ok(false) };
    let is_move = matches!(digits.len(), 3 | 5 | 6) && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_move && options.is_answer() {
        return Err(line.start().error("a log of moves follows the grid; send the filled grid itself"));
    }
    Ok(is_move)
}
