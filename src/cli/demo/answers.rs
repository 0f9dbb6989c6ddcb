//! Makes up the answers of the demo's teams, both right and wrong.

use anyhow::{Context, Result, bail};

use crate::{
    client::Test,
    format::{Layout, write_board},
    sudoku::{Board, Budget, Unit, euler_sum, solve},
    wire::v1::ProblemKind,
};

/// How well a made-up team answers a problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quality {
    Right,
    /// The team makes the usual mistake for the problem's kind.
    Careless,
    /// The team leaves a cell empty. If the answer is not a board, this is the same as `Careless`.
    Unfinished,
    Garbled,
}

pub(super) fn answer(kind: ProblemKind, test: &Test, quality: Quality) -> Result<String> {
    let board = test.boards.first().context("a test has no board")?;
    if quality == Quality::Garbled {
        return Ok("no idea".to_owned());
    }
    Ok(match kind {
        ProblemKind::Solved => says_solved(board, quality).to_string(),
        ProblemKind::Valid => says_valid(board, quality).to_string(),
        ProblemKind::Euler => corner_sum(&test.boards, quality)?.to_string(),
        ProblemKind::Text => bail!("the teams cannot answer a text problem"),
        ProblemKind::Solve | ProblemKind::Unspecified => write_board(&fill_in(board, quality)?, Layout::Line),
    })
}

fn says_solved(board: &Board, quality: Quality) -> bool {
    if quality == Quality::Right {
        return board.is_solved();
    }
    // The usual mistake is to check the rows and columns, and forget the boxes.
    board.conflicts().iter().all(|conflict| matches!(conflict.unit, Unit::Box(_)))
}

fn says_valid(board: &Board, quality: Quality) -> bool {
    if quality == Quality::Right {
        return board.is_valid();
    }
    // The usual mistake is to take "valid" for "solvable".
    solve(board).board().is_some()
}

fn corner_sum(puzzles: &[Board], quality: Quality) -> Result<u64> {
    // The usual mistake is to skip the first puzzle.
    let counted = if quality == Quality::Right { puzzles } else { &puzzles[1..] };
    Ok(euler_sum(counted, &mut Budget::default())?)
}

fn fill_in(puzzle: &Board, quality: Quality) -> Result<Board> {
    let solution = solve(puzzle).board().cloned().context("a puzzle has no solution")?;
    let first_empty_cell = puzzle.cells().iter().position(|&value| value == 0).unwrap_or(0);
    Ok(match quality {
        Quality::Right => solution,
        Quality::Unfinished => solution.with(first_empty_cell, 0),
        Quality::Careless | Quality::Garbled => {
            let wrong_value = solution.cells()[first_empty_cell] % 9 + 1;
            solution.with(first_empty_cell, wrong_value)
        }
    })
}
