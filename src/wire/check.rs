//! The requests and results of the checkers.

use super::{OnWire, board::read_options, v1};
use crate::{
    contest::{Check, CheckInput, Checker, GradeItem, GradedItem, Invalid, OpenCells, convert_each},
    judge::Recording,
    limits::{MAX_CELLS_PER_GRADE_RESULT, MAX_CONFLICT_CELLS_PER_REPLY},
    sudoku::Board,
};

pub(crate) fn read_check_input(
    text: String,
    boards: Vec<v1::Board>,
    options: Option<v1::ReadOptions>,
) -> Result<CheckInput, Invalid> {
    CheckInput::new(text, read_options(options)?, boards.iter().map(v1::Board::read))
}

pub(crate) fn read_solve_input(request: v1::SolveRequest) -> Result<CheckInput, Invalid> {
    if request.puzzles.is_empty() {
        return read_check_input(request.text, request.boards, request.read_options);
    }
    if !request.text.is_empty() || !request.boards.is_empty() {
        return Err(Invalid::new("puzzles", "give one of text, boards and puzzles"));
    }
    convert_each("puzzles", request.puzzles, v1::Puzzle::read).map(CheckInput::Puzzles)
}

pub(crate) fn read_recording(dry_run: bool) -> Recording {
    if dry_run { Recording::DryRun } else { Recording::Record }
}

/// The checker's answer for each board, with the conflicts until the reply is full. The Euler checker has
/// no answer for a single board.
pub(crate) fn check_results(checker: Checker, boards: &[Board]) -> Vec<v1::CheckResult> {
    if checker == Checker::Euler {
        return Vec::new();
    }
    let mut conflict_cells = 0;
    let mut results = Vec::with_capacity(boards.len());
    for board in boards {
        let passes = checker.passes(board);
        let conflicts_omitted = conflict_cells >= MAX_CONFLICT_CELLS_PER_REPLY && !board.is_valid();
        let conflicts = if conflicts_omitted { Vec::new() } else { board.conflicts() };
        conflict_cells += conflicts.iter().map(|conflict| conflict.cells.len()).sum::<usize>();
        results.push(v1::CheckResult {
            answer: checker.problem_kind().yes_or_no(passes).to_owned(),
            ok: passes,
            conflicts: conflicts.iter().map(Into::into).collect(),
            conflicts_omitted,
        });
    }
    results
}

pub(crate) fn read_grade_items(items: Vec<v1::GradeItem>) -> Result<Vec<GradeItem>, Invalid> {
    convert_each("items", items, |v1::GradeItem { id, puzzle, answer, typed_puzzle }| {
        let puzzle = match typed_puzzle {
            None => puzzle,
            Some(typed) if puzzle.is_empty() => {
                typed.into_text().map_err(|error| error.under("typed_puzzle"))?
            }
            Some(_) => return Err(Invalid::new("typed_puzzle", "give either puzzle or typed_puzzle")),
        };
        Ok(GradeItem { id, puzzle, answer })
    })
}

impl From<&GradedItem> for v1::GradeResult {
    fn from(GradedItem { item, grade }: &GradedItem) -> Self {
        Self {
            id: item.id.clone(),
            verdict: grade.verdict().number(),
            reason: grade.reason.number(),
            message: grade.message.clone(),
            cells: grade.cells.iter().take(MAX_CELLS_PER_GRADE_RESULT).map(Into::into).collect(),
            open_cells: grade.open_cells.map(|OpenCells { right, total }| v1::OpenCells { right, total }),
            answer: grade.answer.as_ref().map(Into::into),
        }
    }
}

impl From<Check> for v1::Check {
    fn from(check: Check) -> Self {
        Self {
            id: check.id.0,
            checker: check.checker.number(),
            create_time: Some(check.time.into()),
            caller: check.caller,
            board_count: check.board_count,
            ok_count: check.ok_count,
            sum: check.sum,
            boards: check.boards.iter().map(Into::into).collect(),
            results: check_results(check.checker, &check.boards),
            grades: check.graded_items.iter().map(Into::into).collect(),
        }
    }
}
