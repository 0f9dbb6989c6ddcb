//! The audit log and backups.

use super::v1;
use crate::{contest::AuditEntry, judge::BackupChunk};

impl From<AuditEntry> for v1::AuditEntry {
    fn from(AuditEntry { id, time, contest, actor, action, detail }: AuditEntry) -> Self {
        Self { id, create_time: Some(time.into()), contest_id: contest, action, detail, actor }
    }
}

impl From<BackupChunk> for v1::BackupResponse {
    fn from(BackupChunk { bytes, total_bytes, digest }: BackupChunk) -> Self {
        Self { chunk: bytes, total_bytes, sha256: digest.map(Vec::from).unwrap_or_default() }
    }
}
