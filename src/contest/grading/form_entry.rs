//! Reads what a contestant uploads or pastes, so that their form can show it before it is sent.
//!
//! Entries are read as in the first pass of grading, without the expected answer.

use encoding_rs::Encoding;

use super::parse::{ParsedAnswer, parse_answer};
use crate::{
    contest::{Content, ParsedInput, ProblemKind},
    format::{ChosenEncoding, decode_as},
    sudoku::Board,
};

pub(crate) enum FormEntry {
    Board(Board),
    /// A yes or a no in the problem's own words, or any other answer as it was written.
    Text(String),
    /// A text that is not Unicode, in a contest that states no other encoding.
    GuessedText(String, &'static Encoding),
}

/// If `parsed` is `None`, the bytes are a program's source. The error says why they cannot be read.
pub(crate) fn read_form_entry(
    kind: ProblemKind,
    parsed: Option<&ParsedInput>,
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
) -> Result<FormEntry, String> {
    let Some(parsed) = parsed.filter(|_| kind == ProblemKind::Solve || kind.asks_for_words()) else {
        return Ok(match ChosenEncoding::of(&bytes, encoding).map_err(|error| error.to_string())? {
            ChosenEncoding::Guessed(guess) => FormEntry::GuessedText(decode_as(guess, &bytes), guess),
            known => FormEntry::Text(decode_as(known.encoding(), &bytes)),
        });
    };
    let entry = match parse_answer(kind, parsed, &Content::Output(bytes))? {
        ParsedAnswer::Word(yes) => Some(FormEntry::Text(kind.yes_or_no(yes).to_owned())),
        ParsedAnswer::Boards(mut boards) => boards.pop().map(FormEntry::Board),
        ParsedAnswer::KeyValues(_) => return Err("this is an answer key, and no grid".to_owned()),
        ParsedAnswer::Sum(_) | ParsedAnswer::Text(..) => None,
    };
    entry.ok_or_else(|| "this is no answer to the test".to_owned())
}
