//! Why a call failed, and what can be done about it.

use std::fmt::Display;

/// What can be done about an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request, or the client's settings, are at fault.
    Invalid,
    /// The token is missing, unknown, or not allowed to do this.
    Denied,
    /// The request names something that does not exist.
    NotFound,
    /// The judge's rules or limits refuse the request.
    Refused,
    /// Something that the request relied on has changed. Read it again.
    Changed,
    /// The server could not be reached, or stayed busy. Whether a submission was stored is unknown.
    Unavailable,
}

/// A call that failed. A wrong answer is not an error, but a verdict.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub(super) kind: ErrorKind,
    pub(super) message: String,
    pub(super) reason: Option<String>,
    pub(super) retry: Retry,
    /// If the call was refused for reusing a request id, the submission that has that id.
    pub(crate) earlier_submission: Option<i64>,
}

/// Whether a failed call can be retried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Retry {
    /// A retry would fail in the same way.
    Pointless,
    /// The call may have taken effect, so it can be retried only if doing it twice does no harm.
    IfRepeatable,
    /// The call has not taken effect, so a retry is always safe.
    Safe,
}

impl Error {
    /// Returns the kind of error, which tells what can be done about it.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the server's code for the error, such as `NO_TRIES_LEFT`.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// Makes an error for client settings that cannot be used.
    pub(super) fn setup(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Invalid,
            message: message.into(),
            reason: None,
            retry: Retry::Pointless,
            earlier_submission: None,
        }
    }

    pub(super) fn unreadable_reply(cause: impl Display) -> Self {
        Self {
            kind: ErrorKind::Unavailable,
            ..Self::setup(format!("the server's reply cannot be read: {cause}"))
        }
    }
}

/// Returns the message of the last error in a chain of causes. The earlier ones say little more than "transport error".
pub(super) fn root_cause(error: &dyn std::error::Error) -> String {
    match error.source() {
        Some(cause) => root_cause(cause),
        None => error.to_string(),
    }
}
