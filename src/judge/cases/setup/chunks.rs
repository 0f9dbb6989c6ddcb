//! Storing and reading the chunks of large tests, checkers and interactors.

use std::collections::BTreeSet;

use crate::{
    contest::{ChunkDigest, Invalid, Party, StoredFile},
    judge::{Caller, Error, Judge, Result},
    limits::BYTES_PER_CHUNK,
};

impl Judge {
    pub async fn put_chunk(&self, caller: &Caller, content: Vec<u8>) -> Result<ChunkDigest> {
        caller.require_admin()?;
        if content.len() > BYTES_PER_CHUNK {
            return Err(Invalid::past_limit("content", format!("{BYTES_PER_CHUNK} bytes")).into());
        }
        let digest = ChunkDigest::of(&content);
        self.queue.put_chunk(digest, content).await?;
        Ok(digest)
    }

    pub async fn get_chunk(&self, caller: &Caller, contest_id: &str, digest: ChunkDigest) -> Result<Vec<u8>> {
        if self.state()?.enter(caller, contest_id)?.acting.party() != Party::Jury {
            return Err(Error::Denied("only a runner, a juror or an admin may read a chunk"));
        }
        let content = self.reads.chunk(contest_id, digest).await?;
        content.ok_or_else(|| Error::NotFound("chunk", hex(digest)))
    }

    /// Fails unless every chunk of `files` has been uploaded.
    pub(super) async fn require_uploaded(&self, files: Vec<&StoredFile>) -> Result<()> {
        let chunks: BTreeSet<_> = files.into_iter().flat_map(StoredFile::sized_chunks).collect();
        for (digest, size) in chunks {
            if self.reads.chunk_size(digest).await? != Some(size) {
                let message = format!("no chunk {} of {size} bytes has been sent with PutChunk", hex(digest));
                return Err(Invalid::new("chunks", message).into());
            }
        }
        Ok(())
    }
}

fn hex(digest: ChunkDigest) -> String {
    digest.0.iter().map(|byte| format!("{byte:02x}")).collect()
}
