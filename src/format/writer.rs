//! Writes boards as text that the reader reads back.

use super::{notation::Notation, options::Symbols};
use crate::sudoku::{Board, Position};

/// How to write a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One character for each cell: `.`, then 1-9 and A-P. The boxes are not shown.
    Line,
    /// Rows of numbers with spaces between them, 0 for empty. The boxes are not shown.
    Rows,
    /// A drawing with its boxes.
    Grid,
    /// A flat JSON array, 0 for empty. The boxes are not shown.
    Json,
}

/// Writes `board`, with no line end after its last line.
pub fn write_board(board: &Board, layout: Layout) -> String {
    match layout {
        Layout::Line => write_line(board, Symbols::FromOne),
        Layout::Rows => write_rows(board, Notation::default()),
        Layout::Grid => write_drawing(board, Symbols::FromOne),
        Layout::Json => format!("[{}]", join_cells(board.cells(), Notation::default(), ",")),
    }
}

/// Like [`Layout::Line`], in these symbols.
pub(crate) fn write_line(board: &Board, symbols: Symbols) -> String {
    board.cells().iter().map(|&value| symbols.character(value)).collect()
}

/// Like [`Layout::Rows`], in this notation.
pub(crate) fn write_rows(board: &Board, notation: Notation) -> String {
    board.rows().map(|row| join_cells(row, notation, " ")).collect::<Vec<_>>().join("\n")
}

/// Like [`Layout::Grid`], in these symbols.
pub(crate) fn write_drawing(board: &Board, symbols: Symbols) -> String {
    draw_marked(board, symbols, &[])
}

fn join_cells(values: &[u8], notation: Notation, separator: &str) -> String {
    values.iter().map(|&value| notation.word(value)).collect::<Vec<_>>().join(separator)
}

/// Appends `board` in the line layout.
pub(crate) fn push_line(board: &Board, text: &mut Vec<u8>) {
    // Use arithmetic and not a table, so that the compiler can vectorise the loop.
    let symbol = |&value: &u8| match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => b'A' - 10 + value,
    };
    text.extend(board.cells().iter().map(symbol));
}

/// Draws `board`, with brackets round the `marked` cells.
pub(crate) fn draw_marked(board: &Board, symbols: Symbols, marked: &[Position]) -> String {
    let shape = board.shape();
    // With marks, every cell has room for brackets. Without them, neighbouring cells share one space.
    let cell_width = if marked.is_empty() { 2 } else { 3 };
    let padding_before_bar = if marked.is_empty() { " " } else { "" };
    let box_width = cell_width * shape.box_columns() + padding_before_bar.len();
    let rule = format!("+{}", "-".repeat(box_width)).repeat(shape.boxes_across()) + "+";

    let rows_between_rules = if shape.has_boxes() { shape.box_rows() } else { shape.side() };
    let mut text = rule.clone();
    for (index, &value) in board.cells().iter().enumerate() {
        let position = Position::of_index(index, shape);
        if position.column == 1 {
            text += "\n|";
        }
        let symbol = symbols.character(value);
        let cell = if marked.contains(&position) { format!("[{symbol}]") } else { format!(" {symbol} ") };
        text += &cell[..cell_width];
        if (index + 1).is_multiple_of(shape.box_columns()) {
            text = text + padding_before_bar + "|";
        }
        if (index + 1).is_multiple_of(shape.side() * rows_between_rules) {
            text = text + "\n" + &rule;
        }
    }
    text
}
