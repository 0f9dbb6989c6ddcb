//! Connections to a database file, and the names of the files beside it.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use super::error::damaged;

/// The first migration writes this into the file's header.
pub(super) const APPLICATION_ID: i64 = 1_397_048_394;

/// The database's path with `suffix` added to its name.
pub(super) fn file_beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The size of the write-ahead log, or 0 if there is none.
pub(super) fn log_bytes(database: &Path) -> u64 {
    file_beside(database, "-wal").metadata().map_or(0, |log| log.len())
}

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(Duration::from_secs(2))
        .disable_statement_logging()
}

pub(super) fn read_only(path: &Path) -> SqliteConnectOptions {
    options(path).read_only(true)
}

/// For a copy that is being made. It gets no journal, since it is thrown away if anything fails.
pub(super) async fn connect_to_copy(path: &Path) -> sqlx::Result<SqliteConnection> {
    options(path).pragma("journal_mode", "OFF").pragma("synchronous", "OFF").connect().await
}

pub(super) async fn connect_for_writing(path: &Path) -> sqlx::Result<SqliteConnection> {
    let mut connection = options(path)
        .pragma("synchronous", "FULL")
        .pragma("fullfsync", "ON")
        // The log grows for as long as a read is open. Afterwards it is cut back to this many bytes.
        .pragma("journal_size_limit", "16777216")
        .connect()
        .await?;
    let mode: String = sqlx::query_scalar("PRAGMA journal_mode").fetch_one(&mut connection).await?;
    if mode != "wal" {
        // The switch writes one page, and needs no journal. One that a kill left would be applied to a restored backup.
        sqlx::query("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL")
            .execute(&mut connection)
            .await?;
    }
    Ok(connection)
}

/// An earlier release, or another SQLite program, may have left a rollback journal. SQLite rolls that back at the first
/// read, but only on a connection that may write.
pub(super) async fn roll_back_journal(path: &Path) -> sqlx::Result<()> {
    if !file_beside(path, "-journal").exists() {
        return Ok(());
    }
    let mut connection = options(path).connect().await?;
    let read = sqlx::query("PRAGMA application_id").execute(&mut connection).await;
    connection.close().await?;
    read.map(drop)
}

/// Reads every page of the file, and fails if one is damaged.
pub(super) async fn verify(path: &Path) -> sqlx::Result<()> {
    verify_by(path, "SELECT * FROM pragma_quick_check WHERE quick_check != 'ok'").await
}

/// Like [`verify`], but skips the tables that hold the bulk of every contest, archived or not, since SQLite cannot
/// check part of a table. SQLite finds a damaged page in those tables when the page is read.
pub(super) async fn verify_all_but_bulk(path: &Path) -> sqlx::Result<()> {
    // Checking `sqlite_schema` checks the list of free pages too.
    let select_faults = "
        SELECT quick_check FROM pragma_table_list AS tables, pragma_quick_check(tables.name)
        WHERE quick_check != 'ok' AND tables.schema = 'main' AND tables.type = 'table'
            AND tables.name NOT IN ('submissions', 'later_judgements', 'tests', 'attachment_contents', 'participants', 'audit_subjects')";
    verify_by(path, select_faults).await
}

async fn verify_by(path: &Path, select_faults: &'static str) -> sqlx::Result<()> {
    let mut connection = read_only(path).connect().await?;
    let report = sqlx::query_scalar::<_, String>(select_faults).fetch_optional(&mut connection).await;
    connection.close().await?;
    match report? {
        None => Ok(()),
        Some(faults) => Err(damaged(faults.lines().take(2).collect::<Vec<_>>().join(" "))),
    }
}
