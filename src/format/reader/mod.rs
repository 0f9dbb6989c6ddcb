//! Streams the boards of a text, from whichever layout `choice` picks for each part of it.

mod choice;

use std::{fmt, io::Read};

use self::choice::{Chooser, Step};
use super::{
    error::{ReadError, Spot},
    layouts::{BoardStream, NestedReader, array::Array, plain_line},
    notation::Notation,
    options::ReadOptions,
    text::{
        board::{Found, no_board},
        lines::LineWindow,
    },
};
use crate::sudoku::Board;

/// Every board of `text`, which holds at least one.
pub fn read_all(text: &[u8], options: &ReadOptions) -> Result<Vec<Board>, ReadError> {
    Reader::new(text, options.clone()).collect()
}

/// The only board of `text`.
pub fn read_one(text: &[u8], options: &ReadOptions) -> Result<Board, ReadError> {
    read_single(text, options).map(|found| found.board)
}

/// The only board of `text`, with how it was written.
pub(crate) fn read_single(text: &[u8], options: &ReadOptions) -> Result<Found, ReadError> {
    if options.allows_plain_lines()
        && let Some(board) = plain_line::read_whole_text(text)
    {
        return Ok(Found { board, notation: Notation::default(), spot: Spot::START, cell_spots: Vec::new() });
    }
    let mut reader = Reader::new(text, options.clone());
    let first = reader.next_found()?.ok_or_else(|| no_board(Spot::START))?;
    if let Some(second) = reader.next_found()? {
        return Err(reader.lines.add_excerpt(second.spot.error("a second board, where one is expected")));
    }
    Ok(first)
}

/// Every board of `text`, which is known to start with an array.
fn read_array(text: &[u8], options: &ReadOptions) -> Result<Vec<Found>, ReadError> {
    let mut reader = Reader::new(text, options.clone());
    reader.state = State::Streaming(Box::new(Array::new(Spot::START, NESTED_READER)));
    reader.found().collect()
}

const NESTED_READER: NestedReader = NestedReader { read_single, read_array };

/// The boards of a stream, read in bounded memory. It ends after its first error, and a stream
/// without a board is an error.
pub struct Reader<R> {
    lines: LineWindow<R>,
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
            return Some(Ok(board));
        }
        let result = self.next_found().transpose()?;
        Some(result.map(|found| found.board))
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        let lines = LineWindow::new(input, options.expects_letters());
        Self { lines, options, chooser: Chooser::default(), state: State::Choosing }
    }

    /// The boards, each with how it was written.
    pub(crate) fn found(mut self) -> impl Iterator<Item = Result<Found, ReadError>> {
        std::iter::from_fn(move || self.next_found().transpose())
    }

    /// A shortcut through a run of lines that each hold a 9x9 board and nothing else.
    ///
    /// It applies only directly under such a board. So the first of a run has always been read in the
    /// general way, which has checked it against the options and the lines before it.
    #[inline]
    fn read_plain_line(&mut self) -> Option<Board> {
        let previous = self.chooser.last_line_board.as_mut()?;
        let continues_run =
            previous.line_number == self.lines.last_number() && previous.cell_count == plain_line::CELLS;
        if !continues_run || !self.options.allows_plain_lines() {
            return None;
        }
        let line = plain_line::read_first_line(self.lines.raw_bytes()?)?;
        self.lines.skip_raw_line(line.length);
        previous.line_number += 1;
        Some(line.board)
    }

    /// Reads the next board in the general way. An error ends the reader, and gets its final form here.
    fn next_found(&mut self) -> Result<Option<Found>, ReadError> {
        match self.read_board() {
            Ok(Some(found)) => {
                self.chooser.board_came();
                self.options.expect_next_board();
                Ok(Some(found))
            }
            Ok(None) => Ok(None),
            Err(error) => {
                self.state = State::Ended;
                // A contestant cannot give options, so an error in an answer must not suggest one.
                let error = if self.options.is_answer() { error.without_setting() } else { error };
                Err(self.lines.add_excerpt(error))
            }
        }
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
                    None => self.state = State::Choosing,
                },
                State::Ended => return Ok(None),
            }
        }
    }
}
