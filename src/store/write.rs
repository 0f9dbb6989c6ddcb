//! The one connection that writes.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use sqlx::{Connection, SqliteConnection, SqliteTransaction};

use super::{
    LastIds, NewJudgement, NewStarts, NewSubmission, Result, Stored,
    audit::{self, NewEntry},
    changed_verdicts, checks, chunks,
    connect::{self, connect_for_writing},
    edit, housekeeping, leftovers, load,
    lock::Lock,
    rejudges, server_change, starts,
    submissions::{self, MAX_ROWS_PER_INSERT},
};
use crate::contest::{
    Action, Actor, Check, ChunkDigest, Correction, Edit, FactName, FactValue, Moment, RunKind, ServerEdit,
    StagingId,
};

/// Takes the write lock at once. A plain `BEGIN` could fail halfway, when it first needs the lock.
pub(super) const BEGIN: &str = "BEGIN IMMEDIATE";
/// A disk that was full counts as usable again only when it has room for a good many submissions.
const ROOM_PROBE_BYTES: i64 = 256 * 1024;
/// Long work is committed after about this long, and then the submissions that have arrived go first.
const STEP_TIME: Duration = Duration::from_millis(10);

pub(crate) struct Writes {
    path: PathBuf,
    connection: SqliteConnection,
    _lock: Lock,
}

pub(crate) struct Committed<T> {
    pub value: T,
    pub last_ids: LastIds,
}

/// Commits, and returns the last ids as they are afterwards.
async fn commit(mut transaction: SqliteTransaction<'_>) -> Result<LastIds> {
    let last_ids = load::last_ids(&mut transaction).await?;
    transaction.commit().await?;
    Ok(last_ids)
}

impl Writes {
    pub(super) fn new(path: PathBuf, connection: SqliteConnection, lock: Lock) -> Self {
        Self { path, connection, _lock: lock }
    }

