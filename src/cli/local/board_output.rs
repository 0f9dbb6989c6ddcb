//! Prints a stream of boards in one layout, so that they can be read back.

use anyhow::Result;

use crate::{
    cli::terminal::{
        output::{Style, note},
        result_stream::ResultStream,
    },
    format::{Layout, push_line, write_board},
    sudoku::{Board, Shape},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum OutputLayout {
    /// A line a board, with . for an empty cell
    Line,
    /// Drawn, with its boxes
    Grid,
    /// One array of boards, each flat, with 0 for an empty cell
    Json,
}

pub(super) fn print_boards(boards: impl Iterator<Item = Result<Board>>, layout: OutputLayout) -> Result<()> {
    let style = if layout == OutputLayout::Json { Style::Json } else { Style::Text };
    let mut results = ResultStream::new(style);
    let mut printed = PrintedBoards::default();
    let mut text = Vec::new();
    for board in boards {
        let board = board?;
        text.clear();
        if printed.last_shape.is_some_and(|previous| needs_empty_line(previous, board.shape(), layout)) {
            text.push(b'\n');
        }
        match layout {
            OutputLayout::Line => push_line(&board, &mut text),
            OutputLayout::Grid => text.extend(write_board(&board, Layout::Grid).bytes()),
            OutputLayout::Json => text.extend(write_board(&board, Layout::Json).bytes()),
        }
        text.push(b'\n');
        results.write(&text)?;
        printed.add(board.shape());
    }
    results.finish()?;
    // A drawn grid shows its size and its boxes, so it always reads back as it was.
    if layout != OutputLayout::Grid {
        printed.advise_on_reading_back();
    }
    Ok(())
}

fn needs_empty_line(previous: Shape, next: Shape, layout: OutputLayout) -> bool {
    // Straight after a longer line, a shorter one would be read as a board that was cut off.
    layout == OutputLayout::Grid || previous.side() > next.side()
}

#[derive(Default)]
struct PrintedBoards {
    count: usize,
    last_shape: Option<Shape>,
    /// The first shape whose boxes are not the usual ones for its side.
    unusual_shape: Option<Shape>,
}

impl PrintedBoards {
    fn add(&mut self, shape: Shape) {
        let has_shape_changed = self.last_shape != Some(shape);
        if has_shape_changed && self.unusual_shape.is_none() && Shape::for_side(shape.side()) != Ok(shape) {
            self.unusual_shape = Some(shape);
        }
        self.last_shape = Some(shape);
        self.count += 1;
    }

    fn advise_on_reading_back(&self) {
        if let Some(shape) = self.unusual_shape {
            note(format!("note: this layout does not state the boxes; read it back with --box {shape}"));
        } else if self.count == 16 && self.last_shape.is_some_and(|shape| shape.side() == 4) {
            note("note: sixteen 4x4 boards look like one 16x16; read them back with --size 4");
        }
    }
}
