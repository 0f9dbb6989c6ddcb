//! Opens the database. Nothing is written until the file has proved to be ours, whole and not too new.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions},
};

use super::{Reads, Stored, Writes, backup, columns::damaged, load, lock::Lock};
use crate::contest::Moment;

const APPLICATION_ID: i64 = 1_397_048_394;
const READ_CONNECTIONS: u32 = 4;

static MIGRATOR: Migrator = sqlx::migrate!();

/// Why a database cannot be served.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    /// Another server holds its lock.
    #[error("it is in use by another server")]
    InUse,
    /// It is some other program's database.
    #[error("it is not a sudoku-judge database")]
    Foreign,
    /// It has migrations that this release does not know.
    #[error("it was written by a newer release of sudoku-judge; upgrade to open it")]
    TooNew,
    /// Its file has been replaced or deleted, and the log of the one before is still there.
    #[error(
        "the -wal file beside it is the log of another database, which was replaced or deleted; put that one back, or move the -wal and -shm files away"
    )]
    StrayLog,
    /// SQLite cannot read it whole.
    #[error("it is damaged or no database ({0}); restore a backup")]
    Damaged(String),
    /// The file system or SQLite refused.
    #[error("{0}")]
    Unavailable(String),
}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        const CORRUPT: u32 = libsqlite3_sys::SQLITE_CORRUPT as u32;
        const NOT_A_DATABASE: u32 = libsqlite3_sys::SQLITE_NOTADB as u32;
        let cause = error.as_database_error();
        let message = cause.map_or_else(|| error.to_string(), |cause| cause.message().to_owned());
        match (&error, cause.and_then(|cause| cause.code()?.parse::<u32>().ok()).map(|code| code & 0xff)) {
            (sqlx::Error::Decode(_) | sqlx::Error::ColumnDecode { .. }, _)
            | (_, Some(CORRUPT | NOT_A_DATABASE)) => Self::Damaged(message),
            _ => Self::Unavailable(message),
        }
    }
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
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
    let pragmas = [
        ("journal_mode", "WAL"),
        ("synchronous", "FULL"),
        ("fullfsync", "ON"),
        // A log that a long read has let grow is cut back to this.
        ("journal_size_limit", "16777216"),
    ];
    pragmas
        .into_iter()
        .fold(options(path), |options, (name, value)| options.pragma(name, value))
        .connect()
        .await
}

/// `reset_time` replaces the time that the database says the server has reached.
pub(crate) async fn open(
    path: &Path,
    reset_time: Option<Moment>,
) -> Result<(Writes, Reads, Stored), OpenError> {
    // It holds hidden tests, so a new file is its owner's alone. SQLite gives its log the same mode.
    if !path.try_exists()? {
        let mut create = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut create, 0o600);
        create.append(true).create(true).open(path)?;
        tracing::info!(database = %path.display(), "created a new database");
    }
    let path = &fs::canonicalize(path)?;
    if path.is_dir() {
        return Err(OpenError::Unavailable("it is a folder".to_owned()));
    }
    let lock = Lock::take(path)?;
    if has_stray_log(path)? {
        return Err(OpenError::StrayLog);
    }
    let mut reader = read_only(path).connect().await?;
    let (whole, stored) = tokio::join!(verify(path), async {
        match is_current(&mut reader).await? {
            true => Ok(Some(load::load(&mut reader).await?)),
            false => Ok::<_, OpenError>(None),
        }
    });
    reader.close().await?;
    let stored = whole.map_err(OpenError::from).and(stored)?;
    let mut writer = connect_for_writing(path).await?;
    MIGRATOR
        .run_direct(None, &mut writer, false)
        .await
        .map_err(|error| OpenError::Unavailable(error.to_string()))?;
    let mut stored = match stored {
        Some(stored) => stored,
        None => load::load(&mut writer).await?,
    };
    let mut writes = Writes::new(path.clone(), writer, lock);
    if let Some(time) = reset_time {
        writes.mark_time(time, 0).await?;
        tracing::warn!(from = %stored.time, to = %time, "the server's time is reset");
        stored.time = time;
    }
    backup::remove_unfinished(path);
    let pool = SqlitePoolOptions::new().max_connections(READ_CONNECTIONS).test_before_acquire(false);
    Ok((writes, Reads::new(path.clone(), pool.connect_lazy_with(read_only(path))), stored))
}

/// SQLite would lay such a log over a restored backup, and delete it beside an empty file. Neither of
/// those is in WAL mode, which a database enters before it has a log.
fn has_stray_log(path: &Path) -> io::Result<bool> {
    const MODE_OFFSET: usize = 18;
    const WAL_MODE: u8 = 2;
    let mut header = Vec::new();
    File::open(path)?.take(MODE_OFFSET as u64 + 1).read_to_end(&mut header)?;
    let has_log = beside(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
    Ok(has_log && header.get(MODE_OFFSET) != Some(&WAL_MODE))
}

/// Reads every page of the file.
pub(super) async fn verify(path: &Path) -> sqlx::Result<()> {
    let mut connection = read_only(path).connect().await?;
    let report = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&mut connection).await;
    connection.close().await?;
    report.and_then(|report| if report == "ok" { Ok(()) } else { Err(damaged(report.replace('\n', " "))) })
}

/// Whether the database has all migrations.
async fn is_current(connection: &mut SqliteConnection) -> Result<bool, OpenError> {
    let id: i64 = sqlx::query_scalar("PRAGMA application_id").fetch_one(&mut *connection).await?;
    if id != APPLICATION_ID {
        // A first start that was killed may have got as far as the table of migrations.
        let tables =
            sqlx::query_scalar("SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations'");
        let tables: i64 = tables.fetch_one(connection).await?;
        return if id == 0 && tables == 0 { Ok(false) } else { Err(OpenError::Foreign) };
    }
    let applied: Vec<i64> =
        sqlx::query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(connection).await?;
    match applied.iter().all(|&version| MIGRATOR.version_exists(version)) {
        true => Ok(applied.len() == MIGRATOR.iter().count()),
        false => Err(OpenError::TooNew),
    }
}
