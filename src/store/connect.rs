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

pub(super) async fn connect_for_writing(path: &Path) -> sqlx::Result<SqliteConnection> {
    options(path)
        .pragma("journal_mode", "WAL")
        .pragma("synchronous", "FULL")
        .pragma("fullfsync", "ON")
        // The log grows for as long as a read is open. Afterwards it is cut back to this many bytes.
        .pragma("journal_size_limit", "16777216")
        .connect()
        .await
}

/// SQLite rolls a journal back at the first read of a connection that may write.
pub(super) async fn roll_back_journal(path: &Path) -> sqlx::Result<()> {
    let mut connection = options(path).connect().await?;
    let read = sqlx::query("PRAGMA application_id").execute(&mut connection).await;
    connection.close().await?;
    read.map(drop)
}

/// Reads every page of the file, and fails if one is damaged.
pub(super) async fn verify(path: &Path) -> sqlx::Result<()> {
    let mut connection = read_only(path).connect().await?;
    let report = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&mut connection).await;
    connection.close().await?;
    match report?.as_str() {
        "ok" => Ok(()),
        faults => Err(damaged(faults.replace('\n', " "))),
    }
}
