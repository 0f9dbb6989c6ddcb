//! Prints a stream of boards or puzzles in one layout, so that they can be read back.

use anyhow::Result;

use super::puzzle_record::PuzzleRecord;
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, Style, note},
        result_stream::ResultStream,
    },
    format::{
        Layout,
        published::{Caption, Document, write_fpuzzles},
        push_line,
        rules_in_words::{write_rules, write_text},
        svg::write_svg,
        write_board,
    },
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
    /// A record on each line, with an id, the puzzle, its solution, its rating and its rules in words
    Jsonl,
    /// An f-puzzles file on each line, which keeps a variant's rules
    Fpuzzles,
    /// A picture of one puzzle, with its rules drawn
    Svg,
    /// The givens, and the known rules in words, for a prompt or a screen reader
    Text,
}

impl OutputLayout {
    /// Whether the layout can be combined with `--json`.
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Fpuzzles)
    }
}

pub(super) fn print_puzzles(
    puzzles: impl Iterator<Item = Result<Document>>,
    layout: OutputLayout,
    style: Style,
) -> Result<()> {
    let layout = match layout {
        OutputLayout::Line => Layout::Line,
        OutputLayout::Grid => Layout::Grid,
        OutputLayout::Json => Layout::Json,
        OutputLayout::Jsonl => {
            return print_lines(puzzles, style, |one| Ok(serde_json::to_string(&PuzzleRecord::new(one))?));
        }
        OutputLayout::Fpuzzles => return print_lines(puzzles, style, |one| Ok(write_fpuzzles(one))),
        OutputLayout::Svg => return print_picture(puzzles),
        OutputLayout::Text => return print_texts(puzzles),
    };
    let refusal = |_| {
        bad_input("a variant would lose its rules in this layout; use --to fpuzzles, --to svg or --to text")
    };
    print_boards(puzzles.map(|one| one?.puzzle.into_classic().map_err(refusal)), layout)
}

fn print_lines(
    puzzles: impl Iterator<Item = Result<Document>>,
    style: Style,
    write: fn(&Document) -> Result<String>,
) -> Result<()> {
    let mut results = ResultStream::new(style);
    for one in puzzles {
        results.write((write(&one?)? + "\n").as_bytes())?;
    }
    results.finish()
}

fn print_texts(puzzles: impl Iterator<Item = Result<Document>>) -> Result<()> {
    let mut results = ResultStream::new(Style::Text);
    for (index, one) in puzzles.enumerate() {
        let separator = if index == 0 { "" } else { "\n---\n\n" };
        results.write(format!("{separator}{}\n", write_text(&one?)).as_bytes())?;
    }
    results.finish()
}

fn print_picture(puzzles: impl Iterator<Item = Result<Document>>) -> Result<()> {
    match &puzzles.take(2).collect::<Result<Vec<_>>>()?[..] {
        [only] => {
            let caption = Caption { ruleset: write_rules(only), ..only.caption.clone() };
            output::line(write_svg(&only.puzzle, only.artwork.as_ref(), only.symbols, &caption.to_text()))
        }
        _ => Err(bad_input("--to svg draws exactly one puzzle")),
    }
}

fn print_boards(boards: impl Iterator<Item = Result<Board>>, layout: Layout) -> Result<()> {
    let style = if layout == Layout::Json { Style::Json } else { Style::Text };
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
            Layout::Line => push_line(&board, &mut text),
            _ => text.extend(write_board(&board, layout).bytes()),
        }
        text.push(b'\n');
        results.write(&text)?;
        printed.add(board.shape());
    }
    results.finish()?;
    // A drawn grid shows its size and its boxes, so it always reads back as it was.
    if layout != Layout::Grid {
        printed.advise_on_reading_back();
    }
    Ok(())
}

fn needs_empty_line(previous: Shape, next: Shape, layout: Layout) -> bool {
    // Straight after a longer line, a shorter one would be read as a board that was cut off.
    layout == Layout::Grid || previous.side() > next.side()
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
