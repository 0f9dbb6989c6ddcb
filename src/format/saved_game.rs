//! What SadMan's `.sdk` and Simple Sudoku's `.ss` save beside the puzzle.

use super::{Column, ReadError, ReadOptions, lines::Line};

const SECTIONS: [&str; 5] = ["Puzzle", "State", "PencilMarks", "Colours", "Colors"];

#[derive(Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    Read,
    Skipped,
}

/// What to do with the lines after `line`, if it starts a section.
pub(super) fn section(line: &Line, options: &ReadOptions) -> Option<Section> {
    let name = line.text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is = |other: &str| name.eq_ignore_ascii_case(other);
    let wanted = match &options.column {
        Some(Column::Name(column)) => is(column),
        // A solver's work is in the state, so an answer with both is two boards, not the bare puzzle.
        _ => is("Puzzle") || (is("State") && options.is_answer()),
    };
    SECTIONS.into_iter().any(is).then_some(if wanted { Section::Read } else { Section::Skipped })
}

/// Whether `line` is an entry of the log of moves, such as `I171` or `E450023`, that follows a grid.
pub(super) fn is_move(line: &Line, options: &ReadOptions) -> Result<bool, ReadError> {
    let digits = line.text.trim().strip_prefix(['I', 'E']).unwrap_or_default();
    let is_move = matches!(digits.len(), 3 | 5 | 6) && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_move && options.is_answer() {
        return Err(line.start().error("a log of moves follows the grid; send the filled grid itself"));
    }
    Ok(is_move)
}
