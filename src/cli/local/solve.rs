//! The `solve` command: prints one line for each puzzle in a stream.

use anyhow::Result;

use super::parallel::Threads;
use crate::{
    cli::terminal::{board_input::BoardInput, output::Style, result_stream::ResultStream},
    format::push_line,
    limits::MAX_SOLVER_STEPS_PER_PUZZLE,
    sudoku::{Board, Budget, Solutions, solve_all},
    wire::{to_json, v1},
};

/// The 81 cells of a 9x9 solution, and the newline.
const USUAL_BYTES_PER_LINE: usize = 82;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    threads: Threads,
    /// The most solver steps for one puzzle, after which it is undecided
    #[arg(long, value_name = "N", default_value_t = MAX_SOLVER_STEPS_PER_PUZZLE)]
    steps: u64,
    #[command(flatten)]
    input: BoardInput,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    let mut results = ResultStream::new(style);
    args.threads.process(
        args.input.boards()?,
        |batch| solve_to_lines(batch.items(), args.steps, style),
        |lines| Ok(results.write(&lines?)?),
    )?;
    results.finish()
}

fn solve_to_lines(puzzles: &[Board], max_steps_per_puzzle: u64, style: Style) -> Result<Vec<u8>> {
    let mut lines = Vec::with_capacity(puzzles.len() * USUAL_BYTES_PER_LINE);
    for solutions in &solve_all(puzzles, &mut Budget::per_puzzle(max_steps_per_puzzle)) {
        match style {
            Style::Json => serde_json::to_writer(&mut lines, &to_json(&v1::SolveResult::from(solutions))?)?,
            Style::Text => push_text(solutions, &mut lines),
        }
        lines.push(b'\n');
    }
    Ok(lines)
}

fn push_text(solutions: &Solutions, lines: &mut Vec<u8>) {
    match solutions {
        Solutions::One(solution) => push_line(solution, lines),
        Solutions::None => lines.extend(b"none"),
        Solutions::Many(_) => lines.extend(b"many"),
        Solutions::Undecided => lines.extend(b"undecided"),
    }
}
