//! The audit log and backups.

use super::v1::{self, audit_value::Kind};
use crate::{
    contest::{AuditEntry, Fact, FactValue, Word},
    judge::BackupChunk,
};

impl From<AuditEntry> for v1::AuditEntry {
    fn from(AuditEntry { id, time, contest, actor, action, detail, facts }: AuditEntry) -> Self {
        let facts = facts.into_iter().map(Into::into).collect();
        Self { id, create_time: Some(time.into()), contest_id: contest, action, detail, actor, facts }
    }
}

impl From<Fact> for v1::AuditFact {
    fn from(Fact { name, item, value, earlier }: Fact) -> Self {
        Self {
            name: name.word().to_owned(),
            item,
            value: Some(value.into()),
            earlier_value: earlier.map(Into::into),
        }
    }
}

impl From<FactValue> for v1::AuditValue {
    fn from(value: FactValue) -> Self {
        let kind = match value {
            FactValue::None => return Self::default(),
            FactValue::Text(text) => Kind::Text(text),
            FactValue::Word(word) => Kind::Word(word),
            FactValue::Number(number) => Kind::Number(number),
            FactValue::Time(time) => Kind::Time(time.into()),
            FactValue::Length(length) => Kind::Length(length.into()),
            FactValue::Participant(id) => Kind::ParticipantId(id),
            FactValue::Contents { bytes, .. } => Kind::SizeBytes(bytes),
        };
        Self { kind: Some(kind) }
    }
}

impl From<BackupChunk> for v1::BackupResponse {
    fn from(BackupChunk { bytes, total_bytes, digest }: BackupChunk) -> Self {
        Self { chunk: bytes, total_bytes, sha256: digest.map(Vec::from).unwrap_or_default() }
    }
}
