//! The small contests to start from, which are built into the binary.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::files::{EntryKind, FileTree, ReadStream, file_name};
use crate::contest::{ReaderLanguage, Word};

/// A folder for each template. A file such as `statement.ru.md` replaces `statement.md` in that language.
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/templates");

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Template {
    Puzzles,
    Programs,
    Championship,
}

/// The files of a template in one language, by their paths from its top.
pub(crate) struct TemplateFiles(pub BTreeMap<PathBuf, &'static [u8]>);

impl Template {
    pub fn files(self, language: ReaderLanguage) -> TemplateFiles {
        let mut files = BTreeMap::new();
        let mut folders = Vec::from_iter(TEMPLATES.get_dir(self.word()));
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let path: PathBuf = file.path().iter().skip(1).collect();
                match file_name(&path).split('.').collect_tuple() {
                    None => _ = files.entry(path).or_insert(file.contents()),
                    Some((stem, code, extension)) if code == language.word() => {
                        files.insert(path.with_file_name(format!("{stem}.{extension}")), file.contents());
                    }
                    Some(_) => {}
                }
            }
        }
        TemplateFiles(files)
    }
}

impl FileTree for TemplateFiles {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        let as_file = self.0.get(path).map(|content| EntryKind::File { size_bytes: content.len() as u64 });
        as_file.or_else(|| self.0.keys().any(|file| file.starts_with(path)).then_some(EntryKind::Folder))
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let names = self.0.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        Ok(names.dedup().map(|name| folder.join(name)).collect())
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()> {
        read(&mut self.0.get(path).copied().ok_or(io::ErrorKind::NotFound)?)
    }
}
