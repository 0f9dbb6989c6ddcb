//! The one connection that writes.

use std::{path::PathBuf, sync::LazyLock};

use sqlx::{Connection, SqliteConnection};

use super::{
    Check, Edit, Progress, Result, Stored,
    blobs::pack,
    columns::Word,
    edit, load,
    lock::Lock,
    open::{beside, connect_for_writing},
};
use crate::contest::{ContestId, Moment, Submission, Submitter, Timing};

/// Takes the write lock at once. A deferred transaction can fail halfway when it first needs it.
const BEGIN: &str = "BEGIN IMMEDIATE";
const LARGEST_INSERT_LOG2: usize = 8;
const MAX_ROWS_PER_INSERT: usize = 1 << LARGEST_INSERT_LOG2;

/// Inserts of up to 1, 2, 4... rows: a statement costs far more than a row, and these few stay prepared.
/// A parameter that is not bound is NULL, so the rows to spare are left out.
static INSERT_SUBMISSIONS: LazyLock<[String; LARGEST_INSERT_LOG2 + 1]> = LazyLock::new(|| {
    std::array::from_fn(|log2| {
        let rows = vec!["(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"; 1 << log2].join(",");
        format!("INSERT INTO submissions SELECT * FROM (VALUES {rows}) WHERE column1 IS NOT NULL")
    })
});

pub(crate) struct Writes {
    path: PathBuf,
    connection: SqliteConnection,
    _lock: Lock,
}

impl Writes {
    pub(super) fn new(path: PathBuf, connection: SqliteConnection, lock: Lock) -> Self {
        Self { path, connection, _lock: lock }
    }

    pub async fn append(&mut self, submissions: &[(ContestId, Submission)], checks: &[Check]) -> Result<()> {
        // One statement is a transaction by itself. Each is a trip to SQLite's thread and back, for which
        // a busy machine has both threads wait for a core.
        if checks.is_empty() && submissions.len() <= MAX_ROWS_PER_INSERT {
            return insert_submissions(&mut self.connection, submissions).await;
        }
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        for chunk in submissions.chunks(MAX_ROWS_PER_INSERT) {
            insert_submissions(&mut transaction, chunk).await?;
        }
        for check in checks {
            sqlx::query("INSERT INTO checks VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
                .bind(check.id.0)
                .bind(check.checker.word())
                .bind(check.time.0)
                .bind(&check.caller)
                .bind(check.board_count)
                .bind(check.ok_count)
                .bind(check.sum.map(u64::cast_signed))
                .bind(pack(&check.boards))
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await
    }

    pub async fn edit(&mut self, edit: &Edit, time: Moment) -> Result<()> {
        let mut transaction = self.connection.begin_with(BEGIN).await?;
        edit::write(&mut transaction, edit, time).await?;
        transaction.commit().await
    }

    /// Records that the server has reached `time`, in a commit of at least `padding_bytes`.
    pub async fn mark_time(&mut self, time: Moment, padding_bytes: usize) -> Result<()> {
        let mark = sqlx::query(
            "UPDATE clock SET time = ?1, padding = CASE WHEN ?2 > 0 THEN randomblob(?2) END,
             last_submission = (SELECT coalesce(max(id), 0) FROM submissions),
             last_audit = (SELECT coalesce(max(id), 0) FROM audit)",
        );
        mark.bind(time.0).bind(padding_bytes as i64).execute(&mut self.connection).await.map(drop)
    }

    /// After an error, starts afresh and says what is on the disk.
    pub async fn reconnect(&mut self) -> Result<Progress> {
        let fresh = connect_for_writing(&self.path).await?;
        // Closing rolls back whatever the old connection has left open.
        std::mem::replace(&mut self.connection, fresh).close().await?;
        load::progress(&mut self.connection).await
    }

    /// Moves the log into the database, which frees room in it if that succeeds.
    pub async fn checkpoint(&mut self) -> Result<()> {
        sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(&mut self.connection).await.map(drop)
    }

    pub async fn load(&mut self) -> Result<Stored> {
        load::load(&mut self.connection).await
    }

    pub fn log_bytes(&self) -> u64 {
        beside(&self.path, "-wal").metadata().map_or(0, |file| file.len())
    }

    /// As the last connection, it folds the log into the file.
    pub async fn close(self) -> Result<()> {
        self.connection.close().await
    }
}

/// `chunk` has at most [`MAX_ROWS_PER_INSERT`].
async fn insert_submissions(
    connection: &mut SqliteConnection,
    chunk: &[(ContestId, Submission)],
) -> Result<()> {
    let mut insert =
        sqlx::query(INSERT_SUBMISSIONS[chunk.len().next_power_of_two().ilog2() as usize].as_str());
    for (contest, submission) in chunk {
        let (judgement, request) = (&submission.first, submission.request.as_ref());
        insert = insert
            .bind(submission.id.0)
            .bind(&**contest)
            .bind(submission.participant.0)
            .bind(submission.problem.0)
            .bind(judgement.time.0)
            .bind(submission.stated_time.map(|time| time.0))
            .bind(submission.timing == Timing::Practice)
            .bind(judgement.verdict.word())
            .bind(judgement.passed.0.cast_signed())
            .bind(request.map(|(_, key)| key.0.get().cast_signed()))
            .bind(request.map(|(id, _)| &**id))
            .bind(match submission.submitter {
                Submitter::Admin => None,
                Submitter::Participant(slot) => Some(slot.0),
            })
            .bind(judgement.revision.0)
            .bind(pack(&submission.work))
            .bind(pack(&judgement.findings));
    }
    insert.execute(connection).await.map(drop)
}
