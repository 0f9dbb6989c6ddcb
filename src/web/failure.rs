//! Errors as HTTP responses.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};

use crate::{
    judge::{Class, Error},
    limits::MAX_REQUEST_BYTES,
};

/// The header with the error's code, by which a page finds the message in its own language.
const REASON_HEADER: &str = "sudoku-judge-reason";

pub(super) fn no_such_page() -> Response {
    (StatusCode::NOT_FOUND, [(REASON_HEADER, "NOT_FOUND")], "there is no such page").into_response()
}

/// Replaces axum's own rejection messages, which would mention its internal types.
pub(super) fn in_own_words(response: Response) -> Response {
    let status = response.status();
    if status.is_success() || response.headers().contains_key(REASON_HEADER) {
        return response;
    }
    if status == StatusCode::PAYLOAD_TOO_LARGE {
        return (status, Error::TooLarge(MAX_REQUEST_BYTES)).into_response();
    }
    (status, [(REASON_HEADER, "BAD_REQUEST")], "the judge cannot read this request; reload the page")
        .into_response()
}

fn status(error: &Error) -> StatusCode {
    match error.class() {
        Class::Unauthenticated => StatusCode::UNAUTHORIZED,
        Class::PermissionDenied => StatusCode::FORBIDDEN,
        Class::InvalidArgument => StatusCode::BAD_REQUEST,
        Class::NotFound => StatusCode::NOT_FOUND,
        Class::AlreadyExists | Class::FailedPrecondition | Class::Aborted => StatusCode::CONFLICT,
        Class::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Class::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        Class::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Class::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (status(&self), [(REASON_HEADER, self.reason())], self.to_string()).into_response()
    }
}
