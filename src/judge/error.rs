use crate::contest::{Flaw, Invalid, Moment, Revision, SubmissionId};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a call is refused. A wrong answer is no error.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Error {
    #[error("this call needs a token: send `authorization: Bearer TOKEN`")]
    NoToken,
    #[error("the token is not known; it may be mistyped, or have been reset")]
    UnknownToken,
    #[error("{0}")]
    Denied(&'static str),
    #[error("this participant is disqualified")]
    Disqualified,
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("there is no {0} `{1}`")]
    NotFound(&'static str, String),
    #[error("the {0} `{1}` already exists")]
    AlreadyExists(&'static str, String),
    #[error("this request_id was used for submission {0}, which has other content")]
    RequestIdReused(SubmissionId),
    #[error("the contest starts at {0}")]
    NotStarted(Moment),
    #[error("the contest ends at {0}, and cannot be unfrozen before")]
    NotEnded(Moment),
    #[error(
        "this problem has hidden tests, so only a runner, which runs your program on them, can submit to it"
    )]
    HiddenTests,
    #[error("all {0} tries at this problem are used")]
    NoTriesLeft(u32),
    #[error("this {0} has submissions, so it cannot be deleted")]
    HasSubmissions(&'static str),
    #[error("this problem has no personal puzzles")]
    NotPersonal,
    #[error(
        "the problem has changed and its tests are at revision {0}; no try was used, so read them and submit again"
    )]
    StaleRevision(Revision),
    #[error("{0} changed meanwhile; try again")]
    Changed(&'static str),
    #[error("the snapshot of this listing is gone; start again from the first page")]
    SnapshotGone,
    #[error("{0}")]
    Busy(String),
    #[error("the request is past the limit of {0} request bytes")]
    TooLarge(usize),

    #[error(
        "the server's storage failed ({0}), perhaps for lack of room; the outcome is unknown, so repeat the call, with the same request_id if it has one"
    )]
    Storage(String),
    #[error("the server cannot confirm what is on its disk; repeat the call shortly")]
    InDoubt,
    #[error("the server is stopping; the outcome is unknown, so repeat the call with the same request_id")]
    Stopping,
    #[error("the server failed: {0}")]
    Internal(String),
}

/// What a caller can do about an error, in terms that every transport has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Unauthenticated,
    PermissionDenied,
    InvalidArgument,
    NotFound,
    AlreadyExists,
    FailedPrecondition,
    Aborted,
    ResourceExhausted,
    Unavailable,
    Internal,
}

impl Error {
    /// The class, and a reason that programs can rely on.
    pub fn kind(&self) -> (Class, &'static str) {
        match self {
            Self::NoToken => (Class::Unauthenticated, "NO_TOKEN"),
            Self::UnknownToken => (Class::Unauthenticated, "UNKNOWN_TOKEN"),
            Self::Denied(_) => (Class::PermissionDenied, "ROLE_NOT_ALLOWED"),
            Self::Disqualified => (Class::PermissionDenied, "DISQUALIFIED"),
            Self::Invalid(invalid) => match invalid.flaw {
                Flaw::Other => (Class::InvalidArgument, "INVALID_FIELD"),
                Flaw::PastLimit => (Class::InvalidArgument, "PAST_LIMIT"),
                Flaw::UnreadableText => (Class::InvalidArgument, "UNREADABLE_TEXT"),
                Flaw::NoSolution => (Class::InvalidArgument, "NO_SOLUTION"),
                Flaw::SeveralSolutions => (Class::InvalidArgument, "SEVERAL_SOLUTIONS"),
                Flaw::AnswerDisagrees => (Class::InvalidArgument, "ANSWER_DISAGREES"),
                Flaw::Undecided => (Class::ResourceExhausted, "OUT_OF_STEPS"),
            },
            Self::NotFound(..) => (Class::NotFound, "NOT_FOUND"),
            Self::AlreadyExists(..) => (Class::AlreadyExists, "ALREADY_EXISTS"),
            Self::RequestIdReused(_) => (Class::AlreadyExists, "REQUEST_ID_REUSED"),
            Self::NotStarted(_) => (Class::FailedPrecondition, "NOT_STARTED"),
            Self::NotEnded(_) => (Class::FailedPrecondition, "NOT_ENDED"),
            Self::HiddenTests => (Class::FailedPrecondition, "HIDDEN_TESTS"),
            Self::NoTriesLeft(_) => (Class::FailedPrecondition, "NO_TRIES_LEFT"),
            Self::HasSubmissions(_) => (Class::FailedPrecondition, "HAS_SUBMISSIONS"),
            Self::NotPersonal => (Class::FailedPrecondition, "NOT_PERSONAL"),
            Self::StaleRevision(_) => (Class::Aborted, "STALE_REVISION"),
            Self::Changed(_) => (Class::Aborted, "CHANGED_MEANWHILE"),
            Self::SnapshotGone => (Class::Aborted, "SNAPSHOT_GONE"),
            Self::Busy(_) => (Class::ResourceExhausted, "BUSY"),
            Self::TooLarge(_) => (Class::ResourceExhausted, "TOO_LARGE"),
            Self::Storage(_) | Self::InDoubt => (Class::Unavailable, "STORAGE"),
            Self::Stopping => (Class::Unavailable, "STOPPING"),
            Self::Internal(_) => (Class::Internal, "INTERNAL"),
        }
    }

    /// Whether the same call may succeed in a moment.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Busy(_) | Self::Storage(_) | Self::InDoubt | Self::Stopping)
    }

    /// An id that names nothing: a missing field if it is empty.
    pub(super) fn unknown(what: &'static str, id: &str) -> Self {
        match id {
            "" => Invalid::new(format!("{what}_id"), "is required").into(),
            _ => Self::NotFound(what, crate::format::escape(id)),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "storage failed");
        Self::Storage(
            error.as_database_error().map_or_else(|| error.to_string(), |cause| cause.message().to_owned()),
        )
    }
}
