//! Reads a zip from its stored chunks, with one chunk in memory at a time.

use std::{
    io::{self, Read, Seek, SeekFrom},
    path::PathBuf,
};

use tokio::runtime::Handle;

use crate::{
    contest::{StoredFile, checked_text},
    import::{BadFile, NamedZip},
    judge::{Judge, Result},
    limits::{BYTES_PER_CHUNK, MAX_NAME_CHARS, MAX_UPLOADED_ZIP_BYTES},
    store::Reads,
};

pub(crate) struct UploadedZip {
    pub name: String,
    pub file: StoredFile,
}

impl UploadedZip {
    /// The folder that the zip stands for in messages.
    pub(super) fn path(&self) -> PathBuf {
        PathBuf::from(&self.name).file_name().map_or("upload.zip".into(), PathBuf::from)
    }

    /// Blocks its thread, as does each read from the zip.
    pub(super) fn open(self, reads: Reads) -> std::result::Result<NamedZip<ChunkReader>, BadFile> {
        NamedZip::open(&self.path(), ChunkReader { reads, file: self.file, position: 0, loaded: None })
    }
}

impl Judge {
    pub(super) async fn check_upload(&self, zip: &UploadedZip) -> Result<()> {
        checked_text("zip.name", zip.name.clone(), MAX_NAME_CHARS)?;
        zip.file.check("zip", MAX_UPLOADED_ZIP_BYTES)?;
        self.require_uploaded(vec![&zip.file]).await
    }
}

pub(super) struct ChunkReader {
    reads: Reads,
    file: StoredFile,
    position: u64,
    /// The last chunk that was read, with its index.
    loaded: Option<(usize, Vec<u8>)>,
}

impl Read for ChunkReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let index = (self.position / BYTES_PER_CHUNK as u64) as usize;
        let Some(&digest) = self.file.chunks.get(index) else { return Ok(0) };
        let (_, chunk) = match &mut self.loaded {
            Some(loaded) if loaded.0 == index => loaded,
            other => {
                let content =
                    Handle::current().block_on(self.reads.any_chunk(digest)).map_err(io::Error::other)?;
                other.insert((index, content.ok_or(io::ErrorKind::NotFound)?))
            }
        };
        let offset = (self.position % BYTES_PER_CHUNK as u64) as usize;
        let count = chunk.get(offset..).unwrap_or_default().read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for ChunkReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.file.size_bytes.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
