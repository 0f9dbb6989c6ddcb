//! Streams the boards of a text, from whichever layout `choice` picks for each part of it.

mod choice;

use std::{
    fmt,
    io::{BufReader, Read},
};

use self::choice::{Chooser, Step};
use super::{
    error::{Fault, ReadError, Spot},
    layouts::{
        BoardStream, NestedReader,
        array::Array,
        one_line::Beside,
        plain_line::{self, PlainLine},
    },
    notation::Notation,
    options::ReadOptions,
    text::{
        board::{Found, no_board},
        decode::{Decoded, guess_encoding_of_boards},
        lines::LineWindow,
    },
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
    reader.state = State::Streaming(Box::new(Array::new(Spot::START, NESTED_READER)));
    reader.found().collect()
}

const NESTED_READER: NestedReader = NestedReader { read_single, read_array };

/// The boards of a stream, read in bounded memory. It ends after its first error, and a stream
/// without a board is an error.
pub struct Reader<R> {
    lines: LineWindow<BufReader<Decoded<R>>>,
    board_count: usize,
    options: ReadOptions,
    chooser: Chooser,
    state: State,
}

enum State {
    /// The layout of the next line has yet to be chosen.
    Choosing,
    /// A layout with many boards has the lines, until it runs out of boards.
    Streaming(Box<dyn BoardStream>),
    Ended,
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(board) = self.read_plain_line() {
            self.board_count += 1;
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
        let utf8 = Decoded::new(BufReader::with_capacity(bytes, input), guess_encoding_of_boards);
        let lines = LineWindow::new(BufReader::with_capacity(bytes, utf8), options.expects_letters());
        Self { lines, board_count: 0, options, chooser: Chooser::default(), state: State::Choosing }
    }

    /// After the last board, what was passed over that a user should know of, such as a count that disagrees.
    pub fn notes(&self) -> Vec<String> {
        self.chooser.notes(self.board_count)
    }

    /// The boards, each with how it was written.
    pub(crate) fn found(mut self) -> impl Iterator<Item = Result<Found, ReadError>> {
        std::iter::from_fn(move || self.next_found().transpose())
    }

    /// A shortcut through a run of lines that each hold a 9x9 board as 81 plain cells.
    ///
    /// The first of a run has always been read in the general way, which has checked it against the options
    /// and the lines before it.
    #[inline]
    fn read_plain_line(&mut self) -> Option<Board> {
        if !self.options.allows_plain_lines() || self.chooser.last_side != Some(9) {
            return None;
        }
        let last_number = self.lines.last_number();
        let bytes = self.lines.raw_bytes()?;
        let PlainLine { board, length } = match &mut self.state {
            State::Streaming(stream) => plain_line::read_record(bytes, |line| stream.read_plain(line))?,
            State::Choosing if self.options.column.is_none() => {
                let previous = self
                    .chooser
                    .last_line_board
                    .as_mut()
                    .filter(|previous| previous.line_number == last_number)?;
                let read = match previous.beside {
                    Beside::Nothing => plain_line::read_first_line(bytes)?,
                    _ => plain_line::read_record(bytes, |line| previous.read_plain(line))?,
                };
                previous.line_number += 1;
                read
            }
            State::Choosing | State::Ended => return None,
        };
        self.lines.skip_raw_line(length);
        Some(board)
    }

    /// Reads the next board in the general way. An error ends the reader, and gets its final form here.
    fn next_found(&mut self) -> Result<Option<Found>, ReadError> {
        let mut read = || {
            let Some(found) = self.read_board()? else { return Ok(None) };
            self.chooser.board_came(&found.board)?;
            self.board_count += 1;
            self.options.expect_next_board();
            Ok(Some(found))
        };
        read().map_err(|error: ReadError| {
            self.state = State::Ended;
            // A contestant cannot give options, so an error in an answer must not suggest one.
            self.lines.add_excerpt(if self.options.is_answer() { error.without_setting() } else { error })
        })
    }

    fn read_board(&mut self) -> Result<Option<Found>, ReadError> {
        loop {
            match &mut self.state {
                State::Choosing => match self.chooser.step(&mut self.lines, &self.options)? {
                    Step::Passed => {}
                    Step::Board(found) => return Ok(Some(found)),
                    Step::Stream(stream) => self.state = State::Streaming(stream),
                    Step::End => self.state = State::Ended,
                },
                State::Streaming(stream) => match stream.next_board(&mut self.lines, &self.options)? {
                    Some(found) => return Ok(Some(found)),
                    None => {
                        if let Some(objects) = stream.objects() {
                            self.chooser.objects = objects.clone();
                        }
                        self.state = State::Choosing;
                    }
                },
                State::Ended => return Ok(None),
            }
        }
    }
}
