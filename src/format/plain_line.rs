//! The commonest line of all, 81 digits and dots, read straight from its bytes.

use crate::sudoku::Board;

const CELLS: usize = 81;

/// The board of the line that `text` starts with, and the line's length with its end.
#[inline]
pub(super) fn read(text: &[u8]) -> Option<(Board, usize)> {
    let (cells, rest) = text.split_first_chunk::<CELLS>()?;
    let ending = match rest {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    Some((board(cells)?, CELLS + ending))
}

/// The board of a text that is such a line, or nine such rows, and nothing else.
pub(super) fn read_whole(text: &[u8]) -> Option<Board> {
    let text = text.trim_ascii_end();
    let (cell_step, row_step) = match text.len() {
        CELLS => (1, 9),
        89 => (1, 10),
        161 => (2, 18),
        _ => return None,
    };
    let is_separator = |at: usize| match at % row_step {
        column if column == row_step - 1 && row_step > 9 => text[at] == b'\n',
        column => column % cell_step == 0 || text[at] == b' ',
    };
    let cells = std::array::from_fn(|cell| text[cell / 9 * row_step + cell % 9 * cell_step]);
    (text.len() == CELLS || (0..text.len()).all(is_separator)).then(|| board(&cells))?
}

/// Without a branch for each cell, so that it vectorises.
#[inline]
fn board(symbols: &[u8; CELLS]) -> Option<Board> {
    let (mut cells, mut largest) = ([0; CELLS], 0);
    for (cell, &symbol) in cells.iter_mut().zip(symbols) {
        *cell = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then(|| Board::classic(cells))
}
