//! Writes and reads which verdicts each commit has changed.

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::columns::{read_json, to_json};
use crate::contest::{ChangedVerdicts, Moment, SubmissionId};

pub(super) async fn insert(
    connection: &mut SqliteConnection,
    contest: &str,
    changed: &ChangedVerdicts,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO changed_verdicts (contest_id, time, after_submission, for_contestants, for_jury_only)
         VALUES (?, ?, ?, ?, ?)",
    )
    .bind(contest)
    .bind(changed.time.0)
    .bind(changed.after_submission.0)
    .bind(to_json(&changed.for_contestants)?)
    .bind(to_json(&changed.for_jury_only)?)
    .execute(connection)
    .await
    .map(drop)
}

/// Returns the changes in the order of their commits.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    contest: &str,
) -> sqlx::Result<Vec<ChangedVerdicts>> {
    let read = |row: SqliteRow| {
        Ok(ChangedVerdicts {
            time: Moment(row.try_get("time")?),
            after_submission: SubmissionId(row.try_get("after_submission")?),
            for_contestants: read_json(&row, "for_contestants")?,
            for_jury_only: read_json(&row, "for_jury_only")?,
        })
    };
    let select = sqlx::query("SELECT * FROM changed_verdicts WHERE contest_id = ? ORDER BY id");
    select.bind(contest).try_map(read).fetch_all(connection).await
}
