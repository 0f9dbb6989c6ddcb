//! Boards to text that the reader reads back.

use crate::sudoku::{Board, Position};

/// How to write a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One character a cell: `.`, then 1-9 and A-P. It does not state the boxes.
    Line,
    /// Rows of numbers with spaces between them, 0 for empty. It does not state the boxes.
    Rows,
    /// A drawing with its boxes.
    Grid,
    /// A flat JSON array, 0 for empty. It does not state the boxes.
    Json,
}

/// Writes `board`, with no line end after its last line.
pub fn write_board(board: &Board, layout: Layout) -> String {
    let joined = |cells: &[u8], between| cells.iter().map(u8::to_string).collect::<Vec<_>>().join(between);
    match layout {
        Layout::Line => board.cells().iter().map(|&value| char::from(symbol(value))).collect(),
        Layout::Rows => board.rows().map(|row| joined(row, " ")).collect::<Vec<_>>().join("\n"),
        Layout::Grid => draw_marked(board, &[]),
        Layout::Json => format!("[{}]", joined(board.cells(), ",")),
    }
}

fn symbol(value: u8) -> u8 {
    // Arithmetic and not a table, so that a line of them vectorises.
    value
        + if value == 0 {
            b'.'
        } else if value > 9 {
            b'A' - 10
        } else {
            b'0'
        }
}

/// Appends `board` in the line layout.
pub(crate) fn push_line(board: &Board, text: &mut Vec<u8>) {
    text.extend(board.cells().iter().map(|&value| symbol(value)));
}

/// Draws `board`, with brackets round the `marked` cells.
pub(crate) fn draw_marked(board: &Board, marked: &[Position]) -> String {
    let shape = board.shape();
    let draw_cell = |row: usize, column: usize, value: u8| {
        let symbol = char::from(symbol(value));
        match marked {
            [] => format!(" {symbol}"),
            _ if marked.contains(&Position::of_index(row * shape.side() + column, shape)) => {
                format!("[{symbol}]")
            }
            _ => format!(" {symbol} "),
        }
    };
    let (cell_width, padding) = if marked.is_empty() { (2, " ") } else { (3, "") };
    let rule = format!("+{}", "-".repeat(cell_width * shape.box_columns() + padding.len()))
        .repeat(shape.box_rows())
        + "+";
    let mut text = rule.clone();
    for (row, cells) in board.rows().enumerate() {
        text += "\n|";
        for (column, &value) in cells.iter().enumerate() {
            text += &draw_cell(row, column, value);
            if (column + 1) % shape.box_columns() == 0 {
                text.extend([padding, "|"]);
            }
        }
        if (row + 1) % shape.box_rows() == 0 {
            text.extend(["\n", &rule]);
        }
    }
    text
}
