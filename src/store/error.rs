//! Why the database cannot be opened, read or written.

use std::io;

use sqlx::error::BoxDynError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A read or a write that failed. After a failed write it is unknown whether the commit is on the disk.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Error(#[from] sqlx::Error);

impl Error {
    /// The cause in SQLite's own words, without its error code.
    pub fn cause(&self) -> String {
        self.0.as_database_error().map_or_else(|| self.to_string(), |cause| cause.message().to_owned())
    }

    fn is_damage(&self) -> bool {
        if matches!(self.0, sqlx::Error::Decode(_) | sqlx::Error::ColumnDecode { .. }) {
            return true;
        }
        let extended_code = self.0.as_database_error().and_then(|cause| cause.code()?.parse::<i32>().ok());
        let primary_code = extended_code.map(|code| code & 0xff);
        matches!(primary_code, Some(libsqlite3_sys::SQLITE_CORRUPT | libsqlite3_sys::SQLITE_NOTADB))
    }
}

/// The error for a stored value that makes no sense.
pub(super) fn damaged(cause: impl Into<BoxDynError>) -> sqlx::Error {
    sqlx::Error::Decode(cause.into())
}

/// Why a database cannot be served.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    /// Another server holds the database's lock.
    #[error("it is in use by another server")]
    InUse,
    /// The file is some other program's database.
    #[error("it is not a sudoku-judge database")]
    Foreign,
    /// The database has migrations that this release does not know.
    #[error("it was written by a newer release of sudoku-judge; upgrade to open it")]
    TooNew,
    /// The database file has been replaced or deleted, and the old file's write-ahead log is still there.
    #[error(
        "the -wal file beside it is the log of another database, which was replaced or deleted; put that one back, or move the -wal and -shm files away"
    )]
    StrayLog,
    /// SQLite cannot read the whole file.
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

impl From<Error> for OpenError {
    fn from(error: Error) -> Self {
        if error.is_damage() { Self::Damaged(error.cause()) } else { Self::Unavailable(error.cause()) }
    }
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        Error(error).into()
    }
}
