//! Streams the boards of a text, from whichever layout `choice` picks for each part of it.

mod choice;

use std::{
    fmt,
    io::{BufReader, Read},
};

use self::choice::Chooser;
use super::{
    Fault, Found, Notation, ReadError, ReadOptions, Spot,
    layouts::{NestedReader, plain_line},
    text::{board::no_board, decode::Decoded, lines::LineWindow},
};
use crate::sudoku::Board;

/// A stream's encoding is chosen from this much of it.
const BUFFER_BYTES: usize = 128 * 1024;

/// Every board of `text`, which holds at least one.
pub fn read_all(text: &[u8], options: &ReadOptions) -> Result<Vec<Board>, ReadError> {
    Reader::of_text(text, options).collect()
}

/// The only board of `text`.
pub fn read_one(text: &[u8], options: &ReadOptions) -> Result<Board, ReadError> {
    read_single(text, options).map(|found| found.board)
}

/// The only board of `text`, with how it was written.
pub(crate) fn read_single(text: &[u8], options: &ReadOptions) -> Result<Found, ReadError> {
    if options.allows_plain_lines()
        && options.column.is_none()
        && let Some(board) = plain_line::read_whole_text(text)
    {
        return Ok(Found { board, notation: Notation::default(), spot: Spot::START, cell_spots: Vec::new() });
    }
    let mut reader = Reader::of_text(text, options);
    let first = reader.next_found()?.ok_or_else(|| no_board(Spot::START))?;
    if let Some(second) = reader.next_found()? {
        let error = second.spot.error("a second board, where one is expected").of_kind(Fault::SeveralBoards);
        return Err(reader.lines.add_excerpt(error));
    }
    Ok(first)
}

/// Every board of `text`, which is known to start with an array.
fn read_array(text: &[u8], options: &ReadOptions) -> Result<Vec<Found>, ReadError> {
    let mut reader = Reader::of_text(text, options);
    reader.chooser.start_array(Spot::START);
    reader.found().collect()
}

const NESTED_READER: NestedReader = NestedReader { read_single, read_array };

/// Iterates over the boards of a stream, in bounded memory. Iteration stops after the first error, and a stream
/// without a board is an error.
pub struct Reader<R> {
    lines: LineWindow<BufReader<Decoded<R>>>,
    chooser: Chooser,
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.chooser.options).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(board) = self.chooser.read_plain_line(&mut self.lines) {
            return Some(Ok(board));
        }
        let result = self.next_found().transpose()?;
        Some(result.map(|found| found.board))
    }
}

impl<'text> Reader<&'text [u8]> {
    /// A short text gets small buffers.
    pub(crate) fn of_text(text: &'text [u8], options: &ReadOptions) -> Self {
        Self::with_buffer(BUFFER_BYTES.min(text.len() + 4), text, options.clone())
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self::with_buffer(BUFFER_BYTES, input, options)
    }

    fn with_buffer(bytes: usize, input: R, options: ReadOptions) -> Self {
        let utf8 = Decoded::new(BufReader::with_capacity(bytes, input));
        let lines = LineWindow::new(BufReader::with_capacity(bytes, utf8), options.expects_letters());
        Self { lines, chooser: Chooser::new(options) }
    }

    /// Returns warnings about skipped text, such as a board count that is wrong. Call this after the last board.
    pub fn warnings(&self) -> Vec<String> {
        self.chooser.notes()
    }

    /// Returns a message if the count at the start of the text is wrong. Call this after the last board.
    pub(crate) fn wrong_count(&self) -> Option<String> {
        self.chooser.wrong_count()
    }

    /// The boards, each with how it was written.
    pub(crate) fn found(&mut self) -> impl Iterator<Item = Result<Found, ReadError>> {
        std::iter::from_fn(move || self.next_found().transpose())
    }

    /// Reads the next board in the general way. An error gets its final form here.
    fn next_found(&mut self) -> Result<Option<Found>, ReadError> {
        self.chooser.next_board(&mut self.lines).map_err(|error| {
            // A contestant cannot give options, so an error in an answer must not suggest one.
            let is_answer = self.chooser.options.is_answer();
            self.lines.add_excerpt(if is_answer { error.without_setting() } else { error })
        })
    }
}
