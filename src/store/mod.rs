//! All the SQL, and backup. No sqlx type leaves this module.

mod accounts;
mod attachments;
mod audit;
mod backup;
mod blobs;
mod changed_verdicts;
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
mod named_tokens;
mod open;
mod participants;
mod read;
mod rejudges;
mod restore;
mod seasons;
mod server_change;
mod starts;
mod submissions;
mod summaries;
mod test_sets;
mod upgrade;
mod write;

pub(crate) use self::{
    accounts::{AccountEntry, StoredAccounts},
    backup::Backup,
    checks::CheckCursor,
    error::{Error, OpenError, Result},
    load::{LastIds, Stored, StoredContest, StoredServer},
    open::{Opened, open},
    read::Reads,
    starts::NewStarts,
    submissions::{NewJudgement, NewSubmission, SubmissionBlobs},
    summaries::{StoredBytes, StoredSummaries},
    write::{Committed, Writes},
};
