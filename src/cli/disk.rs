//! What an import uses of this machine: its files and zips, a place for chunks, and a sandbox.

use std::{
    collections::HashMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

use super::terminal::input::{STANDARD_INPUT, read_bytes};
use crate::{
    client::ChunkCache,
    contest::{ChunkDigest, Judging, Program},
    import::{BadFile, EntryKind, FileTree, Machine, NamedZip, ReadStream, Solve},
    runner::{Languages, LocalSolution, require_hidden_from_programs},
};

type OpenedZip = Arc<NamedZip<io::BufReader<File>>>;

/// The file system, with each zip as a folder and standard input as the file `-`.
#[derive(Default)]
pub(super) struct Disk {
    /// The zips that have been named as problems or contests. Any other zip is a file, such as an attachment.
    zips: Mutex<HashMap<PathBuf, OpenedZip>>,
    /// The chunks of what has been read, until they are uploaded.
    pub chunks: ChunkCache,
}

impl Disk {
    /// Returns the zip that `path` lies in.
    fn zip_around(&self, path: &Path) -> Option<OpenedZip> {
        let zips = self.zips.lock();
        path.ancestors().find_map(|top| zips.get(top).cloned())
    }
}

impl FileTree for Disk {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        if path == STANDARD_INPUT {
            return Some(EntryKind::File { size_bytes: 0 });
        }
        if let Some(zip) = self.zip_around(path) {
            return zip.kind(path);
        }
        Some(match fs::metadata(path).ok()? {
            found if found.is_file() => EntryKind::File { size_bytes: found.len() },
            found if found.is_dir() => EntryKind::Folder,
            _ => EntryKind::Other,
        })
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        match self.zip_around(folder) {
            Some(zip) => zip.children(folder),
            None => fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    fn read(&self, path: &Path, max_bytes: usize) -> Result<Vec<u8>, BadFile> {
        match self.zip_around(path) {
            Some(zip) => zip.read(path, max_bytes),
            None => read_bytes(path, max_bytes).map_err(|error| BadFile(error.to_string())),
        }
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()> {
        match self.zip_around(path) {
            Some(zip) => zip.stream(path, read),
            None => read(&mut File::open(path)?),
        }
    }

    fn enter(&self, path: &Path) -> Result<(), BadFile> {
        if path != STANDARD_INPUT {
            require_hidden_from_programs(path).map_err(|cause| BadFile::new(path, cause))?;
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) || !path.is_file()
        {
            return Ok(());
        }
        let file = File::open(path).map_err(|error| BadFile::new(path, error))?;
        let zip = NamedZip::open(path, io::BufReader::new(file))?;
        self.zips.lock().insert(path.to_owned(), Arc::new(zip));
        Ok(())
    }
}

impl Machine for Disk {
    fn keep_chunk(&self, content: &[u8]) -> io::Result<ChunkDigest> {
        self.chunks.add(content)
    }

    fn build_solution(&self, program: Program, judging: &Judging) -> Result<Solve, String> {
        let solution = Languages::built_in()
            .and_then(|languages| LocalSolution::build(languages, program, judging.clone()));
        let solution = solution.map_err(|error| format!("{error:#}"))?;
        Ok(Box::new(move |input| solution.answer(input).map_err(|error| format!("{error:#}"))))
    }
}
