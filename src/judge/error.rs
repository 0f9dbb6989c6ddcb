//! Why a call is refused. A wrong answer is no error.

use crate::{
    contest::{
        ContestId, Flaw, Invalid, LanguageId, Moment, ParticipantId, Problem, Revision, SubmissionId,
        Username, admission::Refusal,
    },
    format::escape,
    limits::MAX_PENDING_PROGRAMS_PER_CONTESTANT,
    store,
};

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Error {
    #[error("this call needs a token: send `authorization: Bearer TOKEN`")]
    NoToken,
    #[error(
        "the token is not known; it may be mistyped, have expired or been reset, or be of an archived contest"
    )]
    UnknownToken,
    #[error("the username or the password is wrong")]
    WrongPassword,
    #[error("the sign-in link has been used or has expired; ask for a new one")]
    UnknownLink,
    #[error("the username `{0}` is taken")]
    UsernameTaken(Username),
    #[error("the account `{0}` has this external id already")]
    ExternalIdTaken(Username),
    #[error("the account `{username}` is in the contest `{contest}` already")]
    AlreadyEntered { username: Username, contest: ContestId },
    #[error(
        "a juror has issued the password of `{0}`, so the account joins no further contest until the admin runs `account reset-password {0}`"
    )]
    PasswordFromJuror(Username),
    #[error("the cursor is not one of this contest's events for this caller; start again without it")]
    UnknownCursor,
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
    #[error("the contestant's window has not begun; they start it on their page, or with `contest start`")]
    WindowNotStarted,
    #[error("the contest ended at {0}, so no window can begin")]
    Ended(Moment),
    #[error(
        "this contest has no duration, so everybody shares its clock and nobody has a window of their own"
    )]
    SharedClock,
    #[error("no contestant's window is running now")]
    NoWindowRunning,
    #[error("a contestant gets the booklet only within their window")]
    OutsideWindow,
    #[error("this contest is not open for registration")]
    RegistrationClosed,
    #[error("this contest is full: its registration takes {0} contestants")]
    RegistrationFull(u32),
    #[error(
        "somebody with this name and e-mail address has entered the contest already; if that was you, use that token, or ask the jury for a new one"
    )]
    AlreadyRegistered,
    #[error("the registration code is missing or wrong")]
    WrongCode,
    #[error(
        "the earlier token does not prove who you are; it may be mistyped, be from a juror, a site or an archived contest, or belong to no account"
    )]
    UnknownEarlierToken,
    #[error(
        "past the limit of {0} tries to register from one address in an hour; the organiser can raise it"
    )]
    TooManyRegistrations(u32),
    #[error("the contest ends at {0}, and cannot be unfrozen before")]
    NotEnded(Moment),
    #[error(
        "this problem has hidden tests, so only a runner, which runs your program on them, can submit to it"
    )]
    HiddenTests,
    #[error(
        "this problem has hidden tests, so it takes a program and no answers: use `submit --program FILE`"
    )]
    NeedsProgram,
    #[error("the jury has withdrawn this problem, so it takes no submissions")]
    Withdrawn,
    #[error(
        "{0} of the submissions lack a test that was added later, and their results depend on it; nothing was applied, so choose with `--unanswered keep` or `--unanswered fail`"
    )]
    ChoiceNeeded(usize),
    #[error(
        "the preview no longer holds, since the tests, the settings or the verdicts have changed; nothing was applied, so preview the rejudge again"
    )]
    PreviewOutdated,
    #[error(
        "your last preview had other choices; nothing was applied, so repeat its choices, or preview the rejudge with these"
    )]
    ChoicesNotPreviewed,
    #[error(
        "some verdicts are frozen, still to come or due for a rejudge, so the winners are not known yet; the jury can count the frozen ones with `--unfrozen`"
    )]
    NotFinal,
    #[error("this problem has no samples to try a program on")]
    NoSamples,
    #[error("no runner for `{0}` is connected; the jury starts one with `sudoku-judge runner`")]
    NoRunner(LanguageId),
    #[error(
        "the job is no longer this runner's: its lease ran out, it was withdrawn, or its problem changed"
    )]
    LeaseLost,
    #[error("no tries are left at this problem, which allows {0}")]
    NoTriesLeft(u32),
    #[error(
        "{MAX_PENDING_PROGRAMS_PER_CONTESTANT} of your programs are waiting already; submit this when one is judged"
    )]
    TooManyPending,
    #[error(
        "your submissions have reached the limit of {0} MiB for one contestant; no try was used, and the organiser can raise the limit with `serve --contestant-storage-mb`"
    )]
    StorageUsedUp(u64),
    #[error("this {0} has submissions, so it cannot be deleted")]
    HasSubmissions(&'static str),
    #[error("this contest has submissions; to delete them with it, pass --with-submissions")]
    ContestHasSubmissions,
    #[error("the contest `{0}` is archived; the admin brings it back with `contest unarchive {0}`")]
    Archived(ContestId),
    #[error("this contest cannot be archived {0}")]
    CannotArchive(&'static str),
    #[error(
        "one of its tokens has since been given to `{participant}` in the contest `{contest}`; reset that one"
    )]
    TokenInUse { contest: ContestId, participant: ParticipantId },
    #[error("{0}")]
    TooManyQuestions(String),
    #[error(
        "this question has been answered to everybody, so everybody would read this answer too; nothing was sent, so send it with `--everybody` if they may"
    )]
    AlreadyPublic,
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
        "the call's deadline has passed; the outcome is unknown, so repeat the call, with the same request_id if it has one"
    )]
    DeadlineExceeded,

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

