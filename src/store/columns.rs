//! How values are spelt in columns. A spelling, once released, may never change.

use std::num::NonZeroU64;

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Row, sqlite::SqliteRow};

use super::error::damaged;
use crate::{
    contest::{
        Action, Checker, Delivery, Feedback, GroupSet, ProblemKind, Reason, RequestKey, Role, Scoring,
        StatementFormat, TestVisibility, Timing, Verdict, Visibility, Wording,
    },
    format::{Spelling, Symbols},
};

/// An enum that is stored as text.
pub(super) trait Word: Sized {
    fn to_word(self) -> &'static str;
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! words {
    ($($name:ident { $($variant:ident = $word:literal),* })*) => {$(
        impl Word for $name {
            fn to_word(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }

            fn from_word(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)* _ => None }
            }
        }
    )*};
}

words! {
    Scoring { Icpc = "icpc", Ioi = "ioi", Puzzle = "puzzle" }
    Visibility { Public = "public", Participants = "participants" }
    ProblemKind { Solve = "solve", Solved = "solved", Valid = "valid", Euler = "euler", Text = "text" }
    StatementFormat { Plain = "plain", Markdown = "markdown" }
    Delivery { AtOnce = "at-once", AtOwnStart = "at-own-start" }
    Wording { Lenient = "lenient", Strict = "strict" }
    Feedback { Full = "full", VerdictOnly = "verdict-only" }
    TestVisibility { Open = "open", Sample = "sample", Hidden = "hidden" }
    Role { Contestant = "contestant", Runner = "runner", Jury = "jury" }
    Symbols { FromOne = "from-one", FromZero = "from-zero", Letters = "letters" }
    Spelling { Numbers = "numbers", Characters = "characters" }
    Checker { Solved = "solved", Valid = "valid", Euler = "euler", Grade = "grade" }
    Reason {
        BadPuzzle = "bad-puzzle", NoBoard = "no-board", SeveralBoards = "several-boards",
        UnreadableBoard = "unreadable-board", ChangedGiven = "changed-given", RowRepeats = "row-repeats",
        ColumnRepeats = "column-repeats", BoxRepeats = "box-repeats", BrokenRule = "broken-rule",
        EmptyCells = "empty-cells", Solved = "solved"
    }
    Verdict {
        Accepted = "AC", WrongAnswer = "WA", Incomplete = "INC", Malformed = "MAL",
        TimeLimit = "TLE", MemoryLimit = "MLE", RuntimeError = "RTE", CompileError = "CE",
        Pending = "PEND", JudgeError = "JE", OutputLimit = "OLE"
    }
    Action {
        CreateContest = "CreateContest", UpdateContest = "UpdateContest",
        UnfreezeContest = "UnfreezeContest", DeleteContest = "DeleteContest",
        CreateProblem = "CreateProblem", UpdateProblem = "UpdateProblem",
        ReplaceTests = "ReplaceTests", DeleteProblem = "DeleteProblem",
        CreateParticipants = "CreateParticipants", UpdateParticipant = "UpdateParticipant",
        ResetTokens = "ResetTokens", DeleteParticipant = "DeleteParticipant",
        CreateAnnouncement = "CreateAnnouncement", Rejudge = "Rejudge", OverrideVerdict = "OverrideVerdict",
        ImportParticipants = "ImportParticipants", AskQuestion = "AskQuestion", AnswerQuestion = "AnswerQuestion",
        ArchiveContest = "ArchiveContest", UnarchiveContest = "UnarchiveContest", PruneChecks = "PruneChecks",
        ExtendWindow = "ExtendWindow", Register = "Register"
    }
}

pub(super) fn read_word<T: Word>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    let word: &str = row.try_get(column)?;
    T::from_word(word).ok_or_else(|| damaged(format!("`{word}` is no {column}")))
}

pub(super) fn to_json(value: &(impl Serialize + ?Sized)) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(damaged)
}

pub(super) fn read_json<T: DeserializeOwned>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    serde_json::from_str(row.try_get(column)?).map_err(damaged)
}

/// SQLite's integers are signed, so the 64 bits are stored as an `i64`.
pub(super) fn read_passed(row: &SqliteRow) -> sqlx::Result<GroupSet> {
    Ok(GroupSet(row.try_get::<i64, _>("passed")?.cast_unsigned()))
}

pub(super) fn request_key(stored: Option<i64>) -> Option<RequestKey> {
    NonZeroU64::new(stored?.cast_unsigned()).map(RequestKey)
}

pub(super) fn timing(is_practice: bool) -> Timing {
    if is_practice { Timing::Practice } else { Timing::InContest }
}

pub(super) fn exactly_32_bytes(bytes: &[u8]) -> sqlx::Result<[u8; 32]> {
    bytes.try_into().map_err(damaged)
}
