//! All the SQL, and backup. No sqlx type leaves this module.

mod attachments;
mod audit;
mod backup;
mod blobs;
mod checks;
mod chunks;
mod clarifications;
mod columns;
mod connect;
mod edit;
mod error;
mod housekeeping;
mod leftovers;
mod load;
mod lock;
mod open;
mod participants;
mod read;
mod rejudges;
mod starts;
mod submissions;
mod summaries;
mod test_sets;
mod upgrade;
mod write;

pub(crate) use self::{
    backup::Backup,
    checks::CheckCursor,
    error::{Error, OpenError, Result},
    load::{LastIds, Stored, StoredContest},
    open::{Opened, open},
    read::Reads,
    starts::NewStarts,
    submissions::{NewJudgement, NewSubmission, SubmissionBlobs},
    summaries::{StoredBytes, StoredSummaries},
    write::{Committed, Writes},
};
