//! The chunks of large tests, checkers and interactors. Each is stored once, however many files have it.

use std::collections::BTreeSet;

use sqlx::SqliteConnection;

use crate::{
    contest::{ChunkDigest, Moment, Problem, ProblemSlot},
    limits::MINUTES_TO_USE_A_CHUNK,
};

/// Stores a chunk, and keeps it for a while even if no problem uses it.
pub(super) async fn put(
    connection: &mut SqliteConnection,
    digest: ChunkDigest,
    content: &[u8],
    now: Moment,
) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO chunks (digest, content) VALUES (?, ?) ON CONFLICT DO NOTHING");
    insert.bind(&digest.0[..]).bind(content).execute(&mut *connection).await?;
    let keep = sqlx::query("INSERT OR REPLACE INTO fresh_chunks (digest, keep_until) VALUES (?, ?)");
    keep.bind(&digest.0[..])
        .bind(now.plus_minutes(MINUTES_TO_USE_A_CHUNK).0)
        .execute(connection)
        .await
        .map(drop)
}

/// The chunks stay for as long as the problem does, as its earlier revisions do.
pub(super) async fn add_uses(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    problem: &Problem,
) -> sqlx::Result<()> {
    let digests: BTreeSet<_> = problem.stored_files().flat_map(|file| &file.chunks).collect();
    for digest in digests {
        let insert = sqlx::query(
            "INSERT OR IGNORE INTO chunk_uses (contest_id, problem_slot, digest) VALUES (?, ?, ?)",
        );
        insert.bind(contest).bind(slot.0).bind(&digest.0[..]).execute(&mut *connection).await?;
        let delete = sqlx::query("DELETE FROM fresh_chunks WHERE digest = ?");
        delete.bind(&digest.0[..]).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn size(
    connection: &mut SqliteConnection,
    digest: ChunkDigest,
) -> sqlx::Result<Option<u64>> {
    let select = sqlx::query_scalar("SELECT length(content) FROM chunks WHERE digest = ?");
    select.bind(&digest.0[..]).fetch_optional(connection).await
}

pub(super) async fn select_any(
    connection: &mut SqliteConnection,
    digest: ChunkDigest,
) -> sqlx::Result<Option<Vec<u8>>> {
    sqlx::query_scalar("SELECT content FROM chunks WHERE digest = ?")
        .bind(&digest.0[..])
        .fetch_optional(connection)
        .await
}

/// Returns `None` unless a problem of `contest` uses the chunk.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    contest: &str,
    digest: ChunkDigest,
) -> sqlx::Result<Option<Vec<u8>>> {
    let select = sqlx::query_scalar(
        "SELECT content FROM chunks
         WHERE digest = ?1 AND EXISTS (SELECT 1 FROM chunk_uses WHERE (digest, contest_id) = (?1, ?2))",
    );
    select.bind(&digest.0[..]).bind(contest).fetch_optional(connection).await
}

/// Removes one chunk that nothing uses or waits for, and returns whether there was one.
pub(super) async fn remove_one_unused(connection: &mut SqliteConnection, now: Moment) -> sqlx::Result<bool> {
    sqlx::query("DELETE FROM fresh_chunks WHERE keep_until < ?")
        .bind(now.0)
        .execute(&mut *connection)
        .await?;
    let delete = sqlx::query(
        "DELETE FROM chunks WHERE digest = (SELECT digest FROM chunks
             WHERE digest NOT IN (SELECT digest FROM chunk_uses) AND digest NOT IN (SELECT digest FROM fresh_chunks))",
    );
    Ok(delete.execute(connection).await?.rows_affected() > 0)
}
