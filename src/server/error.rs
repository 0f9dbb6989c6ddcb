//! Why a server did not start, or did not keep running.

use std::{fmt::Display, io, path::Path};

use crate::store::OpenError;

/// What kept a server from starting or running.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting cannot be used.
    Config,
    /// The address cannot be listened on.
    Listen,
    /// Another server has the database.
    DatabaseInUse,
    /// The database is damaged, belongs to another program, is from a newer release, or cannot be reached.
    Database,
    /// A task of the server failed.
    Failed,
}

/// Why a server did not start, or did not keep running.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What kind of trouble it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn config(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Config, message: message.into() }
    }

    pub(super) fn listen(address: &str, cause: &io::Error) -> Self {
        let is_malformed_address = cause.kind() == io::ErrorKind::InvalidInput;
        let kind = if is_malformed_address { ErrorKind::Config } else { ErrorKind::Listen };
        Self { kind, message: format!("cannot listen on {address}: {cause}") }
    }

    pub(super) fn database(path: &Path, cause: &OpenError) -> Self {
        let kind =
            if matches!(cause, OpenError::InUse) { ErrorKind::DatabaseInUse } else { ErrorKind::Database };
        Self { kind, message: format!("cannot open {}: {cause}", path.display()) }
    }

    pub(super) fn failed(cause: impl Display) -> Self {
        Self { kind: ErrorKind::Failed, message: format!("the server stopped, as {cause}") }
    }
}