/// The kind of an error, which each transport turns into a status code of its own.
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
    DeadlineExceeded,
    Unavailable,
    Internal,
}

impl Error {
    pub fn class(&self) -> Class {
        match self {
            Self::NoToken | Self::UnknownToken | Self::WrongPassword | Self::UnknownLink => {
                Class::Unauthenticated
            }
            Self::Denied(_) | Self::Disqualified | Self::WrongCode => Class::PermissionDenied,
            Self::Invalid(Invalid { flaw: Flaw::Undecided, .. }) => Class::ResourceExhausted,
            Self::Invalid(_) | Self::UnknownEarlierToken | Self::UnknownCursor => Class::InvalidArgument,
            Self::NotFound(..) => Class::NotFound,
            Self::AlreadyExists(..)
            | Self::AlreadyRegistered
            | Self::UsernameTaken(_)
            | Self::ExternalIdTaken(_)
            | Self::AlreadyEntered { .. }
            | Self::TokenInUse { .. }
            | Self::RequestIdReused(_) => Class::AlreadyExists,
            Self::NotStarted(_)
            | Self::WindowNotStarted
            | Self::Ended(_)
            | Self::SharedClock
            | Self::OutsideWindow
            | Self::NoWindowRunning
            | Self::RegistrationClosed
            | Self::RegistrationFull(_)
            | Self::NotEnded(_)
            | Self::HiddenTests
            | Self::NeedsProgram
            | Self::NotFinal
            | Self::NoSamples
            | Self::AlreadyPublic
            | Self::Withdrawn
            | Self::ChoiceNeeded(_)
            | Self::NoRunner(_)
            | Self::NoTriesLeft(_)
            | Self::TooManyPending
            | Self::StorageUsedUp(_)
            | Self::HasSubmissions(_)
            | Self::ContestHasSubmissions
            | Self::Archived(_)
            | Self::CannotArchive(_)
            | Self::PasswordFromJuror(_)
            | Self::NotPersonal => Class::FailedPrecondition,
            Self::StaleRevision(_)
            | Self::Changed(_)
            | Self::PreviewOutdated
            | Self::ChoicesNotPreviewed
            | Self::SnapshotGone
            | Self::LeaseLost => Class::Aborted,
            Self::Busy(_) | Self::TooLarge(_) | Self::TooManyQuestions(_) | Self::TooManyRegistrations(_) => {
                Class::ResourceExhausted
            }
            Self::DeadlineExceeded => Class::DeadlineExceeded,
            Self::Storage(_) | Self::InDoubt | Self::Stopping => Class::Unavailable,
            Self::Internal(_) => Class::Internal,
        }
    }

