//! Reads boards or variants from a file or from standard input.

use std::{
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{failure::bad_file, input, output::note, read_flags::ReadFlags};
use crate::{
    format::{
        CellOrder, Reader, decode_text,
        published::{Document, Documents, is_published},
    },
    limits::{MAX_PUBLISHED_BYTES, MAX_PUBLISHED_INPUT_BYTES},
    sudoku::Board,
};

/// Bytes read to detect the format. That is enough for a link, but a JSON object may have its telling keys at its end.
const HEAD_BYTES: usize = 16 * 1024;

pub(crate) type Stream<'a, T> = Box<dyn Iterator<Item = Result<T>> + Send + 'a>;

pub(crate) enum Contents<'a> {
    Boards(Stream<'a, Board>),
    /// Setters' files or links.
    Documents(Stream<'a, Document>),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Rows,
    Boxes,
}

#[derive(clap::Args)]
pub(crate) struct BoardInput {
    /// The boards, in any layout, or files or links of f-puzzles, SudokuPad or SudokuMaker; standard input if it is left out or -
    #[arg(default_value = input::STANDARD_INPUT, hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    read_flags: ReadFlags,
    /// Whether the cells come row after row or box after box, however they are grouped
    #[arg(long)]
    order: Option<Order>,
}

impl BoardInput {
    /// Returns the input's name for messages.
    pub fn name(&self) -> &Path {
        input::display_name(&self.file)
    }

    /// Streams the boards. A variant puzzle among them is an error.
    pub fn boards(&self) -> Result<Stream<'_, Board>> {
        let classic = |document: Result<Document>| {
            document?.puzzle.into_classic().map_err(|why| bad_file(self.name(), why))
        };
        Ok(match self.open()? {
            Contents::Boards(boards) => boards,
            Contents::Documents(documents) => Box::new(documents.map(classic)),
        })
    }

    pub fn open(&self) -> Result<Contents<'_>> {
        let input = input::open_unpacked(&self.file)?;
        let mut stream =
            self.read_flags.encoding.text_stream(input).map_err(|error| bad_file(self.name(), error))?;
        let mut bytes = Vec::new();
        let mut read_up_to = |length: usize, bytes: &mut Vec<u8>| {
            let mut more = stream.by_ref().take((length - bytes.len()) as u64);
            more.read_to_end(bytes).map_err(|error| bad_file(self.name(), error))
        };
        read_up_to(HEAD_BYTES, &mut bytes)?;
        if bytes.len() == HEAD_BYTES && bytes.contains(&b'{') {
            read_up_to(2 * MAX_PUBLISHED_BYTES, &mut bytes)?;
        }
        let options = self.read_flags.options();
        if !decode_text(&bytes, None).is_ok_and(|head| is_published(&head, &options)) {
            // After the end of input, read no more: a terminal would wait for a second Ctrl-D.
            let rest = stream.take(if bytes.len() < HEAD_BYTES { 0 } else { u64::MAX });
            return Ok(Contents::Boards(Box::new(self.stream_boards(Cursor::new(bytes).chain(rest)))));
        }
        if bytes.len() >= HEAD_BYTES {
            read_up_to(MAX_PUBLISHED_INPUT_BYTES + 1, &mut bytes)?;
        }
        if bytes.len() > MAX_PUBLISHED_INPUT_BYTES {
            return Err(bad_file(
                self.name(),
                format!("past the limit of {MAX_PUBLISHED_INPUT_BYTES} bytes of variants"),
            ));
        }
        let text = decode_text(&bytes, None).map_err(|error| bad_file(self.name(), error))?;
        let documents: Vec<_> = Documents::new(&text, &options).collect();
        Ok(Contents::Documents(Box::new(documents.into_iter().zip(1..).map(
            |(document, number): (_, usize)| {
                let document = document.map_err(|error| bad_file(self.name(), error))?;
                if let Some(warning) = document.warning() {
                    note(format!("warning: {}: puzzle {number}: {warning}", self.name().display()));
                }
                Ok(document)
            },
        ))))
    }

    fn stream_boards(&self, stream: impl Read + Send) -> impl Iterator<Item = Result<Board>> + Send {
        let options = match self.order {
            Some(Order::Rows) => self.read_flags.options().with_order(CellOrder::Rows),
            Some(Order::Boxes) => self.read_flags.options().with_order(CellOrder::Boxes),
            None => self.read_flags.options(),
        };
        let mut reader = Reader::new(stream, options);
        let mut is_over = false;
        std::iter::from_fn(move || {
            let next = reader.next();
            if next.is_none() && !is_over {
                for text in reader.warnings() {
                    note(format!("warning: {}: {text}", self.name().display()));
                }
            }
            is_over = !matches!(next, Some(Ok(_)));
            next.map(|board| board.map_err(|error| bad_file(self.name(), error)))
        })
    }
}
