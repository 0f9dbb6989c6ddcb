//! Errors as AIP-193 has them.

use std::{collections::HashMap, time::Duration};

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::v1;
use crate::{
    contest::Invalid,
    judge::{Class, Error},
    limits::MAX_ERROR_MESSAGE_BYTES,
};

const DOMAIN: &str = "sudoku-judge";
const RETRY_AFTER: Duration = Duration::from_secs(1);

fn code(class: Class) -> Code {
    match class {
        Class::Unauthenticated => Code::Unauthenticated,
        Class::PermissionDenied => Code::PermissionDenied,
        Class::InvalidArgument => Code::InvalidArgument,
        Class::NotFound => Code::NotFound,
        Class::AlreadyExists => Code::AlreadyExists,
        Class::FailedPrecondition => Code::FailedPrecondition,
        Class::Aborted => Code::Aborted,
        Class::ResourceExhausted => Code::ResourceExhausted,
        Class::DeadlineExceeded => Code::DeadlineExceeded,
        Class::Unavailable => Code::Unavailable,
        Class::Internal => Code::Internal,
    }
}

/// An error travels in headers, which hold its message three times. Clients drop headers over 8 KiB.
pub(super) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_ERROR_MESSAGE_BYTES)]
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let metadata = match error {
            Error::RequestIdReused(id) => [("submission_id".to_owned(), id.to_string())].into(),
            _ => HashMap::new(),
        };
        let mut details = ErrorDetails::with_error_info(error.reason(), DOMAIN, metadata);
        if let Error::Invalid(Invalid { field, message, .. }) = &error {
            details.add_bad_request_violation(field, shortened(message));
        }
        if error.is_temporary() {
            details.set_retry_info(Some(RETRY_AFTER));
        }
        Self::with_error_details(code(error.class()), shortened(&error.to_string()), details)
    }
}

impl From<Invalid> for Status {
    fn from(invalid: Invalid) -> Self {
        Error::from(invalid).into()
    }
}

impl From<Error> for v1::Failure {
    fn from(error: Error) -> Self {
        Self {
            code: code(error.class()).into(),
            message: shortened(&error.to_string()).to_owned(),
            reason: error.reason().to_owned(),
        }
    }
}
