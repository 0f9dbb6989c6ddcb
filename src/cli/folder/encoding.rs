//! Decodes the jury's files. No verdict may rest on a guess at a file's encoding.

use std::path::Path;

use anyhow::Result;
use encoding_rs::Encoding;

use crate::{
    cli::terminal::{
        failure::bad_file,
        input::{display_name, read_bytes},
        read_flags::ReadFlags,
    },
    contest::ProblemKind,
    format::{ChosenEncoding, decode_as},
    wire::v1,
};

pub(crate) const ENCODING_REMEDY: &str = "save it as UTF-8, or give the contest its encoding, as in \
     `encoding = \"windows-1251\"` in contest.toml or `contest update ID --encoding windows-1251`";

/// The encoding of a contest's files that are not Unicode, if the contest states one.
#[derive(Clone, Copy, Default)]
pub(crate) struct ContestEncoding(Option<&'static Encoding>);

impl ContestEncoding {
    pub fn of(contest: &v1::Contest) -> Self {
        Self(Encoding::for_label(contest.encoding.as_bytes()))
    }

    /// For a file that is only shown, such as a statement.
    pub fn read_or_guess(self, path: &Path, max_bytes: usize) -> Result<String> {
        let bytes = read_bytes(path, max_bytes)?;
        Ok(decode_as(self.choose(path, &bytes)?.encoding(), &bytes))
    }

    /// For a file whose every character bears on verdicts.
    pub fn read_exactly(self, path: &Path, max_bytes: usize) -> Result<String> {
        let bytes = read_bytes(path, max_bytes)?;
        match self.choose(path, &bytes)? {
            ChosenEncoding::Guessed(_) => Err(bad_file(
                display_name(path),
                format!(
                    "it is not Unicode, and verdicts must not rest on a guess at its encoding; {ENCODING_REMEDY}"
                ),
            )),
            known => Ok(decode_as(known.encoding(), &bytes)),
        }
    }

    pub fn choose(self, path: &Path, bytes: &[u8]) -> Result<ChosenEncoding> {
        ChosenEncoding::of(bytes, self.0).map_err(|error| bad_file(display_name(path), error))
    }
}

/// How the inputs and answers of one problem are read.
#[derive(Clone, Copy)]
pub(crate) struct TestReading<'a> {
    pub kind: ProblemKind,
    pub flags: &'a ReadFlags,
    pub encoding: ContestEncoding,
}

impl TestReading<'_> {
    /// A board's cells are the same in every encoding that could be guessed.
    pub fn read_file(self, path: &Path, max_bytes: usize) -> Result<String> {
        if self.kind == ProblemKind::Text && self.flags.encoding.encoding.is_none() {
            self.encoding.read_exactly(path, max_bytes)
        } else {
            self.flags.read_boards_text(path, max_bytes)
        }
    }
}
