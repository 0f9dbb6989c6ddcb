//! Turns bytes into UTF-8. `chardetng` chooses one encoding for a whole text, unless a byte order mark does.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::binary::BinaryFormat;

fn refuse_binary(head: &[u8]) -> io::Result<()> {
    BinaryFormat::of(head).map_or(Ok(()), |format| Err(format.refusal()))
}

/// Chooses the encoding of a text from as much of it as is at hand.
fn guess_encoding(head: &[u8]) -> io::Result<&'static Encoding> {
    refuse_binary(head)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, false);
    Ok(detector.guess(None, Utf8Detection::Allow))
}

/// The encoding of a whole text, with the grounds for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChosenEncoding {
    /// The text has a byte order mark, or is valid UTF-8.
    Unicode(&'static Encoding),
    Stated(&'static Encoding),
    Guessed(&'static Encoding),
}

impl ChosenEncoding {
    /// `stated` is the encoding of texts that are not Unicode.
    pub fn of(bytes: &[u8], stated: Option<&'static Encoding>) -> io::Result<Self> {
        refuse_binary(bytes)?;
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        if let Some(unicode) = marked.or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8)) {
            return Ok(Self::Unicode(unicode));
        }
        match stated.filter(|&stated| stated != UTF_8) {
            Some(stated) => Ok(Self::Stated(stated)),
            None => guess_encoding(bytes).map(Self::Guessed),
        }
    }

    pub fn encoding(self) -> &'static Encoding {
        let (Self::Unicode(encoding) | Self::Stated(encoding) | Self::Guessed(encoding)) = self;
        encoding
    }
}

/// Reads a whole text, with `\n` at the end of every line. `stated` is the encoding of texts that are not Unicode.
pub(crate) fn decode_text(bytes: &[u8], stated: Option<&'static Encoding>) -> io::Result<String> {
    Ok(decode_as(ChosenEncoding::of(bytes, stated)?.encoding(), bytes))
}

/// Chooses the encoding of the byte order mark, or else the `forced` one, or else a guess. Unlike a contest's
/// encoding, `forced` holds even for valid UTF-8.
pub(crate) fn marked_forced_or_guessed(
    bytes: &[u8],
    forced: Option<&'static Encoding>,
) -> io::Result<&'static Encoding> {
    let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(forced);
    known.map_or_else(|| guess_encoding(bytes), Ok)
}

pub(crate) fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    // A CRLF file gets a second CR when it is written again in text mode.
    let text = encoding.decode(bytes).0.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

/// Decodes a stream to UTF-8. The encoding is chosen at the first read, from what the input's buffer then holds.
pub(crate) struct Decoded<R> {
    unread: Option<BufReader<R>>,
    decoder: Option<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
}

impl<R: Read> Decoded<R> {
    pub fn new(input: BufReader<R>) -> Self {
        Self { unread: Some(input), decoder: None }
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(input) = &mut self.unread {
            // UTF-8 is passed on unchecked, which is faster.
            let encoding = Some(guess_encoding(input.fill_buf()?)?).filter(|&encoding| encoding != UTF_8);
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
            self.decoder = self.unread.take().map(|input| builder.build(input));
        }
        self.decoder.as_mut().map_or(Ok(0), |decoder| decoder.read(buffer))
    }
}
