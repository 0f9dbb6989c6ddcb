//! All the SQL, and backup.

mod backup;
mod blobs;
mod columns;
mod edit;
mod load;
mod lock;
mod open;
mod read;
mod records;
mod write;

pub(crate) use backup::Backup;
pub(crate) use load::{Stored, StoredContest};
pub(crate) use open::{OpenError, open};
pub(crate) use read::Reads;
pub(crate) use records::{
    AuditEntry, Change, Check, Checker, Edit, Edits, Member, Progress, Reach, TokenHash,
};
pub(crate) use write::Writes;

pub(crate) type Result<T> = sqlx::Result<T>;
