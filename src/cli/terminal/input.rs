//! Reads a file that the user has named. The name `-` stands for standard input.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use anyhow::Result;

use super::{failure::bad_file, output::note};
use crate::format::decode_text;

pub(crate) const STANDARD_INPUT: &str = "-";

pub(super) struct OpenInput {
    pub stream: Box<dyn Read + Send>,
    /// It is known only for a regular file.
    pub length_in_bytes: Option<u64>,
}

/// What messages call the input at `path`.
pub(super) fn display_name(path: &Path) -> &Path {
    if path == STANDARD_INPUT { Path::new("standard input") } else { path }
}

pub(super) fn open(path: &Path) -> Result<OpenInput> {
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

/// Reads as [`read_bytes`] does, and decodes the text from whatever encoding it has.
pub(crate) fn read_text(path: &Path, max_bytes: usize) -> Result<String> {
    let bytes = read_bytes(path, max_bytes)?;
    decode_text(&bytes).map_err(|error| bad_file(display_name(path), error))
}