    /// Stores all these rows in one commit.
    pub async fn append(
        &mut self,
        submissions: &[NewSubmission],
        judgements: &[NewJudgement],
        checks: &[Check],
        new_starts: &NewStarts,
    ) -> Result<()> {
        // One statement is a transaction by itself. That saves sending BEGIN and COMMIT to SQLite's thread,
        // and on a busy machine each such trip waits twice for a core.
        let has_only_submissions = judgements.is_empty() && checks.is_empty() && new_starts.is_empty();
        if has_only_submissions && submissions.len() <= MAX_ROWS_PER_INSERT {
            return Ok(submissions::insert(&mut self.connection, submissions).await?);
        }
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        for rows in submissions.chunks(MAX_ROWS_PER_INSERT) {
            submissions::insert(&mut transaction, rows).await?;
        }
        for new in judgements {
            match new.kind {
                RunKind::First => {
                    let row = [(new.submission, &new.judgement)];
                    submissions::insert_later_judgements(&mut transaction, row, None).await?;
                }
                RunKind::Rerun => {
                    rejudges::finish_rerun(&mut transaction, new.submission, &new.judgement).await?
                }
            }
            if let Some(changed) = &new.changed_verdicts {
                changed_verdicts::insert(&mut transaction, &new.contest, changed).await?;
            }
            edit::count_edits(&mut transaction, &new.contest, new.noticed_by, 1).await?;
        }
        for check in checks {
            checks::insert(&mut transaction, check).await?;
        }
        if !new_starts.is_empty() {
            starts::save(&mut transaction, new_starts).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Stores `edit` in one commit.
    pub async fn edit(&mut self, edit: &Edit, actor: Option<&Actor>, time: Moment) -> Result<Committed<()>> {
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        edit::write(&mut transaction, edit, actor, time).await?;
        Ok(Committed { value: (), last_ids: commit(transaction).await? })
    }

    /// Stores `edit` in one commit.
    pub async fn edit_server(
        &mut self,
        edit: &ServerEdit,
        actor: Option<&Actor>,
        time: Moment,
    ) -> Result<Committed<()>> {
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        if let Some(actor) = actor {
            let entry = NewEntry { time, contest: "", actor, action: edit.action, facts: &edit.facts };
            audit::insert(&mut transaction, entry).await?;
        }
        for of_contest in &edit.contest_edits {
            edit::write(&mut transaction, of_contest, None, time).await?;
        }
        for change in &edit.changes {
            server_change::write_change(&mut transaction, change).await?;
        }
        sqlx::query("UPDATE used_ids SET server_edits = server_edits + 1").execute(&mut *transaction).await?;
        Ok(Committed { value: (), last_ids: commit(transaction).await? })
    }

    pub async fn put_chunk(
        &mut self,
        digest: ChunkDigest,
        content: &[u8],
        now: Moment,
    ) -> Result<Committed<()>> {
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        chunks::put(&mut transaction, digest, content, now).await?;
        Ok(Committed { value: (), last_ids: commit(transaction).await? })
    }

    pub async fn begin_staging(&mut self) -> Result<StagingId> {
        let inserted =
            sqlx::query("INSERT INTO stagings DEFAULT VALUES").execute(&mut self.connection).await?;
        Ok(StagingId(inserted.last_insert_rowid()))
    }

    /// Stores as many of the first `corrections` as one step has time for, and returns how many it stored.
    pub async fn stage(
        &mut self,
        staging: StagingId,
        corrections: &[Correction],
    ) -> Result<Committed<usize>> {
        let started = Instant::now();
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        let mut count = 0;
        for chunk in corrections.chunks(MAX_ROWS_PER_INSERT) {
            let rows: Vec<_> =
                chunk.iter().map(|correction| (correction.before.id, &correction.judgement)).collect();
            submissions::insert_later_judgements(&mut transaction, rows, Some(staging)).await?;
            count += chunk.len();
            if started.elapsed() >= STEP_TIME {
                break;
            }
        }
        Ok(Committed { value: count, last_ids: commit(transaction).await? })
    }

    /// Takes one step, and returns whether there may be more to remove.
    pub async fn remove_leftovers(&mut self, in_use: &[StagingId], now: Moment) -> Result<Committed<bool>> {
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        let started = Instant::now();
        let mut has_more = true;
        while has_more && started.elapsed() < STEP_TIME {
            has_more = leftovers::remove_some(&mut transaction, in_use, now).await?;
        }
        Ok(Committed { value: has_more, last_ids: commit(transaction).await? })
    }

    /// Discards the checks from `before` this time, notes that in the audit log, and returns their number.
    pub async fn prune_checks(&mut self, before: Moment, time: Moment) -> Result<Committed<u64>> {
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        let count = housekeeping::discard_checks(&mut transaction, before).await?;
        let entry = NewEntry {
            time,
            contest: "",
            actor: &Actor::Admin,
            action: Action::PruneChecks,
            facts: &[FactName::Checks.is(FactValue::Number(count)), FactName::Before.is(before)],
        };
        audit::insert(&mut transaction, entry).await?;
        Ok(Committed { value: count, last_ids: commit(transaction).await? })
    }

    /// Records that the server has reached `time`.
    pub async fn save_time(&mut self, time: Moment) -> Result<()> {
        self.save_time_with_padding(time, 0).await
    }

    /// Finds out whether the disk has room again, by saving the time in a large commit. The padding stays
    /// in the database until the next [`Self::save_time`].
    pub async fn probe_for_room(&mut self, time: Moment) -> Result<()> {
        self.empty_log().await;
        self.save_time_with_padding(time, ROOM_PROBE_BYTES).await
    }

    /// Moves the log into the database, as a commit does once the log is long. A failure shows at the next commit.
    pub async fn empty_log(&mut self) {
        _ = sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(&mut self.connection).await;
    }

    async fn save_time_with_padding(&mut self, time: Moment, padding_bytes: i64) -> Result<()> {
        sqlx::query(
            "UPDATE clock SET time = ?1, padding = CASE WHEN ?2 > 0 THEN randomblob(?2) END,
             last_submission = (SELECT coalesce(max(id), 0) FROM submissions),
             last_audit = (SELECT coalesce(max(id), 0) FROM audit)",
        )
        .bind(time.0)
        .bind(padding_bytes)
        .execute(&mut self.connection)
        .await?;
        Ok(())
    }

    /// After an error, opens a new connection and reads how far the disk has got.
    pub async fn reconnect(&mut self) -> Result<LastIds> {
        let fresh = connect_for_writing(&self.path).await?;
        // Closing rolls back whatever the old connection has left open.
        std::mem::replace(&mut self.connection, fresh).close().await?;
        Ok(load::last_ids(&mut self.connection).await?)
    }

    pub async fn load(&mut self) -> Result<Stored> {
        Ok(load::load(&mut self.connection).await?)
    }

    pub fn log_bytes(&self) -> u64 {
        connect::log_bytes(&self.path)
    }

    /// If this is the last connection to close, SQLite moves its log into the database file.
    pub async fn close(self) -> Result<()> {
        Ok(self.connection.close().await?)
    }
}
