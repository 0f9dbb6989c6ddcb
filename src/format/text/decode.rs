//! Turns bytes into lines of Unicode, whatever the encoding and the line ends.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, IBM866, UTF_8};

use super::encoding::{guess_code_page, guess_unicode_form, is_binary_file, is_dos_drawing};
use crate::limits::MAX_LINE_BYTES;

/// Reads start small and then grow, so that a short text needs only a small buffer.
const FIRST_READ_BYTES: usize = 512;
const MAX_READ_BYTES: usize = 128 * 1024;
const MIN_BYTES_TO_DETECT_ENCODING: usize = 64;

/// Reads a whole text file of any encoding, with `\n` for every line end.
pub(crate) fn decode_text(bytes: &[u8]) -> io::Result<String> {
    let mut decoder = LineDecoder::new(bytes);
    let mut text = String::new();
    while let Some(line) = decoder.next_line()? {
        text.push_str(&line);
        text.push('\n');
    }
    Ok(text)
}

enum InputEncoding {
    NotYetDetected,
    /// Each line is tried as UTF-8. The code page is guessed at the first line that is not.
    Utf8OrLegacy {
        code_page: Option<&'static Encoding>,
    },
    /// The input is turned into UTF-8 as it enters the buffer.
    Utf16(Decoder),
}

pub(super) struct LineDecoder<R: ?Sized> {
    encoding: InputEncoding,
    /// The bytes from `start` to `end` have been read and not yet taken.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    next_read_bytes: usize,
    input_has_ended: bool,
    input: R,
}

impl<R: Read> LineDecoder<R> {
    pub fn new(input: R) -> Self {
        Self {
            encoding: InputEncoding::NotYetDetected,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            next_read_bytes: FIRST_READ_BYTES,
            input_has_ended: false,
            input,
        }
    }
}

impl<R: Read + ?Sized> LineDecoder<R> {
    /// The bytes that have been read and not yet taken. They begin at the start of a line.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        if matches!(self.encoding, InputEncoding::NotYetDetected) {
            self.detect_encoding()?;
        }
        let mut length = 0;
        loop {
            let unread = self.buffered();
            let unsearched = &unread[length..];
            length += memchr::memchr2(b'\n', b'\r', unsearched).unwrap_or(unsearched.len());
            if length > MAX_LINE_BYTES {
                let cause = format!("the line is past the limit of {MAX_LINE_BYTES} bytes");
                return Err(io::Error::other(cause));
            }
            let line_end_length = match unread[length..] {
                // A CRLF file gets a second CR when it is written again in text mode.
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                // The line, or its line end, may go on in bytes that have not been read yet.
                [] | [b'\r'] | [b'\r', b'\r'] if !self.input_has_ended => {
                    self.read_more()?;
                    continue;
                }
                [] if length == 0 => return Ok(None),
                [] => 0,
                _ => 1,
            };
            let line = self.decode_line(length);
            self.skip(length + line_end_length);
            return Ok(Some(line));
        }
    }

    fn detect_encoding(&mut self) -> io::Result<()> {
        while self.end < MIN_BYTES_TO_DETECT_ENCODING && !self.input_has_ended {
            self.read_more()?;
        }
        let head = self.buffered();
        if is_binary_file(head) {
            return Err(io::Error::other("this is not a text file; save or export it as text or CSV"));
        }
        let encoding = match Encoding::for_bom(head) {
            Some((encoding, bom_length)) => {
                self.skip(bom_length);
                encoding
            }
            None => guess_unicode_form(head),
        };
        if encoding == UTF_8 {
            self.encoding = InputEncoding::Utf8OrLegacy { code_page: None };
        } else {
            self.encoding = InputEncoding::Utf16(encoding.new_decoder_without_bom_handling());
            self.convert_utf16_from(self.start);
        }
        Ok(())
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.make_room();
        let old_end = self.end;
        let room = &mut self.buffer[old_end..old_end + self.next_read_bytes];
        let count = loop {
            match self.input.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => break result?,
            }
        };
        if count == self.next_read_bytes {
            self.next_read_bytes = (count * 4).min(MAX_READ_BYTES);
        }
        self.end += count;
        self.input_has_ended = count == 0;
        self.convert_utf16_from(old_end);
        Ok(())
    }

    /// Moves the unread bytes to the front of the buffer, and leaves room for the next read after them.
    fn make_room(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        if self.buffer.len() < self.end + self.next_read_bytes {
            self.buffer.resize(self.end + self.next_read_bytes, 0);
        }
    }

    /// If the input is UTF-16, replaces the buffer's bytes from `from` on with their UTF-8.
    fn convert_utf16_from(&mut self, from: usize) {
        let InputEncoding::Utf16(decoder) = &mut self.encoding else { return };
        let utf16 = self.buffer[from..self.end].to_vec();
        // Two bytes of UTF-16 make at most three of UTF-8, and the decoder may hold a few from before.
        self.buffer.resize(from + 2 * utf16.len() + 16, 0);
        let (_, _, written, _) =
            decoder.decode_to_utf8(&utf16, &mut self.buffer[from..], self.input_has_ended);
        self.end = from + written;
    }

    fn decode_line(&mut self, length: usize) -> String {
        let unread = &self.buffer[self.start..self.end];
        let line = &unread[..length];
        if let Ok(text) = str::from_utf8(line) {
            return text.to_owned();
        }
        let InputEncoding::Utf8OrLegacy { code_page } = &mut self.encoding else {
            return String::from_utf8_lossy(line).into_owned();
        };
        let encoding = if is_dos_drawing(line) {
            IBM866
        } else {
            code_page.get_or_insert_with(|| guess_code_page(unread))
        };
        let (text, _had_errors) = encoding.decode_without_bom_handling(line);
        text.into_owned()
    }
}
