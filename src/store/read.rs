//! The connections that read what is not kept in memory.
//!
//! Each read fetches all its rows before it returns. A cursor that stayed open would keep SQLite from
//! emptying its log.

use std::{path::PathBuf, sync::Arc};

use sqlx::{
    Row, SqlitePool,
    sqlite::{SqlitePoolOptions, SqliteRow},
};

use super::{
    Backup, Result, backup, blobs::read_blob, columns::read_word, connect::read_only, submissions, test_sets,
};
use crate::contest::{
    AuditEntry, Check, CheckId, Moment, ProblemSlot, Revision, Submission, SubmissionId, TestSet,
};

const READ_CONNECTIONS: u32 = 4;

#[derive(Clone)]
pub(crate) struct Reads {
    path: PathBuf,
    pool: SqlitePool,
}

impl Reads {
    pub(super) fn new(path: PathBuf) -> Self {
        let pool = SqlitePoolOptions::new()
            .max_connections(READ_CONNECTIONS)
            .test_before_acquire(false)
            .connect_lazy_with(read_only(&path));
        Self { path, pool }
    }

    /// Reads from the start of `ids`, which must ascend: at least one submission, and all of them unless
    /// they take much memory.
    pub async fn submissions(&self, ids: &[SubmissionId]) -> Result<Vec<Submission>> {
        let found = submissions::select(&mut *self.pool.acquire().await?, ids).await?;
        if found.is_empty() {
            return Err(sqlx::Error::RowNotFound.into());
        }
        Ok(found)
    }

    pub async fn submission(&self, id: SubmissionId) -> Result<Submission> {
        let mut found = submissions::select(&mut *self.pool.acquire().await?, &[id]).await?;
        Ok(found.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    pub async fn test_set(&self, contest: &str, slot: ProblemSlot, revision: Revision) -> Result<TestSet> {
        Ok(test_sets::select(&mut *self.pool.acquire().await?, contest, slot, revision).await?)
    }

    pub async fn check(&self, id: CheckId) -> Result<Option<Check>> {
        let read = |row: SqliteRow| {
            Ok(Check {
                boards: read_blob(&row, "boards")?,
                graded_items: read_blob(&row, "graded_items")?,
                ..read_check_without_boards(row)?
            })
        };
        let query = sqlx::query("SELECT * FROM checks WHERE id = ?").bind(id.0);
        Ok(query.try_map(read).fetch_optional(&self.pool).await?)
    }

    /// The id of the last check that was made before the present holder of this caller's name was created.
    pub async fn last_check_before_caller(&self, caller: &str) -> Result<CheckId> {
        let query = sqlx::query_scalar("SELECT last_check FROM former_runners WHERE caller = ?").bind(caller);
        Ok(CheckId(query.fetch_optional(&self.pool).await?.unwrap_or(0)))
    }

    /// Up to `count` checks with ids above `after`, of one caller or of all.
    pub async fn checks(&self, caller: Option<&str>, after: i64, count: usize) -> Result<Vec<Check>> {
        // These are two statements because SQLite would not use the index of callers for an `OR`.
        let query = match caller {
            Some(caller) => sqlx::query(
                "SELECT id, checker, time, caller, board_count, ok_count, sum FROM checks
                 WHERE caller = ? AND id > ? ORDER BY id LIMIT ?",
            )
            .bind(caller),
            None => sqlx::query(
                "SELECT id, checker, time, caller, board_count, ok_count, sum FROM checks
                 WHERE id > ? ORDER BY id LIMIT ?",
            ),
        };
        Ok(query
            .bind(after)
            .bind(count as i64)
            .try_map(read_check_without_boards)
            .fetch_all(&self.pool)
            .await?)
    }

    /// Up to `count` entries with ids above `after`, of one contest or of all.
    pub async fn audit_entries(
        &self,
        contest: Option<&str>,
        after: i64,
        count: usize,
    ) -> Result<Vec<AuditEntry>> {
        let query = sqlx::query(
            "SELECT * FROM audit WHERE (?1 IS NULL OR contest_id = ?1) AND id > ?2 ORDER BY id LIMIT ?3",
        );
        Ok(query
            .bind(contest)
            .bind(after)
            .bind(count as i64)
            .try_map(read_audit_entry)
            .fetch_all(&self.pool)
            .await?)
    }

    /// Only one backup may be taken at a time.
    pub async fn backup(&self) -> Result<Backup> {
        Ok(backup::take(&self.path).await?)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

fn read_check_without_boards(row: SqliteRow) -> sqlx::Result<Check> {
    Ok(Check {
        id: CheckId(row.try_get("id")?),
        checker: read_word(&row, "checker")?,
        time: Moment(row.try_get("time")?),
        caller: row.try_get("caller")?,
        board_count: row.try_get("board_count")?,
        ok_count: row.try_get("ok_count")?,
        sum: row.try_get("sum")?,
        boards: Arc::new([]),
        graded_items: Arc::new([]),
    })
}

fn read_audit_entry(row: SqliteRow) -> sqlx::Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.try_get("id")?,
        time: Moment(row.try_get("time")?),
        contest: row.try_get("contest_id")?,
        action: row.try_get("action")?,
        detail: row.try_get("detail")?,
    })
}
