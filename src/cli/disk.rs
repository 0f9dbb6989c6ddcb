//! What an import uses of this machine: its files and zips, a place for chunks, and a sandbox.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

use super::terminal::input::{STANDARD_INPUT, read_bytes};
use crate::{
    client::ChunkCache,
    contest::{ChunkDigest, Judging, Program},
    import::{BadFile, EntryKind, FileTree, Machine, ReadStream, Solve, ZipTree},
    runner::{Languages, LocalSolution, require_hidden_from_programs},
};

type OpenedZip = Arc<ZipTree<io::BufReader<File>>>;

/// The file system, with each zip as a folder and standard input as the file `-`.
#[derive(Default)]
pub(super) struct Disk {
    /// The zips that have been named as problems or contests. Any other zip is a file, such as an attachment.
    zips: Mutex<HashMap<PathBuf, OpenedZip>>,
    /// The chunks of what has been read, until they are uploaded.
    pub chunks: ChunkCache,
}

impl Disk {
    /// Returns the zip that `path` lies in, and the path within it.
    fn zip_around<'a>(&self, path: &'a Path) -> Option<(OpenedZip, &'a Path)> {
        let zips = self.zips.lock();
        path.ancestors().find_map(|top| Some((zips.get(top)?.clone(), path.strip_prefix(top).ok()?)))
    }
}

impl FileTree for Disk {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        if path == STANDARD_INPUT {
            return Some(EntryKind::File { size_bytes: 0 });
        }
        if let Some((zip, inner)) = self.zip_around(path) {
            return zip.kind(inner);
        }
        Some(match fs::metadata(path).ok()? {
            found if found.is_file() => EntryKind::File { size_bytes: found.len() },
            found if found.is_dir() => EntryKind::Folder,
            _ => EntryKind::Other,
        })
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        match self.zip_around(folder) {
            Some((zip, inner)) => Ok(zip.names_in(inner)?.iter().map(|name| folder.join(name)).collect()),
            None => fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    fn read(&self, path: &Path, max_bytes: usize) -> Result<Vec<u8>, BadFile> {
        if self.zip_around(path).is_none() {
            return read_bytes(path, max_bytes).map_err(|error| BadFile(error.to_string()));
        }
        let mut bytes = Vec::new();
        let mut read =
            |stream: &mut dyn Read| stream.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map(drop);
        self.stream(path, &mut read).map_err(|error| BadFile::new(path, error))?;
        if bytes.len() > max_bytes {
            return Err(BadFile::new(path, format!("past the limit of {max_bytes} bytes")));
        }
        Ok(bytes)
    }

    fn stream(&self, path: &Path, read: ReadStream) -> io::Result<()> {
        match self.zip_around(path) {
            Some((zip, inner)) => zip.stream(inner, read),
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
        let zip = ZipTree::open(io::BufReader::new(file)).map_err(|cause| BadFile::new(path, cause))?;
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
