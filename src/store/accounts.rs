//! Writes and reads the accounts and their sessions.

use std::sync::Arc;

use sqlx::{QueryBuilder, Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    columns::{exactly_32_bytes, read_word, to_json},
    error::damaged,
};
use crate::contest::{
    Account, ContestId, Moment, ParticipantSlot, PasswordHash, Role, Session, TokenHash, Username, Word,
};

const ROWS_PER_INSERT: usize = 500;

/// One participant of an account.
#[derive(Clone)]
pub(crate) struct AccountEntry {
    pub contest: ContestId,
    pub slot: ParticipantSlot,
    pub role: Role,
}

#[derive(Default)]
pub(crate) struct StoredAccounts {
    pub accounts: Vec<Account>,
    /// Includes the archived contests.
    pub entries: Vec<(Username, AccountEntry)>,
    pub sessions: Vec<(TokenHash, Session)>,
}

pub(super) async fn save(connection: &mut SqliteConnection, accounts: &[Arc<Account>]) -> sqlx::Result<()> {
    for rows in accounts.chunks(ROWS_PER_INSERT) {
        let mut insert = QueryBuilder::new(
            "INSERT INTO accounts (username, display_name, external_id, origin, issuer, password_hash) ",
        );
        insert.push_values(rows, |mut row, account| {
            row.push_bind(&*account.username)
                .push_bind(&account.display_name)
                .push_bind(&account.external_id)
                .push_bind(account.origin.word())
                .push_bind(account.password_issuer.word())
                .push_bind(account.password.as_ref().map(|hash| &hash.0));
        });
        insert.push(
            " ON CONFLICT (username) DO UPDATE SET
                 display_name = excluded.display_name, external_id = excluded.external_id,
                 issuer = excluded.issuer, password_hash = excluded.password_hash",
        );
        insert.build().persistent(false).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn delete(connection: &mut SqliteConnection, usernames: &[Username]) -> sqlx::Result<()> {
    let usernames: Vec<&str> = usernames.iter().map(|username| &**username).collect();
    let delete = sqlx::query("DELETE FROM accounts WHERE username IN (SELECT value FROM json_each(?))");
    delete.bind(to_json(&usernames)?).execute(connection).await.map(drop)
}

pub(super) async fn move_entries(
    connection: &mut SqliteConnection,
    from: &str,
    to: Option<&str>,
) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE participants SET account = ? WHERE account = ?");
    update.bind(to).bind(from).execute(connection).await.map(drop)
}

pub(super) async fn add_session(
    connection: &mut SqliteConnection,
    token: TokenHash,
    Session { username, kind, end }: &Session,
) -> sqlx::Result<()> {
    let insert =
        sqlx::query("INSERT INTO sessions (token_hash, username, kind, end_time) VALUES (?, ?, ?, ?)");
    insert
        .bind(&token.0[..])
        .bind(&**username)
        .bind(kind.word())
        .bind(end.0)
        .execute(connection)
        .await
        .map(drop)
}

pub(super) async fn end_sessions(
    connection: &mut SqliteConnection,
    tokens: &[TokenHash],
) -> sqlx::Result<()> {
    for token in tokens {
        let delete = sqlx::query("DELETE FROM sessions WHERE token_hash = ?");
        delete.bind(&token.0[..]).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn select(connection: &mut SqliteConnection) -> sqlx::Result<StoredAccounts> {
    let accounts = sqlx::query("SELECT * FROM accounts").try_map(|row| read_account(&row));
    let entries = sqlx::query(
        "SELECT account AS username, contest_id, slot, role FROM participants WHERE account IS NOT NULL",
    )
    .try_map(|row: SqliteRow| Ok((read_username(&row)?, read_entry(&row)?)));
    let sessions = sqlx::query("SELECT * FROM sessions").try_map(|row: SqliteRow| {
        Ok((TokenHash(exactly_32_bytes(row.try_get("token_hash")?)?), read_session(&row)?))
    });
    Ok(StoredAccounts {
        accounts: accounts.fetch_all(&mut *connection).await?,
        entries: entries.fetch_all(&mut *connection).await?,
        sessions: sessions.fetch_all(connection).await?,
    })
}

fn read_username(row: &SqliteRow) -> sqlx::Result<Username> {
    Username::parse("username", row.try_get("username")?).map_err(damaged)
}

fn read_account(row: &SqliteRow) -> sqlx::Result<Account> {
    Ok(Account {
        username: read_username(row)?,
        display_name: row.try_get("display_name")?,
        external_id: row.try_get("external_id")?,
        origin: read_word(row, "origin")?,
        password_issuer: read_word(row, "issuer")?,
        password: row.try_get::<Option<_>, _>("password_hash")?.map(PasswordHash),
    })
}

fn read_entry(row: &SqliteRow) -> sqlx::Result<AccountEntry> {
    Ok(AccountEntry {
        contest: ContestId::parse("id", row.try_get("contest_id")?).map_err(damaged)?,
        slot: ParticipantSlot(row.try_get("slot")?),
        role: read_word(row, "role")?,
    })
}

fn read_session(row: &SqliteRow) -> sqlx::Result<Session> {
    Ok(Session {
        username: read_username(row)?,
        kind: read_word(row, "kind")?,
        end: Moment(row.try_get("end_time")?),
    })
}
