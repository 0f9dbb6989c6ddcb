//! All the SQL, and backup. No sqlx type leaves this module.

mod attachments;
mod backup;
mod blobs;
mod columns;
mod connect;
mod edit;
mod error;
mod journal;
mod load;
mod lock;
mod open;
mod read;
mod submissions;
mod summaries;
mod test_sets;
mod write;

pub(crate) use self::{
    backup::Backup,
    error::{Error, OpenError, Result},
    load::{LastIds, PendingProgram, Stored, StoredContest},
    open::{Opened, open},
    read::Reads,
    submissions::{NewJudgement, NewSubmission},
    write::Writes,
};
