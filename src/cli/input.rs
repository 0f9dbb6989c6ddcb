//! Boards from a file or from standard input.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;
use indicatif::ProgressBar;

use super::{
    failure::bad_file,
    output::{note, progress},
};
use crate::{
    format::{ReadOptions, Reader, Symbols},
    sudoku::{Board, Shape},
};

/// What the text cannot settle.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading boards")]
pub(super) struct Reading {
    /// The side of every board, 4 to 25
    #[arg(long, value_name = "N", value_parser = side)]
    pub size: Option<Shape>,
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC")]
    pub shape: Option<Shape>,
    /// How values are written: 1-9A-G, 0-F or letters
    #[arg(long)]
    pub symbols: Option<Symbols>,
    /// The column of a data set that holds the boards, by name or number
    #[arg(long)]
    pub column: Option<String>,
}

pub(super) fn side(text: &str) -> Result<Shape, String> {
    let number =
        text.split_once('x').filter(|(rows, columns)| rows == columns).map_or(text, |(side, _)| side);
    Shape::for_side(number.parse().map_err(|_| "write a side as a number, such as 9")?)
        .map_err(|error| error.to_string())
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions::stated(self.size.map(Shape::side), self.shape, self.symbols, self.column.as_deref())
    }
}

#[derive(clap::Args)]
pub(super) struct Input {
    /// The boards, in any layout; standard input if it is left out or -
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

fn name(path: &Path) -> &Path {
    if path == "-" { Path::new("standard input") } else { path }
}

/// The stream at `path`, and its length if it has one.
fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Option<u64>)> {
    if path == "-" {
        if io::stdin().is_terminal() {
            note("Reading from the terminal; end with Ctrl-D.");
        }
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path).map_err(|error| bad_file(path, error))?;
    match file.metadata()? {
        folder if folder.is_dir() => Err(bad_file(path, "this is a folder, not a file")),
        metadata => Ok((Box::new(file), metadata.is_file().then_some(metadata.len()))),
    }
}

/// All of a file, or of standard input for `-`, if it is within `most_bytes`.
pub(super) fn read_whole(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .0
        .take(most_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| bad_file(name(path), error))?;
    if bytes.len() > most_bytes {
        Err(bad_file(name(path), format!("past the limit of {most_bytes} bytes")))
    } else {
        Ok(bytes)
    }
}

/// As [`read_whole`], decoded from any encoding.
pub(super) fn read_text(path: &Path, most_bytes: usize) -> Result<String> {
    crate::format::decode_text(&read_whole(path, most_bytes)?).map_err(|error| bad_file(name(path), error))
}

impl Input {
    pub fn name(&self) -> &Path {
        name(&self.file)
    }

    pub fn boards(&self) -> Result<impl Iterator<Item = Result<Board>> + Send> {
        let (stream, length) = open(&self.file)?;
        // Results that scroll by on the terminal show the progress themselves, and would tear a bar.
        let bar = match length {
            _ if io::stdout().is_terminal() && length.is_none_or(|bytes| bytes < 1 << 20) => {
                ProgressBar::hidden()
            }
            Some(_) => progress(length, "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
            None => progress(None, "{spinner} {bytes} read"),
        };
        Ok(Reader::new(bar.wrap_read(stream), self.reading.options())
            .map(|board| board.map_err(|error| bad_file(self.name(), error))))
    }
}
