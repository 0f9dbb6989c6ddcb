//! Keeps chunks on the local disk, and moves them to and from a server.

use std::{
    collections::{BTreeSet, HashMap},
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::Client;
use crate::{
    contest::{ChunkDigest, StoredFile},
    limits::MAX_CACHED_CHUNK_BYTES,
    wire::v1,
};

/// The chunks lie in one temporary file with no name, so nothing is left behind however the process ends.
#[derive(Default)]
pub(crate) struct ChunkCache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    /// Made for the first chunk.
    file: Option<File>,
    size_bytes: u64,
    places: HashMap<ChunkDigest, Place>,
}

#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    length: usize,
}

impl ChunkCache {
    pub fn add(&self, content: &[u8]) -> io::Result<ChunkDigest> {
        let digest = ChunkDigest::of(content);
        let contents = &mut *self.0.lock();
        if !contents.places.contains_key(&digest) {
            let file = match &mut contents.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile()?),
            };
            file.seek(SeekFrom::Start(contents.size_bytes))?;
            file.write_all(content)?;
            contents.places.insert(digest, Place { offset: contents.size_bytes, length: content.len() });
            contents.size_bytes += content.len() as u64;
        }
        Ok(digest)
    }

    fn get(&self, digest: ChunkDigest) -> io::Result<Option<Vec<u8>>> {
        let contents = &mut *self.0.lock();
        let Some((file, place)) = contents.file.as_mut().zip(contents.places.get(&digest)) else {
            return Ok(None);
        };
        let mut content = vec![0; place.length];
        file.seek(SeekFrom::Start(place.offset))?;
        file.read_exact(&mut content)?;
        Ok(Some(content))
    }

    /// Sends each chunk of `files` that is here. Any other chunk has come from the server.
    pub async fn upload(&self, files: Vec<&StoredFile>, client: &Client) -> Result<()> {
        let digests: BTreeSet<_> = files.into_iter().flat_map(|file| file.chunks.iter().copied()).collect();
        for digest in digests {
            if let Some(content) = self.get(digest).context("cannot read a temporary file")? {
                client.call(v1::PutChunkRequest { content }).await?;
            }
        }
        Ok(())
    }

    /// Returns a file of a contest, and fetches only the chunks that are not here. A full cache starts anew.
    pub async fn download(&self, file: &StoredFile, contest_id: &str, client: &Client) -> Result<Vec<u8>> {
        let mut whole = Vec::new();
        for &digest in &file.chunks {
            if let Some(content) = self.get(digest).context("cannot read the cache of tests")? {
                whole.extend(content);
                continue;
            }
            let request =
                v1::GetChunkRequest { contest_id: contest_id.to_owned(), digest: digest.0.to_vec() };
            let content = client.call(request).await?.content;
            if self.0.lock().size_bytes > MAX_CACHED_CHUNK_BYTES {
                *self.0.lock() = Contents::default();
            }
            let actual = self.add(&content).context("cannot write the cache of tests")?;
            ensure!(actual == digest, "a chunk from the server is damaged");
            whole.extend(content);
        }
        Ok(whole)
    }
}
