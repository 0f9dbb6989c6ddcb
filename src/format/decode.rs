//! Bytes to lines of Unicode, whatever the encoding and the line ends.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE};

use crate::limits::MAX_LINE_BYTES;

const FIRST_READ_BYTES: usize = 512;
const LARGEST_READ_BYTES: usize = 128 * 1024;
const SAMPLE_BYTES: usize = 16 * 1024;

/// Reads a whole text file of any encoding, with `\n` for every line end.
pub(crate) fn decode_text(bytes: &[u8]) -> io::Result<String> {
    let (mut source, mut text) = (Source::new(bytes), String::new());
    while let Some(line) = source.next_line()? {
        text.extend([&line, "\n"]);
    }
    Ok(text)
}

enum Stream {
    Unopened,
    /// UTF-8, or a legacy code page once a line has shown which.
    Bytes(Option<&'static Encoding>),
    Utf16(Decoder),
}

pub(super) struct Source<R> {
    input: R,
    stream: Stream,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    read_bytes: usize,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let (stream, buffer) = (Stream::Unopened, Vec::new());
        Self { input, stream, buffer, start: 0, end: 0, read_bytes: FIRST_READ_BYTES, ended: false }
    }

    /// What has been read but not yet taken. It starts at the start of a line.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        if matches!(self.stream, Stream::Unopened) {
            self.open()?;
        }
        let mut searched = 0;
        loop {
            let unread = self.buffered();
            let found = memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|at| searched + at);
            searched = found.unwrap_or(unread.len());
            if searched > MAX_LINE_BYTES {
                return Err(io::Error::other(format!(
                    "the line is past the limit of {MAX_LINE_BYTES} bytes"
                )));
            }
            let ending = match unread[searched..] {
                [b'\r', b'\r', b'\n', ..] => 3, // a CRLF file written again in text mode
                [b'\r', b'\n', ..] => 2,
                [] | [b'\r'] | [b'\r', b'\r'] if !self.ended => {
                    self.fill()?;
                    continue;
                }
                [] if searched == 0 => return Ok(None),
                [] => 0,
                _ => 1,
            };
            let line = self.decode(searched);
            self.skip(searched + ending);
            return Ok(Some(line));
        }
    }

    fn open(&mut self) -> io::Result<()> {
        while self.end < 64 && !self.ended {
            self.fill()?;
        }
        let head = self.buffered();
        if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG"]
            .iter()
            .any(|m| head.starts_with(m))
        {
            return Err(io::Error::other("this is not a text file; save or export it as text or CSV"));
        }
        let (encoding, mark) = Encoding::for_bom(head).unwrap_or_else(|| (sniff_utf16(head), 0));
        self.skip(mark);
        self.stream = Stream::Bytes(None);
        if encoding != UTF_8 {
            self.stream = Stream::Utf16(encoding.new_decoder_without_bom_handling());
            self.transcode_from(self.start);
        }
        Ok(())
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() < self.end + self.read_bytes {
            self.buffer.resize(self.end + self.read_bytes, 0);
        }
        let from = self.end;
        let count = loop {
            match self.input.read(&mut self.buffer[from..from + self.read_bytes]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        if count == self.read_bytes {
            self.read_bytes = (count * 4).min(LARGEST_READ_BYTES);
        }
        (self.end, self.ended) = (from + count, count == 0);
        self.transcode_from(from);
        Ok(())
    }

    fn transcode_from(&mut self, from: usize) {
        if let Stream::Utf16(decoder) = &mut self.stream {
            let raw = self.buffer[from..self.end].to_vec();
            self.buffer.resize(from + 2 * raw.len() + 16, 0);
            self.end = from + decoder.decode_to_utf8(&raw, &mut self.buffer[from..], self.ended).2;
        }
    }

    fn decode(&mut self, length: usize) -> String {
        let unread = &self.buffer[self.start..self.end];
        let line = &unread[..length];
        match (&mut self.stream, str::from_utf8(line)) {
            (_, Ok(text)) => text.to_owned(),
            (Stream::Bytes(legacy), _) => {
                let encoding = match is_dos_drawing(line) {
                    true => IBM866,
                    false => legacy.get_or_insert_with(|| guess_code_page(unread)),
                };
                encoding.decode_without_bom_handling(line).0.into_owned()
            }
            _ => String::from_utf8_lossy(line).into_owned(),
        }
    }
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn sniff_utf16(head: &[u8]) -> &'static Encoding {
    let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 4 > head.len() => UTF_16LE,
        (even, 0) if even * 4 > head.len() => UTF_16BE,
        _ => UTF_8,
    }
}

/// The DOS code pages share their box-drawing bytes, which a detector of languages does not know.
fn is_dos_drawing(line: &[u8]) -> bool {
    let strokes = line.iter().filter(|byte| matches!(byte, 0xb3 | 0xba | 0xc4 | 0xcd)).count();
    let high = line.iter().filter(|byte| !byte.is_ascii());
    strokes >= 2
        && strokes * 3 > high.clone().count() * 2
        && high.clone().all(|byte| matches!(byte, 0xb3..=0xda | 0xfa))
}

fn guess_code_page(text: &[u8]) -> &'static Encoding {
    let sample = &text[..text.len().min(SAMPLE_BYTES)];
    // No-break spaces and middle dots alone are no language, and would be guessed at random.
    if sample.iter().all(|byte| matches!(byte, 0..=0x7f | 0x95..=0x97 | 0xa0 | 0xb7)) {
        return encoding_rs::WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}
