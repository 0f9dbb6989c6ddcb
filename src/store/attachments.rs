//! The files that come with problems.

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::columns::exactly_32_bytes;
use crate::contest::{Attachment, ProblemSlot};

/// Replaces the problem's attachments. A content is stored once, however many attachments have it.
pub(super) async fn save(
    connection: &mut SqliteConnection,
    contest: &str,
    problem: ProblemSlot,
    attachments: &[Attachment],
) -> sqlx::Result<()> {
    let delete = sqlx::query("DELETE FROM attachments WHERE (contest_id, problem_slot) = (?, ?)");
    delete.bind(contest).bind(problem.0).execute(&mut *connection).await?;
    for attachment in attachments {
        sqlx::query("INSERT INTO attachment_contents (digest, content) VALUES (?, ?) ON CONFLICT DO NOTHING")
            .bind(&attachment.digest[..])
            .bind(&attachment.content[..])
            .execute(&mut *connection)
            .await?;
        sqlx::query("INSERT INTO attachments (contest_id, problem_slot, name, digest) VALUES (?, ?, ?, ?)")
            .bind(contest)
            .bind(problem.0)
            .bind(&attachment.name)
            .bind(&attachment.digest[..])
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
    let query = sqlx::query(
        "SELECT name, digest, content FROM attachments JOIN attachment_contents USING (digest)
         WHERE (contest_id, problem_slot) = (?, ?) ORDER BY name",
    );
    query.bind(contest).bind(problem.0).try_map(read).fetch_all(connection).await
}
