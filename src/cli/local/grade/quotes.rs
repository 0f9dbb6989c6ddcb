//! Refuses a quote that would merge records. A CSV parser takes any quote for the end of a quoted field, so a reply
//! that starts with a stray quote would swallow every record up to the next quote.

use std::io::{self, Read};

#[derive(Clone, Copy, PartialEq, Eq)]
enum QuoteState {
    StartOfField,
    InField,
    InQuotes,
    /// Just after a quote inside a quoted field. The field has ended, unless a second quote follows.
    AfterQuote,
}

pub(super) struct CheckedQuotes<R> {
    input: R,
    delimiter: u8,
    state: QuoteState,
    line: usize,
    line_of_opening_quote: usize,
}

impl<R> CheckedQuotes<R> {
    pub fn new(input: R, delimiter: u8) -> Self {
        Self { input, delimiter, state: QuoteState::StartOfField, line: 1, line_of_opening_quote: 1 }
    }

    fn pass(&mut self, byte: u8) -> io::Result<()> {
        let ends_field = byte == self.delimiter || byte == b'\n' || byte == b'\r';
        self.state = match (self.state, byte) {
            (QuoteState::StartOfField, b'"') => {
                self.line_of_opening_quote = self.line;
                QuoteState::InQuotes
            }
            (QuoteState::InQuotes, b'"') => QuoteState::AfterQuote,
            (QuoteState::InQuotes, _) | (QuoteState::AfterQuote, b'"') => QuoteState::InQuotes,
            _ if ends_field => QuoteState::StartOfField,
            (QuoteState::AfterQuote, _) if self.line > self.line_of_opening_quote => {
                return Err(self.never_closed());
            }
            _ => QuoteState::InField,
        };
        self.line += usize::from(byte == b'\n');
        Ok(())
    }

    fn never_closed(&self) -> io::Error {
        io::Error::other(format!("line {} has a quote that is never closed", self.line_of_opening_quote))
    }
}

impl<R: Read> Read for CheckedQuotes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if count == 0 && self.state == QuoteState::InQuotes {
            return Err(self.never_closed());
        }
        let mut rest = &buffer[..count];
        while !rest.is_empty() {
            // Between quotes, only the line ends and the last byte matter.
            let to_quote = memchr::memchr(b'"', rest).unwrap_or(rest.len());
            let skipped = if self.state == QuoteState::AfterQuote { 0 } else { to_quote.saturating_sub(1) };
            self.line += memchr::memchr_iter(b'\n', &rest[..skipped]).count();
            self.pass(rest[skipped])?;
            rest = &rest[skipped + 1..];
        }
        Ok(count)
    }
}
