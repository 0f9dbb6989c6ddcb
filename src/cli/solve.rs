use anyhow::Result;

use super::{
    input::Input,
    output::{Items, Style},
    parallel::Threads,
};
use crate::{
    format::push_line,
    limits::MAX_SOLVER_STEPS_PER_PUZZLE,
    sudoku::{Board, Budget, Solutions, solve_all},
    wire::{to_json, v1},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    threads: Threads,
    /// The most solver steps for one puzzle, after which it is undecided
    #[arg(long, value_name = "N", default_value_t = MAX_SOLVER_STEPS_PER_PUZZLE)]
    steps: u64,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    let work = |puzzles: &[Board], _| {
        let mut lines = Vec::with_capacity(puzzles.len() * 82);
        for found in &solve_all(puzzles, &mut Budget::per_puzzle(args.steps)) {
            match found {
                found if style == Style::Json => {
                    serde_json::to_writer(&mut lines, &to_json(&v1::SolveResult::from(found))?)?
                }
                Solutions::One(solution) => push_line(solution, &mut lines),
                Solutions::None => lines.extend(b"none"),
                Solutions::Many(_) => lines.extend(b"many"),
                Solutions::Undecided => lines.extend(b"undecided"),
            }
            lines.push(b'\n');
        }
        anyhow::Ok(lines)
    };
    let mut items = Items::new(style);
    args.threads.run(args.input.boards()?, work, |lines| Ok(items.write(&lines?)?))?;
    items.finish()
}
