//! Puzzles as setters publish them: the files and links of f-puzzles, SudokuPad and SudokuMaker.

// Each format's reader fills in `Contents`, of which `document` makes a puzzle and says what it is judged by.

mod contents;
mod detect;
mod digits;
mod document;
mod file;
mod fpuzzles;
mod json;
mod link;
mod lz;
mod metadata;
mod shapes;
mod sudokumaker;
mod sudokupad;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use self::{
    contents::Caption, detect::is_published, document::Document, fpuzzles::write::write as write_fpuzzles,
    link::most_unpacked_bytes, sudokupad::write::link as sudokupad_link,
};
use self::{detect::has_classic_board, json::File, link::Link};
use super::{Fault, ReadError, ReadOptions, Spot};
use crate::limits::MAX_PUBLISHED_BYTES;

const MIXED: &str = "a classic board stands beside a puzzle's file or link; give each in a file of its own";

/// The only puzzle of `text`.
pub(crate) fn read_one(text: &str, options: &ReadOptions) -> Result<Document, ReadError> {
    let mut documents = Documents::new(text, options);
    let first =
        documents.next().ok_or_else(|| Spot::START.error("no puzzle found").of_kind(Fault::NoBoard))??;
    match documents.next().transpose()? {
        None => Ok(first),
        Some(_) => {
            Err(documents.spot.error("a second puzzle, where one is expected").of_kind(Fault::SeveralBoards))
        }
    }
}

/// Iterates over the objects and links of a text, and skips other lines such as titles. Stops after the first error.
pub(crate) struct Documents<'a> {
    rest: &'a str,
    options: &'a ReadOptions,
    /// The line that `rest` starts in.
    line: usize,
    /// Where the last document began.
    spot: Spot,
}

impl<'a> Documents<'a> {
    pub fn new(text: &'a str, options: &'a ReadOptions) -> Self {
        Self { rest: text, options, line: 1, spot: Spot::START }
    }

    fn pass(&mut self, bytes: usize) {
        self.line += self.rest[..bytes].matches('\n').count();
        self.rest = &self.rest[bytes..];
    }

    /// Advances to the next object or link, or to the end. Returns the skipped lines.
    fn pass_other_lines(&mut self) -> &'a str {
        let start = self.rest;
        loop {
            let is_filler = |letter: char| letter.is_whitespace() || "\u{feff}[],".contains(letter);
            self.pass(self.rest.find(|letter| !is_filler(letter)).unwrap_or(self.rest.len()));
            if self.rest.is_empty() || self.rest.starts_with('{') || Link::find(self.rest_of_line()).is_some()
            {
                return &start[..start.len() - self.rest.len()];
            }
            self.pass(self.rest_of_line().len());
        }
    }

    fn rest_of_line(&self) -> &'a str {
        &self.rest[..self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())]
    }

    fn next_file(&mut self) -> Option<Result<File, String>> {
        self.spot = Spot { line: self.line, column: 1 };
        if has_classic_board(self.pass_other_lines()) {
            return Some(Err(MIXED.to_owned()));
        }
        self.spot = Spot { line: self.line, column: 1 };
        if self.rest.starts_with('{') {
            return Some(self.take_object());
        }
        let line = self.rest_of_line();
        self.pass(line.len());
        Some(Link::find(line)?.unpack())
    }

    fn take_object(&mut self) -> Result<File, String> {
        let start = &self.rest[..self.rest.floor_char_boundary(MAX_PUBLISHED_BYTES)];
        let mut values = serde_json::Deserializer::from_str(start).into_iter();
        let value = values.next().ok_or("no puzzle found")?.map_err(|error| {
            self.spot = Spot { line: self.line + error.line().max(1) - 1, column: error.column().max(1) };
            if error.is_eof() && start.len() < self.rest.len() {
                return format!("the puzzle is past the limit of {MAX_PUBLISHED_BYTES} bytes");
            }
            format!("bad JSON: {}", error.to_string().split(" at line").next().unwrap_or_default())
        })?;
        self.pass(values.byte_offset());
        Ok(value)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let document = self.next_file()?.and_then(|file| file::read(file, self.options));
        Some(document.map_err(|cause| {
            self.rest = "";
            self.spot.error(cause)
        }))
    }
}
