//! A file that is stored in chunks, and never held in the server's memory.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Invalid;
use crate::limits::{BYTES_PER_CHUNK, MAX_STORED_TEST_FILE_BYTES};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ChunkDigest(pub [u8; 32]);

impl ChunkDigest {
    pub fn of(content: &[u8]) -> Self {
        Self(Sha256::digest(content).into())
    }

    pub fn parse(field: &str, bytes: &[u8]) -> Result<Self, Invalid> {
        bytes.try_into().map(Self).map_err(|_| Invalid::new(field, "a digest has 32 bytes"))
    }
}

/// Every chunk but the last is full, so equal contents make equal values.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct StoredFile {
    pub chunks: Vec<ChunkDigest>,
    pub size_bytes: u64,
}

impl StoredFile {
    pub fn check(&self, field: &str, max_bytes: u64) -> Result<(), Invalid> {
        if self.size_bytes > max_bytes {
            return Err(Invalid::past_limit(field, format!("{max_bytes} bytes")));
        }
        if self.chunks.len() as u64 != self.size_bytes.div_ceil(BYTES_PER_CHUNK as u64) {
            return Err(Invalid::new(field, "its number of chunks does not fit its size"));
        }
        Ok(())
    }

    /// Returns each chunk, with the size that it must have.
    pub fn sized_chunks(&self) -> impl Iterator<Item = (ChunkDigest, u64)> {
        let starts = (0..self.size_bytes).step_by(BYTES_PER_CHUNK);
        let sizes = starts.map(|start| (self.size_bytes - start).min(BYTES_PER_CHUNK as u64));
        self.chunks.iter().copied().zip(sizes)
    }
}

/// The whole of a large test, whose own input and answer are then only the start of each.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TestFiles {
    pub input: StoredFile,
    pub answer: StoredFile,
}

impl TestFiles {
    pub fn both(&self) -> [&StoredFile; 2] {
        [&self.input, &self.answer]
    }

    pub fn check(&self) -> Result<(), Invalid> {
        self.input.check("files.input", MAX_STORED_TEST_FILE_BYTES)?;
        self.answer.check("files.answer", MAX_STORED_TEST_FILE_BYTES)
    }
}
