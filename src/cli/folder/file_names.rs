//! Lists and matches file names in the way that a person who made the folder would expect.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Lists a folder in natural order, without the dot files that editors and operating systems leave about.
pub(super) fn list_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_dot_file = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_dot_file {
            paths.push(entry.path());
        }
    }
    // The first sort settles ties such as `1.in` and `01.in`, because the second one is stable.
    paths.sort();
    paths.sort_by_cached_key(|path| name_parts(path));
    Ok(paths)
}

/// A run of digits in a name, or a run of anything else. Sorting by these puts `2.in` before `10.in`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NamePart {
    /// It has no leading zeros, so the number with more digits is the larger one.
    Number {
        digit_count: usize,
        digits: Vec<u8>,
    },
    Text(Vec<u8>),
}

impl NamePart {
    fn new(run: &[u8]) -> Self {
        if !run[0].is_ascii_digit() {
            return Self::Text(run.to_vec());
        }
        let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        Self::Number { digit_count: digits.len(), digits }
    }
}

fn name_parts(path: &Path) -> Vec<NamePart> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()).map(NamePart::new).collect()
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Finds the file that has the name of `path` but this extension, in lower or in upper case.
pub(super) fn sibling_with_extension(path: &Path, extension: &str) -> Option<PathBuf> {
    let candidates = [path.with_extension(extension), path.with_extension(extension.to_uppercase())];
    candidates.into_iter().find(|candidate| candidate.is_file())
}
