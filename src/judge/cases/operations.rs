//! What an operator asks of the server as a whole: the audit log, a backup, and the metrics.

use futures_util::Stream;
use sha2::{Digest, Sha256};
use tokio::io::AsyncReadExt;

use crate::{
    contest::{AuditEntry, AuditQuery, Invalid},
    judge::{Caller, Error, Judge, Page, PageRequest, Result, access::Permission, paging::Cursor},
    store::Backup,
};

/// For an audit entry, and for each of its facts. That includes a participant's name.
const MAX_BYTES_BESIDES_DETAIL: usize = 1_100;
const BYTES_PER_BACKUP_CHUNK: usize = 1 << 20;

pub(crate) struct BackupChunk {
    pub bytes: Vec<u8>,
    /// The size of the whole backup.
    pub total_bytes: u64,
    /// The SHA-256 of the whole backup. Only the last chunk has it, and that chunk has no bytes.
    pub digest: Option<[u8; 32]>,
}

struct BackupReader {
    backup: Backup,
    hasher: Sha256,
    has_ended: bool,
}

impl BackupReader {
    async fn next_chunk(&mut self) -> Result<Option<BackupChunk>> {
        if self.has_ended {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(BYTES_PER_BACKUP_CHUNK);
        let read = (&mut self.backup.file).take(BYTES_PER_BACKUP_CHUNK as u64).read_to_end(&mut bytes).await;
        read.map_err(|error| Error::Internal(format!("the copy cannot be read: {error}")))?;
        self.hasher.update(&bytes);
        self.has_ended = bytes.is_empty();
        let digest = self.has_ended.then(|| self.hasher.finalize_reset().into());
        Ok(Some(BackupChunk { bytes, total_bytes: self.backup.bytes, digest }))
    }
}

impl Judge {
    pub async fn list_audit_entries(
        &self,
        caller: &Caller,
        mut wanted: AuditQuery,
        page: &PageRequest,
    ) -> Result<Page<AuditEntry>> {
        if !caller.has(Permission::Administer) {
            caller.require_official()?;
            self.state()?.officiate(caller, wanted.contest_id.as_deref().unwrap_or_default())?;
            wanted.since_creation = true;
        }
        if wanted.participant_id.is_some() && wanted.contest_id.is_none() {
            return Err(Invalid::missing("contest_id").into());
        }
        let cursor = Cursor::new(page, ("audit", &wanted))?;
        // Fetch one extra item, to learn whether there is a next page.
        let entries = self.reads.audit_entries(&wanted, cursor.after, cursor.size + 1).await?;
        // The facts repeat the detail.
        let max_bytes =
            |entry: &AuditEntry| 2 * entry.detail.len() + (1 + entry.facts.len()) * MAX_BYTES_BESIDES_DETAIL;
        Ok(cursor.fill_within_bytes(entries, |entry| entry.id, max_bytes))
    }

    pub async fn backup(&self, caller: &Caller) -> Result<impl Stream<Item = Result<BackupChunk>> + use<>> {
        caller.require_admin()?;
        let Ok(_permit) = self.backup_permit.try_acquire() else {
            return Err(Error::Busy("the limit is one backup at a time".to_owned()));
        };
        let reader =
            BackupReader { backup: self.reads.backup().await?, hasher: Sha256::new(), has_ended: false };
        Ok(futures_util::stream::try_unfold(reader, async |mut reader| {
            let chunk = reader.next_chunk().await?;
            Ok(chunk.map(|chunk| (chunk, reader)))
        }))
    }

    pub fn render_metrics(&self, caller: &Caller) -> Result<String> {
        caller.require_admin()?;
        self.metrics().watchers.set(self.watchers.total() as i64);
        self.update_program_metrics();
        Ok(self.metrics().render())
    }
}
