//! The connections that read what is not kept in memory.
//!
//! Each read fetches all its rows before it returns. A cursor that stayed open would keep SQLite from
//! emptying its log.

use std::path::PathBuf;

use sqlx::{SqlitePool, sqlite::SqlitePoolOptions};

use super::{
    Backup, CheckCursor, Result, StoredContest, audit, backup, checks, chunks, connect::read_only, load,
    rejudges, submissions, test_sets,
};
use crate::contest::{
    AuditEntry, AuditQuery, Check, CheckId, CheckQuery, ChunkDigest, Judgement, Moment, Preview, PreviewKey,
    ProblemSlot, Revision, Submission, SubmissionId, TestNames, TestSet,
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

    /// Reads the submissions with these `ids`, which must ascend. Stops early if they take much memory, but reads at
    /// least one.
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

    pub async fn test_names(
        &self,
        contest: &str,
        slot: ProblemSlot,
        revision: Revision,
    ) -> Result<TestNames> {
        Ok(test_sets::select_names(&mut *self.pool.acquire().await?, contest, slot, revision).await?)
    }

    /// The judgements of those of these programs that a rejudge has finished running.
    pub async fn finished_reruns(&self, ids: &[SubmissionId]) -> Result<Vec<(SubmissionId, Judgement)>> {
        Ok(rejudges::select_finished_reruns(&mut *self.pool.acquire().await?, ids).await?)
    }

    pub async fn chunk(&self, contest: &str, digest: ChunkDigest) -> Result<Option<Vec<u8>>> {
        Ok(chunks::select(&mut *self.pool.acquire().await?, contest, digest).await?)
    }

    /// Reads a chunk whether or not a contest uses it.
    pub async fn any_chunk(&self, digest: ChunkDigest) -> Result<Option<Vec<u8>>> {
        Ok(chunks::select_any(&mut *self.pool.acquire().await?, digest).await?)
    }

    pub async fn chunk_size(&self, digest: ChunkDigest) -> Result<Option<u64>> {
        Ok(chunks::size(&mut *self.pool.acquire().await?, digest).await?)
    }

    pub async fn preview(&self, contest: &str, key: &PreviewKey) -> Result<Option<Preview>> {
        Ok(rejudges::select_preview(&mut *self.pool.acquire().await?, contest, key).await?)
    }

    /// The last revision of any problem that has had this id, or 0.
    pub async fn last_revision(&self, contest: &str, problem: &str) -> Result<Revision> {
        Ok(test_sets::last_revision(&mut *self.pool.acquire().await?, contest, problem).await?)
    }

    /// The current judgement of each of these submissions, whose ids must ascend.
    pub async fn current_judgements(&self, ids: &[SubmissionId]) -> Result<Vec<Judgement>> {
        Ok(submissions::select_current_judgements(&mut *self.pool.acquire().await?, ids).await?)
    }

    pub async fn archived_contest(&self, id: &str) -> Result<StoredContest> {
        Ok(load::archived_contest(&mut *self.pool.begin().await?, id).await?)
    }

    pub async fn check(&self, id: CheckId) -> Result<Option<Check>> {
        Ok(checks::select_one(&mut *self.pool.acquire().await?, id).await?)
    }

    pub async fn count_checks_before(&self, time: Moment) -> Result<u64> {
        Ok(checks::count_before(&mut *self.pool.acquire().await?, time).await?)
    }

    /// The id of the last check that was made before the present holder of this caller's name was created.
    pub async fn last_check_before_caller(&self, caller: &str) -> Result<CheckId> {
        let query = sqlx::query_scalar("SELECT last_check FROM former_runners WHERE caller = ?").bind(caller);
        Ok(CheckId(query.fetch_optional(&self.pool).await?.unwrap_or(0)))
    }

    /// Returns up to `count` checks that come `after` the cursor, and have ids `above` the given id.
    pub async fn checks(
        &self,
        wanted: &CheckQuery,
        above: CheckId,
        after: Option<CheckCursor>,
        count: usize,
    ) -> Result<Vec<Check>> {
        Ok(checks::select(&mut *self.pool.acquire().await?, wanted, above, after, count).await?)
    }

    /// Up to `count` entries that come `after` the one with this id.
    pub async fn audit_entries(
        &self,
        wanted: &AuditQuery,
        after: Option<i64>,
        count: usize,
    ) -> Result<Vec<AuditEntry>> {
        Ok(audit::select(&mut *self.pool.acquire().await?, wanted, after, count).await?)
    }

    /// Only one backup may be taken at a time.
    pub async fn backup(&self) -> Result<Backup> {
        Ok(backup::take(&self.path).await?)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}
