//! Turns the gRPC status of a failed call into an [`Error`].

use std::{error::Error as _, io};

use http::StatusCode;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::{
    error::{Error, ErrorKind, Retry, root_cause},
    proxy::ProxyReply,
};

/// Converts a status. `server` is the URL that was called, for the message.
pub(super) fn to_error(status: &Status, server: &str) -> Error {
    if let Some(reply) = status.source().and_then(|cause| cause.downcast_ref::<ProxyReply>()) {
        let Diagnosis { kind, retry } = diagnose_proxy(reply);
        return Error { kind, message: reply.explain(server), reason: None, retry, earlier_submission: None };
    }
    let details = status.get_error_details();
    // The judge gives a reason with each of its refusals. A status without one comes from somewhere else.
    let reason = details.error_info().map(|info| info.reason.clone());
    let Diagnosis { kind, retry } = diagnose(status, &details, reason.as_deref());
    let message = match status.source() {
        Some(cause) if reason.is_none() => {
            let cause = root_cause(cause);
            format!("cannot reach {server}: {cause}{}", scheme_advice(server, &cause, retry))
        }
        _ if status.code() == Code::Unimplemented && status.message().is_empty() => {
            format!("{server} does not know this call; it may be an earlier release, which needs upgrading")
        }
        _ => status.message().to_owned(),
    };
    Error { kind, message, reason, retry, earlier_submission: earlier_submission(&details) }
}

struct Diagnosis {
    kind: ErrorKind,
    retry: Retry,
}

impl Diagnosis {
    fn permanent(kind: ErrorKind) -> Self {
        Self { kind, retry: Retry::Pointless }
    }

    fn unavailable(retry: Retry) -> Self {
        Self { kind: ErrorKind::Unavailable, retry }
    }
}

fn diagnose(status: &Status, details: &ErrorDetails, reason: Option<&str>) -> Diagnosis {
    match deepest_io_error(status) {
        Some(io::ErrorKind::ConnectionRefused) => return Diagnosis::unavailable(Retry::Safe),
        // This is how rustls reports a certificate that it does not trust.
        Some(io::ErrorKind::InvalidData) => return Diagnosis::unavailable(Retry::Pointless),
        _ => {}
    }
    match status.code() {
        Code::InvalidArgument => Diagnosis::permanent(ErrorKind::Invalid),
        Code::ResourceExhausted if reason == Some("TOO_LARGE") => Diagnosis::permanent(ErrorKind::Invalid),
        Code::ResourceExhausted if details.retry_info().is_some() => Diagnosis::unavailable(Retry::Safe),
        Code::Unauthenticated | Code::PermissionDenied => Diagnosis::permanent(ErrorKind::Denied),
        Code::NotFound => Diagnosis::permanent(ErrorKind::NotFound),
        Code::Aborted => Diagnosis::permanent(ErrorKind::Changed),
        Code::Unavailable | Code::DeadlineExceeded => Diagnosis::unavailable(Retry::IfRepeatable),
        // A connection that breaks can show as any of these three.
        Code::Unknown | Code::Cancelled | Code::Internal if reason.is_none() => {
            Diagnosis::unavailable(Retry::IfRepeatable)
        }
        _ => Diagnosis::permanent(ErrorKind::Refused),
    }
}

fn diagnose_proxy(reply: &ProxyReply) -> Diagnosis {
    match reply.status {
        StatusCode::PAYLOAD_TOO_LARGE | StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE => {
            Diagnosis::permanent(ErrorKind::Invalid)
        }
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::PROXY_AUTHENTICATION_REQUIRED => {
            Diagnosis::permanent(ErrorKind::Denied)
        }
        // The proxy has not passed the call on.
        StatusCode::TOO_MANY_REQUESTS => Diagnosis::unavailable(Retry::Safe),
        _ if reply.is_temporary() => Diagnosis::unavailable(Retry::IfRepeatable),
        _ => Diagnosis::permanent(ErrorKind::Refused),
    }
}

/// Returns the kind of the last I/O error in the status's chain of causes.
fn deepest_io_error(status: &Status) -> Option<io::ErrorKind> {
    let causes = std::iter::successors(status.source(), |&cause| cause.source());
    causes.filter_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind).last()
}

/// Returns a hint to add to an unhelpful error. When only one side speaks TLS, the error does not mention TLS, and the
/// error for an unknown certificate does not say what to do.
fn scheme_advice(server: &str, cause: &str, retry: Retry) -> &'static str {
    let speaks_tls = server.starts_with("https");
    if speaks_tls && cause.contains("corrupt message") {
        "; if it does not serve TLS, write http://"
    } else if cause.contains("CaUsedAsEndEntity") || cause.contains("UnknownIssuer") {
        "; to trust a certificate that is self-signed, name its file with --ca"
    } else if !speaks_tls && retry != Retry::Safe {
        "; it may have stopped during the call, or if it serves TLS, write https://"
    } else {
        ""
    }
}

fn earlier_submission(details: &ErrorDetails) -> Option<i64> {
    let id = details.error_info()?.metadata.get("submission_id")?;
    id.parse().ok()
}

#[cfg(test)]
#[test]
fn a_call_that_the_server_does_not_know_is_explained() {
    assert!(to_error(&Status::unimplemented(""), "http://old").to_string().contains("earlier release"));
}
