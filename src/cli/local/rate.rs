//! The `rate` command: prints how hard each puzzle in a stream is for a person.

use std::io::Write;

use anyhow::Result;

use super::parallel::{Batch, Threads};
use crate::{
    cli::terminal::{board_input::BoardInput, output::Style, result_stream::ResultStream},
    limits::MAX_SOLVER_STEPS_PER_PUZZLE,
    sudoku::{Board, Budget, Rating, rate, search_boards},
    wire::{to_json, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: BoardInput,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    let mut results = ResultStream::new(style);
    args.threads.process(
        args.input.boards()?,
        |batch: &Batch<Board>| rate_each(batch.items(), style),
        |lines| Ok(results.write(&lines?)?),
    )?;
    results.finish()
}

fn rate_each(puzzles: &[Board], style: Style) -> Result<Vec<u8>> {
    let results = search_boards(puzzles, &mut Budget::per_puzzle(MAX_SOLVER_STEPS_PER_PUZZLE));
    let mut lines = Vec::new();
    for (puzzle, found) in puzzles.iter().zip(&results) {
        match (style, rate(puzzle, found)) {
            (Style::Json, rating) => {
                serde_json::to_writer(&mut lines, &to_json(&v1::RateResult::from(rating))?)?
            }
            (Style::Text, Ok(Rating { looks, hardest_step, difficulty })) => {
                write!(lines, "{looks:.1}\t{}\t{}", hardest_step.word(), difficulty.word())?;
            }
            (Style::Text, Err(why)) => write!(lines, "{why}")?,
        }
        lines.push(b'\n');
    }
    Ok(lines)
}
