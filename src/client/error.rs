use std::{error::Error as _, io};

use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::Repeat;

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
    /// The judge's rules or limits refuse it.
    Refused,
    /// What the request relied on has changed: read it again.
    Changed,
    /// The server stayed away or busy. Whether a submission was stored is unknown.
    Unavailable,
}

/// A call that failed. A wrong answer is not one.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    reason: Option<String>,
    retry: Retry,
    /// The submission that a reused request id belongs to.
    pub(crate) earlier_submission: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Retry {
    Pointless,
    /// The call may have taken effect.
    IfRepeatable,
    /// It has not.
    Safe,
}

pub(super) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// Speaking TLS to a server that does not, or the reverse, fails with no word of TLS.
fn scheme_advice(server: &str, cause: &str, retry: Retry) -> &'static str {
    match server.starts_with("https") {
        true if cause.contains("corrupt message") => "; if it does not serve TLS, write http://",
        false if retry != Retry::Safe => "; if it serves TLS, write https://",
        _ => "",
    }
}

impl Error {
    /// What can be done about it.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The server's code for it, such as `NO_TRIES_LEFT`.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    pub(super) fn setup(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Invalid,
            message: message.into(),
            reason: None,
            retry: Retry::Pointless,
            earlier_submission: None,
        }
    }

    pub(super) fn unreadable_reply(cause: impl std::fmt::Display) -> Self {
        Self {
            kind: ErrorKind::Unavailable,
            ..Self::setup(format!("the server's reply cannot be read: {cause}"))
        }
    }

    pub(super) fn from_status(status: &Status, server: &str) -> Self {
        let details = status.get_error_details();
        let reason = details.error_info().map(|info| info.reason.clone());
        let cause = std::iter::successors(status.source(), |&cause| cause.source());
        let io_kind = cause.filter_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind).last();
        let (kind, retry) = match (status.code(), io_kind) {
            (_, Some(io::ErrorKind::ConnectionRefused)) => (ErrorKind::Unavailable, Retry::Safe),
            // As rustls reports a certificate that it does not trust.
            (_, Some(io::ErrorKind::InvalidData)) => (ErrorKind::Unavailable, Retry::Pointless),
            (Code::InvalidArgument, _) => (ErrorKind::Invalid, Retry::Pointless),
            (Code::ResourceExhausted, _) if reason.as_deref() == Some("TOO_LARGE") => {
                (ErrorKind::Invalid, Retry::Pointless)
            }
            (Code::ResourceExhausted, _) if details.retry_info().is_some() => {
                (ErrorKind::Unavailable, Retry::Safe)
            }
            (Code::Unauthenticated | Code::PermissionDenied, _) => (ErrorKind::Denied, Retry::Pointless),
            (Code::NotFound, _) => (ErrorKind::NotFound, Retry::Pointless),
            (Code::Aborted, _) => (ErrorKind::Changed, Retry::Pointless),
            // A connection that breaks shows as any of the last three.
            (Code::Unavailable, _) => (ErrorKind::Unavailable, Retry::IfRepeatable),
            (Code::Unknown | Code::Cancelled | Code::Internal, _) if reason.is_none() => {
                (ErrorKind::Unavailable, Retry::IfRepeatable)
            }
            _ => (ErrorKind::Refused, Retry::Pointless),
        };
        let message = match status.source() {
            Some(cause) if reason.is_none() => {
                let cause = root_cause(cause);
                format!("cannot reach {server}: {cause}{}", scheme_advice(server, &cause, retry))
            }
            _ => status.message().to_owned(),
        };
        let earlier_submission =
            details.error_info().and_then(|info| info.metadata.get("submission_id")?.parse().ok());
        Self { kind, message, reason, retry, earlier_submission }
    }

    pub(super) fn allows(&self, repeat: Repeat) -> bool {
        self.retry == Retry::Safe || (self.retry == Retry::IfRepeatable && repeat != Repeat::Unsafe)
    }
}
