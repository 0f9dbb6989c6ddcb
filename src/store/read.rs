//! Reads of what is not kept in memory. Each fetches its rows whole: an open cursor would hold back
//! the log's checkpoints.

use std::{path::PathBuf, sync::Arc};

use futures_util::TryStreamExt;
use sqlx::{Row, SqlitePool, sqlite::SqliteRow};

use super::{
    AuditEntry, Backup, Check, Result, backup,
    blobs::unpack,
    columns::{damaged, word},
    load,
};
use crate::{
    contest::{
        CheckId, Judgement, Moment, ParticipantSlot, ProblemSlot, RequestId, Revision, Submission,
        SubmissionId, Submitter, TestSet,
    },
    limits::MAX_ADMIN_REQUEST_BYTES,
};

#[derive(Clone)]
pub(crate) struct Reads {
    path: PathBuf,
    pool: SqlitePool,
}

impl Reads {
    pub(super) fn new(path: PathBuf, pool: SqlitePool) -> Self {
        Self { path, pool }
    }

    /// The first submissions of `ids`, which ascend: at least one, and as many as fit in memory well.
    pub async fn submissions(&self, ids: &[SubmissionId]) -> Result<Vec<Submission>> {
        let list = serde_json::to_string(ids).map_err(damaged)?;
        let mut connection = self.pool.acquire().await?;
        let (mut submissions, mut bytes) = (Vec::new(), 0);
        let query =
            sqlx::query("SELECT * FROM submissions WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id");
        let mut rows = query.bind(&list).fetch(&mut *connection);
        while bytes < MAX_ADMIN_REQUEST_BYTES
            && let Some(row) = rows.try_next().await?
        {
            let submission = submission(&row)?;
            bytes += submission.work.bytes();
            submissions.push(submission);
        }
        drop(rows);
        let later = sqlx::query(
            "SELECT * FROM later_judgements WHERE submission_id IN (SELECT value FROM json_each(?)) ORDER BY id",
        );
        for row in later.bind(&list).fetch_all(&mut *connection).await? {
            let id = SubmissionId(row.try_get("submission_id")?);
            if let Ok(index) = submissions.binary_search_by_key(&id, |submission| submission.id) {
                submissions[index].later.push(judgement(&row, "time")?);
            }
        }
        if submissions.is_empty() { Err(sqlx::Error::RowNotFound) } else { Ok(submissions) }
    }

    pub async fn submission(&self, id: SubmissionId) -> Result<Submission> {
        self.submissions(&[id]).await?.pop().ok_or(sqlx::Error::RowNotFound)
    }

    pub async fn test_set(&self, contest: &str, slot: ProblemSlot, revision: Revision) -> Result<TestSet> {
        load::test_set(&mut *self.pool.acquire().await?, contest, slot, revision).await
    }

    pub async fn check(&self, id: CheckId) -> Result<Option<Check>> {
        let with_boards = |row: SqliteRow| Ok(Check { boards: unpack(&row, "boards")?, ..check(&row)? });
        sqlx::query("SELECT * FROM checks WHERE id = ?")
            .bind(id.0)
            .try_map(with_boards)
            .fetch_optional(&self.pool)
            .await
    }

    /// Checks after `after`, of one caller or of all.
    pub async fn checks(&self, caller: Option<&str>, after: i64, count: usize) -> Result<Vec<Check>> {
        let sql = match caller {
            Some(_) => {
                "SELECT id, checker, time, caller, board_count, ok_count, sum FROM checks WHERE id > ?1 AND caller = ?3 ORDER BY id LIMIT ?2"
            }
            None => {
                "SELECT id, checker, time, caller, board_count, ok_count, sum FROM checks WHERE id > ?1 AND ?3 IS NULL ORDER BY id LIMIT ?2"
            }
        };
        let query = sqlx::query(sql).bind(after).bind(count as i64).bind(caller);
        query.try_map(|row: SqliteRow| check(&row)).fetch_all(&self.pool).await
    }

    /// Entries after `after`, of one contest or of all.
    pub async fn audit(&self, contest: Option<&str>, after: i64, count: usize) -> Result<Vec<AuditEntry>> {
        let query = sqlx::query_as(
            "SELECT * FROM audit WHERE id > ?1 AND (?3 IS NULL OR contest_id = ?3) ORDER BY id LIMIT ?2",
        );
        let rows = query.bind(after).bind(count as i64).bind(contest).fetch_all(&self.pool).await?;
        let entry = |(id, time, contest, action, detail)| AuditEntry {
            id,
            time: Moment(time),
            contest,
            action,
            detail,
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    pub async fn backup(&self) -> Result<Backup> {
        backup::take(&self.path).await
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

fn judgement(row: &SqliteRow, time_column: &str) -> Result<Judgement> {
    Ok(Judgement {
        time: Moment(row.try_get(time_column)?),
        revision: Revision(row.try_get("revision")?),
        verdict: word(row, "verdict")?,
        passed: load::passed(row)?,
        findings: unpack(row, "findings")?,
    })
}

fn submission(row: &SqliteRow) -> Result<Submission> {
    let request_id =
        row.try_get::<Option<&str>, _>("request_id")?.map(|id| RequestId::parse("request_id", id));
    let submitter: Option<u32> = row.try_get("submitter_slot")?;
    Ok(Submission {
        id: SubmissionId(row.try_get("id")?),
        participant: ParticipantSlot(row.try_get("participant_slot")?),
        problem: ProblemSlot(row.try_get("problem_slot")?),
        stated_time: row.try_get::<Option<_>, _>("stated_time")?.map(Moment),
        timing: load::timing(row.try_get("practice")?),
        submitter: submitter.map_or(Submitter::Admin, |slot| Submitter::Participant(ParticipantSlot(slot))),
        request: request_id.transpose().map_err(damaged)?.zip(load::request_key(row.try_get("request_key")?)),
        work: unpack(row, "work")?,
        first: judgement(row, "receive_time")?,
        later: Vec::new(),
    })
}

fn check(row: &SqliteRow) -> Result<Check> {
    Ok(Check {
        id: CheckId(row.try_get("id")?),
        checker: word(row, "checker")?,
        time: Moment(row.try_get("time")?),
        caller: row.try_get("caller")?,
        board_count: row.try_get("board_count")?,
        ok_count: row.try_get("ok_count")?,
        sum: row.try_get("sum")?,
        boards: Arc::new([]),
    })
}
