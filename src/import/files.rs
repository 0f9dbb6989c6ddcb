//! The tree of named files that an import reads, such as a disk or a zip.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::remarks::BadFile;
use crate::format::natural_order;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    File {
        size_bytes: u64,
    },
    Folder,
    /// Anything else, such as a named pipe.
    Other,
}

pub(crate) type ReadStream<'a> = &'a mut dyn FnMut(&mut dyn io::Read) -> io::Result<()>;

/// An import's only access to files. A path is just a name in the tree, and need not exist on any disk.
///
/// Paths come from users' files, so they may be absolute or hold `.` and `..`. A tree of an upload must resolve them
/// within the upload.
pub(crate) trait FileTree {
    /// Returns `None` if nothing has this path.
    fn kind(&self, path: &Path) -> Option<EntryKind>;

    /// Lists the paths directly in `folder`, in any order.
    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Reads a file, and refuses one of more than `max_bytes` without loading all of it.
    fn read(&self, path: &Path, max_bytes: usize) -> Result<Vec<u8>, BadFile> {
        let mut bytes = Vec::new();
        let mut read =
            |stream: &mut dyn Read| stream.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map(drop);
        self.stream(path, &mut read).map_err(|error| BadFile::new(path, error))?;
        if bytes.len() > max_bytes {
            return Err(BadFile::new(path, format!("past the limit of {max_bytes} bytes")));
        }
        Ok(bytes)
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()>;

    /// Call this before reading a contest or a problem at `path`. A zip there is a folder from then on. Fails if the zip
    /// is refused, or if tests kept at `path` would not be secret.
    fn enter(&self, _path: &Path) -> Result<(), BadFile> {
        Ok(())
    }
}

impl dyn FileTree + '_ {
    pub(super) fn has_file(&self, path: &Path) -> bool {
        self.size_of(path).is_some()
    }

    /// Returns `None` unless `path` is a file.
    pub(super) fn size_of(&self, path: &Path) -> Option<u64> {
        if let EntryKind::File { size_bytes } = self.kind(path)? { Some(size_bytes) } else { None }
    }

    pub(super) fn has_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::Folder)
    }

    /// Lists a folder in natural order, without the dot files that editors and operating systems leave about.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = self.children(folder)?;
        paths.retain(|path| !file_name(path).starts_with('.'));
        // The second sort is stable, so the first one breaks ties such as `1.in` and `01.in`.
        paths.sort();
        paths.sort_by_cached_key(|path| natural_order(&file_name(path)));
        Ok(paths)
    }

    /// Finds the file that has the name of `path` but this extension, in lower or in upper case.
    pub(super) fn sibling(&self, path: &Path, extension: &str) -> Option<PathBuf> {
        let candidates = [path.with_extension(extension), path.with_extension(extension.to_uppercase())];
        candidates.into_iter().find(|candidate| self.has_file(candidate))
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}
