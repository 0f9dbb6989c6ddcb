//! Opens the database. Nothing is written until the file has proved to be ours, whole and not too new,
//! except to undo what an earlier start left unfinished.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
    sync::LazyLock,
};

use include_dir::{Dir, include_dir};
use sqlx::{
    ConnectOptions, Connection, SqlSafeStr, SqliteConnection,
    migrate::{Migration, MigrationType, Migrator},
};

use super::{
    OpenError, Reads, Stored, Writes, backup,
    connect::{
        APPLICATION_ID, connect_for_writing, log_bytes, read_only, roll_back_journal, verify,
        verify_all_but_bulk,
    },
    load::load,
    lock::Lock,
    restore, upgrade,
    write::BEGIN,
};
use crate::contest::Moment;

static MIGRATION_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// sqlx's `migrate!` would do the same, but its crate compiles SQLite a second time.
static MIGRATOR: LazyLock<Migrator> =
    LazyLock::new(|| Migrator::with_migrations(MIGRATION_FILES.files().filter_map(migration_in).collect()));

/// A migration's file is named `VERSION_DESCRIPTION.sql`.
fn migration_in(file: &'static include_dir::File) -> Option<Migration> {
    let (version, description) = file.path().to_str()?.strip_suffix(".sql")?.split_once('_')?;
    let (description, sql) = (description.replace('_', " ").into(), file.contents_utf8()?.into_sql_str());
    Some(Migration::new(version.parse().ok()?, description, MigrationType::Simple, sql, false))
}

pub(crate) struct Opened {
    pub writes: Writes,
    pub reads: Reads,
    pub stored: Stored,
}

/// `reset_time`, if given, replaces the time that the database says the server has reached.
pub(crate) async fn open(path: &Path, now: Moment, reset_time: Option<Moment>) -> Result<Opened, OpenError> {
    create_if_missing(path)?;
    let path = fs::canonicalize(path)?;
    if path.is_dir() {
        return Err(OpenError::Unavailable("it is a folder".to_owned()));
    }
    let lock = Lock::take(&path)?;
    if has_stray_log(&path)? {
        return Err(OpenError::StrayLog);
    }
    roll_back_journal(&path).await?;
    let loaded = verify_and_load_if_current(&path).await?;

    let mut connection = connect_for_writing(&path).await?;
    let mut stored = match loaded {
        // There is nothing to migrate, but this checks the migrations that the file has had, and opens its log.
        Some(stored) => migrate(&mut connection).await.map(|()| stored)?,
        None => copy_and_migrate(&mut connection, &path).await?,
    };
    restore::record_if_copy(&mut connection, &path, &mut stored, now).await?;
    let mut writes = Writes::new(path.clone(), connection, lock);
    if let Some(time) = reset_time {
        writes.save_time(time).await?;
        tracing::warn!(from = %stored.time, to = %time, "the server's time is reset");
        stored.time = time;
    }
    backup::remove_copying_folder(&path);
    Ok(Opened { writes, reads: Reads::new(path), stored })
}

async fn migrate(connection: &mut SqliteConnection) -> Result<(), OpenError> {
    let migrated = MIGRATOR.run_direct(None, connection, false).await;
    migrated.map_err(|error| OpenError::Unavailable(error.to_string()))
}

async fn copy_and_migrate(connection: &mut SqliteConnection, path: &Path) -> Result<Stored, OpenError> {
    let application_id: i64 = sqlx::query_scalar("PRAGMA application_id").fetch_one(&mut *connection).await?;
    if application_id != APPLICATION_ID {
        return migrate_and_load(connection).await;
    }
    let format =
        sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut *connection).await?;
    let copy = backup::keep_copy(path, format).await;
    let copy = copy.map_err(|error| {
        OpenError::Unavailable(format!("it cannot be copied before its migration: {error}"))
    })?;
    tracing::info!(copy = %copy.display(), "kept a copy of the database for the earlier release");
    let stored = migrate_and_load(connection).await?;
    tracing::info!(from = format, to = MIGRATOR.iter().count(), "migrated the database");
    Ok(stored)
}

/// All the migrations share one commit, which comes only once their result has been read. So after a kill or a failure the
/// file is as the earlier release left it, and that release can still open it.
async fn migrate_and_load(connection: &mut SqliteConnection) -> Result<Stored, OpenError> {
    let mut transaction = connection.begin_with(BEGIN).await?;
    let may_have_extras = upgrade::may_have_tests_with_extras(&mut transaction).await?;
    upgrade::finish_roster_steps(&mut transaction).await?;
    migrate(&mut transaction).await?;
    if may_have_extras {
        upgrade::remove_extras_from_tests(&mut transaction).await?;
    }
    let stored = load(&mut transaction).await?;
    transaction.commit().await?;
    Ok(stored)
}

/// The file will hold hidden tests, so only its owner may read it. SQLite gives its log the same mode.
fn create_if_missing(path: &Path) -> io::Result<()> {
    if path.try_exists()? {
        return Ok(());
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    tracing::info!(database = %path.display(), "created a new database");
    Ok(())
}

/// Whether the write-ahead log beside the file belongs to another database.
///
/// SQLite would apply such a log to a restored backup, or delete it if the file is empty. A database
/// enters WAL mode before it has a log, and neither a backup nor an empty file is in that mode.
fn has_stray_log(path: &Path) -> io::Result<bool> {
    const MODE_OFFSET: usize = 18;
    const WAL_MODE: u8 = 2;
    let mut header = Vec::new();
    File::open(path)?.take(MODE_OFFSET as u64 + 1).read_to_end(&mut header)?;
    Ok(log_bytes(path) > 0 && header.get(MODE_OFFSET) != Some(&WAL_MODE))
}

/// Checks the file, and loads it meanwhile to shorten the start. Returns `None` if the database needs a migration.
async fn verify_and_load_if_current(path: &Path) -> Result<Option<Stored>, OpenError> {
    let mut connection = read_only(path).connect().await?;
    let is_current = has_all_migrations(&mut connection).await;
    let has_archive = matches!(is_current, Ok(true)) && has_archive(&mut connection).await?;
    let check = async { if has_archive { verify_all_but_bulk(path).await } else { verify(path).await } };
    let load_if_current = async { Ok(if is_current? { Some(load(&mut connection).await?) } else { None }) };
    let (verified, loaded) = tokio::join!(check, load_if_current);
    connection.close().await?;
    verified?;
    loaded
}

async fn has_archive(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM contests WHERE archived)").fetch_one(connection).await
}

/// Fails if the database is another program's, or a newer release's.
async fn has_all_migrations(connection: &mut SqliteConnection) -> Result<bool, OpenError> {
    let id: i64 = sqlx::query_scalar("PRAGMA application_id").fetch_one(&mut *connection).await?;
    if id != APPLICATION_ID {
        // A first start that was killed may have got as far as the table of migrations.
        let tables: i64 =
            sqlx::query_scalar("SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations'")
                .fetch_one(connection)
                .await?;
        let is_new = id == 0 && tables == 0;
        return if is_new { Ok(false) } else { Err(OpenError::Foreign) };
    }
    let applied: Vec<i64> =
        sqlx::query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(connection).await?;
    if !applied.iter().all(|&version| MIGRATOR.version_exists(version)) {
        return Err(OpenError::TooNew);
    }
    Ok(applied.len() == MIGRATOR.iter().count())
}
