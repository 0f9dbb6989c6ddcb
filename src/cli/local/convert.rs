//! The `convert` command: writes boards in another layout, or draws a puzzle.

use anyhow::Result;

use super::board_output::{OutputLayout, print_puzzles};
use crate::cli::terminal::{
    board_input::{BoardInput, Contents},
    failure::bad_input,
    output::Style,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The layout to write
    #[arg(long)]
    to: OutputLayout,
    #[command(flatten)]
    input: BoardInput,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    if style == Style::Json && !args.to.is_json() {
        return Err(bad_input("--json goes only with --to json or --to fpuzzles"));
    }
    match args.input.open()? {
        Contents::Boards(boards) => print_puzzles(boards.map(|board| Ok(board?.into())), args.to, style),
        Contents::Documents(documents) => print_puzzles(documents, args.to, style),
    }
}
