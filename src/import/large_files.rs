//! Cuts large tests, checkers and interactors into chunks, without holding a whole test in memory.

use std::{
    io::{self, Read},
    path::Path,
};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Context, remarks::BadFile};
use crate::{
    contest::StoredFile,
    limits::{BYTES_PER_CHUNK, MAX_START_OF_LARGE_TEST_BYTES, MAX_STORED_TEST_FILE_BYTES},
};

const NOT_UNICODE: &str = "it is not Unicode, as a large test must be; save it as UTF-8";

#[derive(Default)]
pub(super) struct LargeText {
    pub file: StoredFile,
    pub start: String,
}

impl LargeText {
    /// Keeps the file in UTF-8, without any byte order mark.
    pub fn read(context: Context, path: &Path) -> Result<Self, BadFile> {
        let mut text = Self::default();
        let mut read = |stream: &mut dyn Read| {
            let mut builder = DecodeReaderBytesBuilder::new();
            let decoded = builder.encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(stream);
            text = Self::cut(context, decoded, |chunk| {
                memchr::memmem::find(chunk, "\u{fffd}".as_bytes()).is_none()
            })?;
            Ok(())
        };
        context.files.stream(path, &mut read).map_err(|error| BadFile::new(path, error))?;
        Ok(text)
    }

    /// `path` names the `bytes` in an error.
    pub fn keep(context: Context, path: &Path, bytes: &[u8]) -> Result<Self, BadFile> {
        Self::cut(context, bytes, |_| true).map_err(|error| BadFile::new(path, error))
    }

    fn cut(context: Context, mut stream: impl Read, is_decoded: impl Fn(&[u8]) -> bool) -> io::Result<Self> {
        let mut text = Self::default();
        loop {
            let mut chunk = Vec::new();
            if stream.by_ref().take(BYTES_PER_CHUNK as u64).read_to_end(&mut chunk)? == 0 {
                return Ok(text);
            }
            if !is_decoded(&chunk) {
                return Err(io::Error::other(NOT_UNICODE));
            }
            if text.start.is_empty() {
                let start = String::from_utf8_lossy(&chunk);
                text.start = start[..start.floor_char_boundary(MAX_START_OF_LARGE_TEST_BYTES)].to_owned();
            }
            text.file.size_bytes += chunk.len() as u64;
            if text.file.size_bytes > MAX_STORED_TEST_FILE_BYTES {
                return Err(io::Error::other(format!(
                    "past the limit of {MAX_STORED_TEST_FILE_BYTES} bytes"
                )));
            }
            text.file.chunks.push(context.machine.keep_chunk(&chunk)?);
        }
    }
}
