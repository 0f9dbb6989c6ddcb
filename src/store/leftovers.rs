//! Removes, a few at a time, the rows that no longer count: the judgements of a rejudge that was never applied, the
//! submissions of a deleted contest, pruned checks, and the attachments and chunks that nothing uses.

use sqlx::SqliteConnection;

use super::{chunks, columns::to_json, summaries::first_id_from};
use crate::contest::{Moment, StagingId};

const ROWS_AT_A_TIME: i64 = 256;

/// Returns whether there was anything to remove. The stagings `in_use` are left alone.
pub(super) async fn remove_some(
    connection: &mut SqliteConnection,
    in_use: &[StagingId],
    now: Moment,
) -> sqlx::Result<bool> {
    Ok(remove_judgements(connection, in_use).await?
        || remove_submissions(connection).await?
        || remove_checks(connection).await?
        || remove_attachment_content(connection).await?
        || chunks::remove_one_unused(connection, now).await?)
}

async fn remove_judgements(connection: &mut SqliteConnection, in_use: &[StagingId]) -> sqlx::Result<bool> {
    let in_use: Vec<_> = in_use.iter().map(|staging| staging.0).collect();
    let select =
        sqlx::query_scalar("SELECT id FROM stagings WHERE id NOT IN (SELECT value FROM json_each(?))");
    let abandoned: Option<i64> = select.bind(to_json(&in_use)?).fetch_optional(&mut *connection).await?;
    let Some(staging) = abandoned else { return Ok(false) };
    let delete = sqlx::query(
        "DELETE FROM later_judgements WHERE id IN (SELECT id FROM later_judgements WHERE staging = ? LIMIT ?)",
    );
    // The staging must outlast its judgements, or they would count.
    if delete.bind(staging).bind(ROWS_AT_A_TIME).execute(&mut *connection).await?.rows_affected() == 0 {
        sqlx::query("DELETE FROM stagings WHERE id = ?").bind(staging).execute(connection).await?;
    }
    Ok(true)
}

async fn remove_submissions(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    let select = sqlx::query_as("SELECT first_id, last_id, contest_id FROM discarded_submissions");
    let discarded: Option<(i64, i64, String)> = select.fetch_optional(&mut *connection).await?;
    let Some((first, last, contest)) = discarded else { return Ok(false) };
    let first = first_id_from(connection, first).await?.unwrap_or(last);
    let last_now = last.min(first + ROWS_AT_A_TIME - 1);
    for statement in [
        "DELETE FROM later_judgements WHERE submission_id IN
             (SELECT id FROM submissions WHERE id BETWEEN ? AND ? AND contest_id = ?)",
        "DELETE FROM submissions WHERE id BETWEEN ? AND ? AND contest_id = ?",
    ] {
        sqlx::query(statement).bind(first).bind(last_now).bind(&contest).execute(&mut *connection).await?;
    }
    let note_progress = if last_now == last {
        sqlx::query("DELETE FROM discarded_submissions WHERE last_id = ?")
    } else {
        sqlx::query("UPDATE discarded_submissions SET first_id = ? WHERE last_id = ?").bind(last_now + 1)
    };
    note_progress.bind(last).execute(connection).await?;
    Ok(true)
}

async fn remove_checks(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    let select = sqlx::query_as("SELECT rowid, before_time, last_id FROM discarded_checks");
    let discarded: Option<(i64, i64, i64)> = select.fetch_optional(&mut *connection).await?;
    let Some((row, before, last)) = discarded else { return Ok(false) };
    let delete = sqlx::query(
        "DELETE FROM checks WHERE id IN (SELECT id FROM checks INDEXED BY checks_by_time WHERE time < ? AND id <= ? LIMIT ?)",
    );
    if delete.bind(before).bind(last).bind(ROWS_AT_A_TIME).execute(&mut *connection).await?.rows_affected()
        == 0
    {
        sqlx::query("DELETE FROM discarded_checks WHERE rowid = ?").bind(row).execute(connection).await?;
    }
    Ok(true)
}

/// A content may be large, so only one is removed at a time.
async fn remove_attachment_content(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    let delete = sqlx::query(
        "DELETE FROM attachment_contents WHERE digest =
             (SELECT digest FROM attachment_contents WHERE digest NOT IN (SELECT digest FROM attachments))",
    );
    Ok(delete.execute(connection).await?.rows_affected() > 0)
}
