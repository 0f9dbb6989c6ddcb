//! Deletes and archives what is no longer needed. No deletion frees an id.

use std::ops::RangeInclusive;

use sqlx::SqliteConnection;

use super::{checks, load::last_ids};
use crate::contest::{Moment, SubmissionId};

async fn remember_used_ids(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let last = last_ids(connection).await?;
    let update = sqlx::query("UPDATE used_ids SET last_submission = ?, last_check = ?");
    update.bind(last.submission.0).bind(last.check.0).execute(connection).await?;
    Ok(())
}

/// Marks the checks from `before` this time for `leftovers` to remove, and returns their number.
pub(super) async fn discard_checks(connection: &mut SqliteConnection, before: Moment) -> sqlx::Result<u64> {
    remember_used_ids(connection).await?;
    let insert =
        sqlx::query("INSERT INTO discarded_checks (before_time, last_id) SELECT ?, last_check FROM used_ids");
    insert.bind(before.0).execute(&mut *connection).await?;
    checks::count_before(connection, before).await
}

/// The contest's submissions all lie in `ids`. `leftovers` removes them.
pub(super) async fn delete_contest(
    connection: &mut SqliteConnection,
    contest: &str,
    ids: Option<&RangeInclusive<SubmissionId>>,
) -> sqlx::Result<()> {
    if let Some(ids) = ids {
        remember_used_ids(connection).await?;
        let insert =
            sqlx::query("INSERT INTO discarded_submissions (first_id, last_id, contest_id) VALUES (?, ?, ?)");
        insert.bind(ids.start().0).bind(ids.end().0).bind(contest).execute(&mut *connection).await?;
    }
    // The audit log keeps its entries, but they are not about the participants of a new contest with this id.
    for statement in ["DELETE FROM contests WHERE id = ?", "DELETE FROM audit_subjects WHERE contest_id = ?"]
    {
        sqlx::query(statement).bind(contest).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn set_archived(
    connection: &mut SqliteConnection,
    contest: &str,
    archived: bool,
) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE contests SET archived = ? WHERE id = ?");
    update.bind(archived).bind(contest).execute(connection).await?;
    Ok(())
}
