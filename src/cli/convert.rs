use anyhow::Result;

use super::{
    failure::bad_input,
    input::Input,
    output::{Items, Style, note},
};
use crate::{
    format::{Layout, push_line, write_board},
    sudoku::{Board, Shape},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Target {
    /// A line a board, with . for an empty cell
    Line,
    /// Drawn, with its boxes
    Grid,
    /// One array of boards, each flat, with 0 for an empty cell
    Json,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The layout to write
    #[arg(long)]
    to: Target,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    if style == Style::Json && args.to != Target::Json {
        return Err(bad_input("--json goes only with --to json"));
    }
    write_all(args.input.boards()?, args.to)
}

pub(super) fn write_all(boards: impl Iterator<Item = Result<Board>>, target: Target) -> Result<()> {
    let mut items = Items::new(if target == Target::Json { Style::Json } else { Style::Text });
    let (mut text, mut last, mut count, mut lost) = (Vec::new(), None, 0, None);
    for board in boards {
        let board = board?;
        let (shape, before) = (board.shape(), last.replace(board.shape()));
        text.clear();
        // After a longer line, a shorter one would be taken for a cut-off board.
        if before.is_some_and(|before| target == Target::Grid || before.side() > shape.side()) {
            text.push(b'\n');
        }
        match target {
            Target::Line => push_line(&board, &mut text),
            Target::Grid => text.extend(write_board(&board, Layout::Grid).bytes()),
            Target::Json => text.extend(write_board(&board, Layout::Json).bytes()),
        }
        text.push(b'\n');
        items.write(&text)?;
        count += 1;
        lost = lost.or((before != last && Shape::for_side(shape.side()) != Ok(shape)).then_some(shape));
    }
    items.finish()?;
    match (lost, last) {
        _ if target == Target::Grid => {}
        (Some(shape), _) => {
            note(format!("note: this layout does not state the boxes; read it back with --box {shape}"))
        }
        (_, Some(shape)) if (shape.side(), count) == (4, 16) => {
            note("note: sixteen 4x4 boards look like one 16x16; read them back with --size 4")
        }
        _ => {}
    }
    Ok(())
}
