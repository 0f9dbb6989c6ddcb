//! The `convert` command: writes boards in another layout.

use anyhow::Result;

use super::board_output::{OutputLayout, print_boards};
use crate::cli::terminal::{board_input::BoardInput, failure::bad_input, output::Style};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The layout to write
    #[arg(long)]
    to: OutputLayout,
    #[command(flatten)]
    input: BoardInput,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    if style == Style::Json && args.to != OutputLayout::Json {
        return Err(bad_input("--json goes only with --to json"));
    }
    print_boards(args.input.boards()?, args.to)
}
