//! Reads a file that the user has named. The name `-` stands for standard input.

use std::{
    fs::File,
    io::{self, BufRead, IsTerminal, Read},
    path::Path,
};

use anyhow::Result;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;

use super::{
    failure::bad_file,
    output::note,
    progress,
    unpack::{Peekable, peekable, unpack},
};
use crate::{
    format::{BinaryFormat, decode_as, marked_forced_or_guessed},
    import::encoding_named,
};

pub(crate) const STANDARD_INPUT: &str = "-";

const LARGE_FILE_BYTES: u64 = 1024 * 1024;
/// Text has no NUL, and nearly every binary format has one this early.
const BYTES_SEARCHED_FOR_NUL: usize = 64;

struct OpenInput {
    pub stream: Box<dyn Read + Send>,
    /// Known only for a regular file.
    pub length_in_bytes: Option<u64>,
}

/// Returns the name that messages use for the input at `path`.
pub(crate) fn display_name(path: &Path) -> &Path {
    if path == STANDARD_INPUT { Path::new("standard input") } else { path }
}

fn open(path: &Path) -> Result<OpenInput> {
    if path == STANDARD_INPUT {
        if io::stdin().is_terminal() {
            note("Reading from the terminal; end with Ctrl-D.");
        }
        return Ok(OpenInput { stream: Box::new(io::stdin()), length_in_bytes: None });
    }
    let file = File::open(path).map_err(|error| bad_file(path, error))?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(bad_file(path, "this is a folder, not a file"));
    }
    Ok(OpenInput { stream: Box::new(file), length_in_bytes: metadata.is_file().then_some(metadata.len()) })
}

/// Reads the whole input, and fails if it is longer than `max_bytes`.
pub(crate) fn read_bytes(path: &Path, max_bytes: usize) -> Result<Vec<u8>> {
    let mut stream = open(path)?.stream.take(max_bytes as u64 + 1);
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map_err(|error| bad_file(display_name(path), error))?;
    if bytes.len() > max_bytes {
        return Err(bad_file(display_name(path), format!("past the limit of {max_bytes} bytes")));
    }
    Ok(bytes)
}

/// Like [`read_bytes`], but also detects the encoding and decodes the text.
pub(crate) fn read_text(path: &Path, max_bytes: usize) -> Result<String> {
    Ok(EncodingFlag::default().read_text(path, max_bytes)?.text)
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct EncodingFlag {
    /// The text's encoding, such as utf-8, windows-1251 or macintosh [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
}

pub(crate) struct DecodedText {
    pub text: String,
    pub encoding: &'static Encoding,
}

impl EncodingFlag {
    pub fn read_text(self, path: &Path, max_bytes: usize) -> Result<DecodedText> {
        let bytes = read_bytes(path, max_bytes)?;
        let encoding = marked_forced_or_guessed(&bytes, self.encoding)
            .map_err(|error| bad_file(display_name(path), error))?;
        Ok(DecodedText { text: decode_as(encoding, &bytes), encoding })
    }

    /// Refuses what is no text. If an encoding is stated, the stream is converted to UTF-8.
    pub fn text_stream(self, mut input: Peekable) -> io::Result<Box<dyn Read + Send>> {
        let head = input.fill_buf()?;
        if let Some(format) = BinaryFormat::of(head) {
            return Err(format.refusal());
        }
        if self.encoding.is_some() {
            return Ok(Box::new(
                DecodeReaderBytesBuilder::new().encoding(self.encoding).bom_override(true).build(input),
            ));
        }
        if Encoding::for_bom(head).is_none()
            && head.iter().take(BYTES_SEARCHED_FOR_NUL).any(|&byte| byte == 0)
        {
            return Err(io::Error::other(
                "this is not text, but a binary file of an unknown format; if it is UTF-16, pass --encoding utf-16le",
            ));
        }
        Ok(Box::new(input))
    }
}

/// Opens a file that may be large or compressed, with a progress bar.
pub(crate) fn open_unpacked(path: &Path) -> Result<Peekable> {
    let input = open(path)?;
    let bar = progress_bar(input.length_in_bytes);
    let stream = peekable(bar.wrap_read(input.stream));
    unpack(stream, move || bar.position()).map_err(|error| bad_file(display_name(path), error))
}

fn progress_bar(length_in_bytes: Option<u64>) -> ProgressBar {
    let is_large_file = length_in_bytes.is_some_and(|length| length >= LARGE_FILE_BYTES);
    // Results that scroll by on the terminal show the progress themselves, and they would tear a bar.
    if io::stdout().is_terminal() && !is_large_file {
        return ProgressBar::hidden();
    }
    match length_in_bytes {
        Some(length) => progress::bar(length, "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => progress::bar_of_unknown_length("{spinner} {bytes} read"),
    }
}
