//! Decodes the jury's files. No verdict may rest on a guess at a file's encoding.

use std::path::Path;

use encoding_rs::Encoding;

use super::{files::FileTree, remarks::BadFile};
use crate::format::{ChosenEncoding, decode_as, marked_forced_or_guessed};

pub(crate) const ENCODING_REMEDY: &str = "save it as UTF-8, or give the contest its encoding, as in \
     `encoding = \"windows-1251\"` in contest.toml or `contest update ID --encoding windows-1251`";

/// The encoding of a contest's files that are not Unicode, if the contest states one.
#[derive(Clone, Copy, Default)]
pub(crate) struct ContestEncoding(Option<&'static Encoding>);

impl ContestEncoding {
    /// Looks up the encoding. An empty or unknown `name` means that the contest states none.
    pub fn named(name: &str) -> Self {
        Self(Encoding::for_label(name.as_bytes()))
    }

    pub(super) fn stated(self) -> Option<&'static Encoding> {
        self.0
    }

    /// Reads a file that is only shown, such as a statement, and guesses its encoding if need be.
    pub(super) fn read_or_guess(
        self,
        files: &dyn FileTree,
        path: &Path,
        max_bytes: usize,
    ) -> Result<String, BadFile> {
        let bytes = files.read(path, max_bytes)?;
        Ok(decode_as(self.choose(path, &bytes)?.encoding(), &bytes))
    }

    /// Reads a file that verdicts depend on, and fails rather than guess its encoding.
    pub(super) fn read_exactly(
        self,
        files: &dyn FileTree,
        path: &Path,
        max_bytes: usize,
    ) -> Result<String, BadFile> {
        let bytes = files.read(path, max_bytes)?;
        match self.choose(path, &bytes)? {
            ChosenEncoding::Guessed(_) => {
                let cause = "it is not Unicode, and verdicts must not rest on a guess at its encoding";
                Err(BadFile::new(path, format!("{cause}; {ENCODING_REMEDY}")))
            }
            known => Ok(decode_as(known.encoding(), &bytes)),
        }
    }

    pub(super) fn choose(self, path: &Path, bytes: &[u8]) -> Result<ChosenEncoding, BadFile> {
        ChosenEncoding::of(bytes, self.0).map_err(|error| BadFile::new(path, error))
    }
}

/// Reads a file in the encoding of its byte order mark, or else in the `stated` one, or else by a guess.
pub(super) fn read_text(
    files: &dyn FileTree,
    path: &Path,
    max_bytes: usize,
    stated: Option<&'static Encoding>,
) -> Result<String, BadFile> {
    let bytes = files.read(path, max_bytes)?;
    let encoding = marked_forced_or_guessed(&bytes, stated).map_err(|error| BadFile::new(path, error))?;
    Ok(decode_as(encoding, &bytes))
}

pub(crate) fn encoding_named(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| "no encoding has this name".to_owned())
}
