//! How values are spelt in columns. A spelling, once released, may never change.

use sqlx::{Row, error::BoxDynError, sqlite::SqliteRow};

use super::{Checker, Result};
use crate::{
    contest::{Feedback, ProblemKind, Role, Scoring, TestVisibility, Verdict, Visibility},
    format::Symbols,
};

pub(super) trait Word: Sized {
    fn word(self) -> &'static str;
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! words {
    ($($name:ident { $($variant:ident = $word:literal),* })*) => {$(
        impl Word for $name {
            fn word(self) -> &'static str {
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
    ProblemKind { Solve = "solve", Solved = "solved", Valid = "valid", Euler = "euler" }
    Feedback { Full = "full", VerdictOnly = "verdict-only" }
    TestVisibility { Open = "open", Sample = "sample", Hidden = "hidden" }
    Role { Contestant = "contestant", Runner = "runner" }
    Symbols { FromOne = "from-one", FromZero = "from-zero", Letters = "letters" }
    Checker { Solved = "solved", Valid = "valid", Euler = "euler" }
    Verdict {
        Accepted = "AC", WrongAnswer = "WA", Incomplete = "INC", Malformed = "MAL",
        TimeLimit = "TLE", MemoryLimit = "MLE", RuntimeError = "RTE", CompileError = "CE"
    }
}

pub(super) fn damaged(cause: impl Into<BoxDynError>) -> sqlx::Error {
    sqlx::Error::Decode(cause.into())
}

pub(super) fn word<T: Word>(row: &SqliteRow, column: &str) -> Result<T> {
    let word: &str = row.try_get(column)?;
    T::from_word(word).ok_or_else(|| damaged(format!("`{word}` is no {column}")))
}

pub(super) fn digest(bytes: &[u8]) -> Result<[u8; 32]> {
    bytes.try_into().map_err(damaged)
}
