//! The files that come with problems.

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::columns::exactly_32_bytes;
use crate::contest::{Attachment, ProblemSlot};

/// Makes `attachments` the problem's. A file that has not changed is not written again.
pub(super) async fn save(
    connection: &mut SqliteConnection,
    contest: &str,
    problem: ProblemSlot,
    attachments: &[Attachment],
) -> sqlx::Result<()> {
    let stored: Vec<(String, Vec<u8>)> =
        sqlx::query_as("SELECT name, digest FROM attachments WHERE (contest_id, problem_slot) = (?, ?)")
            .bind(contest)
            .bind(problem.0)
            .fetch_all(&mut *connection)
            .await?;
    let mut unwritten: Vec<&Attachment> = attachments.iter().collect();
    for (name, digest) in stored {
        if let Some(same) = unwritten.iter().position(|new| new.name == name && new.digest[..] == digest) {
            unwritten.remove(same);
        } else {
            let delete =
                sqlx::query("DELETE FROM attachments WHERE (contest_id, problem_slot, name) = (?, ?, ?)");
            delete.bind(contest).bind(problem.0).bind(name).execute(&mut *connection).await?;
        }
    }
    for attachment in unwritten {
        sqlx::query("INSERT INTO attachments (contest_id, problem_slot, name, digest, content) VALUES (?, ?, ?, ?, ?)")
            .bind(contest)
            .bind(problem.0)
            .bind(&attachment.name)
            .bind(&attachment.digest[..])
            .bind(&attachment.content[..])
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}

pub(super) async fn select(
    connection: &mut SqliteConnection,
    contest: &str,
    problem: ProblemSlot,
) -> sqlx::Result<Vec<Attachment>> {
    let read = |row: SqliteRow| {
        Ok(Attachment {
            name: row.try_get("name")?,
            digest: exactly_32_bytes(row.try_get("digest")?)?,
            content: row.try_get::<&[u8], _>("content")?.into(),
        })
    };
    let query =
        sqlx::query("SELECT * FROM attachments WHERE (contest_id, problem_slot) = (?, ?) ORDER BY name");
    query.bind(contest).bind(problem.0).try_map(read).fetch_all(connection).await
}
