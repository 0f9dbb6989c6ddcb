//! Writes and reads the tokens of sites and of runners for the whole server.

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    columns::{exactly_32_bytes, read_word},
    error::damaged,
};
use crate::contest::{NamedToken, TokenHash, TokenName, Word};

pub(super) async fn insert(connection: &mut SqliteConnection, token: &NamedToken) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO named_tokens (name, role, token_hash) VALUES (?, ?, ?)");
    insert
        .bind(&*token.name)
        .bind(token.role.word())
        .bind(&token.hash.0[..])
        .execute(connection)
        .await
        .map(drop)
}

pub(super) async fn delete(connection: &mut SqliteConnection, name: &str) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM named_tokens WHERE name = ?").bind(name).execute(connection).await.map(drop)
}

pub(super) async fn select(connection: &mut SqliteConnection) -> sqlx::Result<Vec<NamedToken>> {
    let read = |row: SqliteRow| {
        Ok(NamedToken {
            name: TokenName::parse("name", row.try_get("name")?).map_err(damaged)?,
            role: read_word(&row, "role")?,
            hash: TokenHash(exactly_32_bytes(row.try_get("token_hash")?)?),
        })
    };
    sqlx::query("SELECT * FROM named_tokens").try_map(read).fetch_all(connection).await
}
