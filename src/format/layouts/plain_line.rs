//! A shortcut for the commonest layout of all: a 9x9 board of digits and dots, read straight from its bytes.

use crate::sudoku::Board;

pub(crate) const CELLS: usize = 81;
/// The length of nine rows such as `530070000`, with a line end between each two.
const COMPACT_ROWS_LENGTH: usize = 89;
/// The length of nine rows such as `5 3 0 0 7 0 0 0 0`, with a line end between each two.
const SPACED_ROWS_LENGTH: usize = 161;

pub(crate) struct PlainLine {
    pub board: Board,
    /// The length in bytes, with the line end.
    pub length: usize,
}

/// Reads the line that `text` starts with, if it is 81 cells and nothing else.
#[inline]
pub(crate) fn read_first_line(text: &[u8]) -> Option<PlainLine> {
    let (symbols, rest) = text.split_first_chunk::<CELLS>()?;
    let line_end_length = match rest {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    Some(PlainLine { board: board_of(symbols)?, length: CELLS + line_end_length })
}

/// Has `read` find the board in the line that `text` starts with, if that line is whole and plain ASCII.
#[inline]
pub(crate) fn read_record(text: &[u8], read: impl FnOnce(&str) -> Option<Board>) -> Option<PlainLine> {
    let length = memchr::memchr(b'\n', text)? + 1;
    let line = text[..length - 1].strip_suffix(b"\r").unwrap_or(&text[..length - 1]);
    let is_plain =
        line.iter().fold(true, |plain, &byte| plain & ((b' '..=b'~').contains(&byte) | (byte == b'\t')));
    Some(PlainLine { board: read(str::from_utf8(line).ok().filter(|_| is_plain)?)?, length })
}

#[inline]
pub(crate) fn read_field(field: &str) -> Option<Board> {
    board_of(field.as_bytes().try_into().ok()?)
}

/// Reads a text that is one line of 81 cells, or nine rows of nine, and nothing else.
pub(crate) fn read_whole_text(text: &[u8]) -> Option<Board> {
    let text = text.trim_ascii_end();
    let spacing = match text.len() {
        CELLS => Spacing { bytes_per_cell: 1, bytes_per_row: 9 },
        COMPACT_ROWS_LENGTH => Spacing { bytes_per_cell: 1, bytes_per_row: 10 },
        SPACED_ROWS_LENGTH => Spacing { bytes_per_cell: 2, bytes_per_row: 18 },
        _ => return None,
    };
    let is_one_line = text.len() == CELLS;
    if !is_one_line && !spacing.separates_rows_of(text) {
        return None;
    }
    board_of(&std::array::from_fn(|cell| text[spacing.index_of(cell)]))
}

#[derive(Clone, Copy)]
struct Spacing {
    bytes_per_cell: usize,
    bytes_per_row: usize,
}

impl Spacing {
    #[inline]
    fn index_of(self, cell: usize) -> usize {
        cell / 9 * self.bytes_per_row + cell % 9 * self.bytes_per_cell
    }

    /// Whether `text` has a line end after each row, and a space wherever else there is no cell.
    #[inline]
    fn separates_rows_of(self, text: &[u8]) -> bool {
        text.iter().enumerate().all(|(index, &byte)| {
            let column = index % self.bytes_per_row;
            if column == self.bytes_per_row - 1 {
                byte == b'\n'
            } else {
                column.is_multiple_of(self.bytes_per_cell) || byte == b' '
            }
        })
    }
}

/// The symbols are checked together at the end. With no branch for each cell, the loop vectorises.
#[inline]
fn board_of(symbols: &[u8; CELLS]) -> Option<Board> {
    let mut cells = [0; CELLS];
    let mut largest = 0;
    for (cell, &symbol) in cells.iter_mut().zip(symbols) {
        *cell = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then(|| Board::classic(cells))
}
