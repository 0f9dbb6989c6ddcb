//! A zip as a tree of files. Nothing is unpacked to a disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Read, Seek},
    path::{Component, Path, PathBuf},
};

use parking_lot::Mutex;
use zip::ZipArchive;

use super::{
    files::{EntryKind, FileTree, ReadStream, file_name},
    remarks::BadFile,
};
use crate::{
    format::escape,
    limits::{MAX_ENTRIES_PER_ZIP, MAX_NESTING_DEPTH, MAX_UNPACKED_ZIP_BYTES},
};

const MAX_PATH_BYTES: u64 = 1024;
/// The Finder adds this folder to every zip.
const MACOS_FOLDER: &str = "__MACOSX";

enum Entry {
    File {
        index: usize,
        size_bytes: u64,
    },
    Folder(BTreeSet<PathBuf>),
    /// Holds the target's path from the top of the zip.
    Link(PathBuf),
}

struct ZipTree<R> {
    archive: Mutex<ZipArchive<R>>,
    entries: BTreeMap<PathBuf, Entry>,
    /// If the zip holds nothing but one folder, paths start from there.
    top: PathBuf,
}

/// Resolves `.` and `..`. Returns `None` if the path leads out of the zip.
fn within_zip(path: &Path) -> Option<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => resolved.push(name),
            Component::CurDir => {}
            Component::ParentDir if resolved.pop() => {}
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(resolved)
}

impl<R: Read + Seek> ZipTree<R> {
    fn open(reader: R) -> Result<Self, String> {
        let unreadable = |error: zip::result::ZipError| format!("cannot be read as a zip: {error}");
        let mut archive = ZipArchive::new(reader).map_err(unreadable)?;
        if archive.len() > MAX_ENTRIES_PER_ZIP {
            return Err(format!("past the limit of {MAX_ENTRIES_PER_ZIP} files"));
        }
        let mut entries = BTreeMap::from([(PathBuf::new(), Entry::Folder(BTreeSet::new()))]);
        let mut total_bytes = 0_u64;
        for index in 0..archive.len() {
            let mut file = archive.by_index(index).map_err(unreadable)?;
            let name = file.name().map_err(unreadable)?.replace('\\', "/");
            let escapes = || format!("`{}` leads out of the zip", escape(&name));
            let path = within_zip(Path::new(&name)).ok_or_else(escapes)?;
            total_bytes = total_bytes.saturating_add(file.size());
            if total_bytes > MAX_UNPACKED_ZIP_BYTES {
                return Err(format!("unpacked, it is past the limit of {MAX_UNPACKED_ZIP_BYTES} bytes"));
            }
            if name.len() as u64 > MAX_PATH_BYTES || path.iter().count() > 2 * MAX_NESTING_DEPTH {
                return Err(format!("`{}` is too long a path", escape(&name)));
            }
            let Some(folder) =
                path.parent().filter(|_| !name.ends_with('/') && !path.starts_with(MACOS_FOLDER))
            else {
                continue;
            };
            let entry = if zip::read::ZipFile::is_symlink(&file) {
                let mut target = String::new();
                file.by_ref().take(MAX_PATH_BYTES).read_to_string(&mut target).map_err(|_| escapes())?;
                Entry::Link(within_zip(&folder.join(target)).ok_or_else(escapes)?)
            } else {
                Entry::File { index, size_bytes: file.size() }
            };
            add_entry(&mut entries, &path, entry)
                .ok_or_else(|| format!("it holds `{}` twice", escape(&name)))?;
        }
        let top = only_folder(&entries).unwrap_or_default();
        Ok(Self { archive: Mutex::new(archive), entries, top })
    }

    fn find(&self, path: &Path) -> Option<&Entry> {
        let mut path = within_zip(&self.top.join(path))?;
        for _ in 0..MAX_NESTING_DEPTH {
            let follow = |start: &Path| match self.entries.get(start)? {
                Entry::Link(target) => Some(target.join(path.strip_prefix(start).ok()?)),
                _ => None,
            };
            match path.ancestors().find_map(follow) {
                Some(followed) => path = followed,
                None => return self.entries.get(&path),
            }
        }
        None
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        Some(match self.find(path)? {
            Entry::File { size_bytes, .. } => EntryKind::File { size_bytes: *size_bytes },
            Entry::Folder(_) | Entry::Link(_) => EntryKind::Folder,
        })
    }

    /// Returns the names of what is in `folder`.
    fn names_in(&self, folder: &Path) -> io::Result<&BTreeSet<PathBuf>> {
        match self.find(folder) {
            Some(Entry::Folder(names)) => Ok(names),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()> {
        let Some(&Entry::File { index, size_bytes }) = self.find(path) else {
            return Err(io::ErrorKind::NotFound.into());
        };
        let mut archive = self.archive.lock();
        let mut stream = archive.by_index(index)?.take(size_bytes + 1);
        read(&mut stream)?;
        if stream.limit() == 0 {
            return Err(io::Error::other("it is larger than the zip says"));
        }
        Ok(())
    }
}

/// A zip that stands for the folder `name`. Nothing lies outside it.
pub(crate) struct NamedZip<R> {
    name: PathBuf,
    zip: ZipTree<R>,
}

impl<R: Read + Seek> NamedZip<R> {
    pub fn open(name: &Path, reader: R) -> Result<Self, BadFile> {
        let zip = ZipTree::open(reader).map_err(|cause| BadFile::new(name, cause))?;
        Ok(Self { name: name.to_owned(), zip })
    }

    fn inner<'a>(&self, path: &'a Path) -> io::Result<&'a Path> {
        path.strip_prefix(&self.name).map_err(|_| io::ErrorKind::NotFound.into())
    }
}

impl<R: Read + Seek> FileTree for NamedZip<R> {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        self.zip.kind(self.inner(path).ok()?)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.zip.names_in(self.inner(folder)?)?.iter().map(|name| folder.join(name)).collect())
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()> {
        self.zip.stream(self.inner(path)?, read)
    }
}

/// Adds an entry with the folders above it. Returns `None` if something else has one of their paths.
fn add_entry(entries: &mut BTreeMap<PathBuf, Entry>, path: &Path, entry: Entry) -> Option<()> {
    for (child, folder) in path.ancestors().zip(path.ancestors().skip(1)) {
        let Entry::Folder(names) = entries.entry(folder.to_owned()).or_insert(Entry::Folder(BTreeSet::new()))
        else {
            return None;
        };
        names.insert(child.file_name()?.into());
    }
    entries.insert(path.to_owned(), entry).is_none().then_some(())
}

/// A zip of nothing but `data` holds a problem's own top, so that folder is not entered.
fn only_folder(entries: &BTreeMap<PathBuf, Entry>) -> Option<PathBuf> {
    let Entry::Folder(names) = entries.get(Path::new(""))? else { return None };
    let [only] = names.iter().filter(|name| !file_name(name).starts_with('.')).collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_wrapper =
        matches!(entries.get(only)?, Entry::Folder(_)) && !["data", "secret"].contains(&&*file_name(only));
    is_wrapper.then(|| only.clone())
}