    /// The code that programs tell errors apart by. A released code never changes.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::NoToken => "NO_TOKEN",
            Self::UnknownToken => "UNKNOWN_TOKEN",
            Self::WrongPassword => "WRONG_PASSWORD",
            Self::UnknownLink => "UNKNOWN_LINK",
            Self::UsernameTaken(_) => "USERNAME_TAKEN",
            Self::PasswordFromJuror(_) => "PASSWORD_FROM_JUROR",
            Self::UnknownCursor => "UNKNOWN_CURSOR",
            Self::Denied(_) => "ROLE_NOT_ALLOWED",
            Self::Disqualified => "DISQUALIFIED",
            Self::Invalid(invalid) => match invalid.flaw {
                Flaw::Other => "INVALID_FIELD",
                Flaw::PastLimit => "PAST_LIMIT",
                Flaw::UnreadableText => "UNREADABLE_TEXT",
                Flaw::NoSolution => "NO_SOLUTION",
                Flaw::SeveralSolutions => "SEVERAL_SOLUTIONS",
                Flaw::AnswerDisagrees => "ANSWER_DISAGREES",
                Flaw::Undecided => "OUT_OF_STEPS",
            },
            Self::NotFound(..) => "NOT_FOUND",
            Self::AlreadyExists(..)
            | Self::TokenInUse { .. }
            | Self::ExternalIdTaken(_)
            | Self::AlreadyEntered { .. } => "ALREADY_EXISTS",
            Self::RequestIdReused(_) => "REQUEST_ID_REUSED",
            Self::NotStarted(_) | Self::WindowNotStarted => "NOT_STARTED",
            Self::Ended(_) => "ENDED",
            Self::SharedClock => "SHARED_CLOCK",
            Self::NoWindowRunning => "NO_WINDOW_RUNNING",
            Self::OutsideWindow => "OUTSIDE_WINDOW",
            Self::RegistrationClosed => "REGISTRATION_CLOSED",
            Self::RegistrationFull(_) => "REGISTRATION_FULL",
            Self::AlreadyRegistered => "ALREADY_REGISTERED",
            Self::WrongCode => "WRONG_CODE",
            Self::UnknownEarlierToken => "UNKNOWN_EARLIER_TOKEN",
            Self::TooManyRegistrations(_) => "TOO_MANY_REGISTRATIONS",
            Self::NotEnded(_) => "NOT_ENDED",
            Self::HiddenTests | Self::NeedsProgram => "HIDDEN_TESTS",
            Self::Withdrawn => "WITHDRAWN",
            Self::ChoiceNeeded(_) => "CHOICE_NEEDED",
            Self::PreviewOutdated | Self::ChoicesNotPreviewed => "PREVIEW_OUTDATED",
            Self::NotFinal => "NOT_FINAL",
            Self::NoSamples => "NO_SAMPLES",
            Self::NoRunner(_) => "NO_RUNNER",
            Self::LeaseLost => "LEASE_LOST",
            Self::NoTriesLeft(_) => "NO_TRIES_LEFT",
            Self::TooManyPending => "TOO_MANY_PENDING",
            Self::StorageUsedUp(_) => "STORAGE_USED_UP",
            Self::HasSubmissions(_) | Self::ContestHasSubmissions => "HAS_SUBMISSIONS",
            Self::Archived(_) => "ARCHIVED",
            Self::CannotArchive(_) => "CANNOT_ARCHIVE",
            Self::TooManyQuestions(_) => "TOO_MANY_QUESTIONS",
            Self::AlreadyPublic => "ALREADY_PUBLIC",
            Self::NotPersonal => "NOT_PERSONAL",
            Self::StaleRevision(_) => "STALE_REVISION",
            Self::Changed(_) => "CHANGED_MEANWHILE",
            Self::SnapshotGone => "SNAPSHOT_GONE",
            Self::Busy(_) => "BUSY",
            Self::TooLarge(_) => "TOO_LARGE",
            Self::DeadlineExceeded => "DEADLINE_EXCEEDED",
            Self::Storage(_) | Self::InDoubt => "STORAGE",
            Self::Stopping => "STOPPING",
            Self::Internal(_) => "INTERNAL",
        }
    }

    /// Whether the same call may succeed in a moment.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Busy(_) | Self::Storage(_) | Self::InDoubt | Self::Stopping)
    }

    /// Why a contestant may not send answers to `problem`, if they may not.
    pub fn for_answers_to(problem: &Problem) -> Option<Self> {
        let takes_programs = !problem.settings.programs.languages.is_empty();
        (problem.tests.has_hidden() || problem.is_checked_by_runners()).then_some(if takes_programs {
            Self::NeedsProgram
        } else {
            Self::HiddenTests
        })
    }

    /// The error for an `id` that names no such thing as `what`. An empty id is a field that was left out.
    pub(super) fn unknown(what: &'static str, id: &str) -> Self {
        match id {
            "" => Invalid::missing(format!("{what}_id")).into(),
            _ => Self::NotFound(what, escape(id)),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Disqualified => Self::Disqualified,
            Refusal::NotStarted { start } => Self::NotStarted(start),
            Refusal::WindowNotStarted => Self::WindowNotStarted,
            Refusal::Ended { end } => Self::Ended(end),
            Refusal::Withdrawn => Self::Withdrawn,
            Refusal::SharedClock => Self::SharedClock,
            Refusal::NoTriesLeft { max_tries } => Self::NoTriesLeft(max_tries.get()),
        }
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        tracing::error!(%error, "storage failed");
        Self::Storage(error.cause())
    }
}
