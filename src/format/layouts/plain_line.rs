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

/// Calls `read` on the first line of `text`, if that line is complete and is plain ASCII.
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
    match text.len() {
        COMPACT_ROWS_LENGTH => read_rows::<1>(text),
        SPACED_ROWS_LENGTH => read_rows::<2>(text),
        _ => board_of(text.try_into().ok()?),
    }
}

/// Reads nine rows, if they have a line end between each two, and a space wherever else there is no cell.
fn read_rows<const BYTES_PER_CELL: usize>(text: &[u8]) -> Option<Board> {
    let bytes_per_row = 8 * BYTES_PER_CELL + 2;
    let is_in_place = |(index, &byte): (usize, &u8)| match index % bytes_per_row {
        last if last == bytes_per_row - 1 => byte == b'\n',
        column => column.is_multiple_of(BYTES_PER_CELL) || byte == b' ',
    };
    let symbols = std::array::from_fn(|cell| text[cell / 9 * bytes_per_row + cell % 9 * BYTES_PER_CELL]);
    board_of(&symbols).filter(|_| text.iter().enumerate().all(is_in_place))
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
