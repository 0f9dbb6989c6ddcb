//! How values are spelt in columns. A spelling, once released, may never change.

use std::num::NonZeroU64;

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Row, sqlite::SqliteRow};

use super::error::damaged;
use crate::contest::{GroupParts, GroupSet, RequestKey, Timing, Verdict, Word};

/// A verdict is stored as a short code and not as its word, since every submission has one.
pub(super) fn verdict_code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::Incomplete => "INC",
        Verdict::Malformed => "MAL",
        Verdict::TimeLimit => "TLE",
        Verdict::MemoryLimit => "MLE",
        Verdict::RuntimeError => "RTE",
        Verdict::CompileError => "CE",
        Verdict::Pending => "PEND",
        Verdict::JudgeError => "JE",
        Verdict::OutputLimit => "OLE",
        Verdict::Void => "VOID",
    }
}

pub(super) fn verdict_with_code(code: &str) -> Option<Verdict> {
    Verdict::all().find(|&verdict| verdict_code(verdict) == code)
}

pub(super) fn read_word<T: Word>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    let word: &str = row.try_get(column)?;
    T::from_word(word).ok_or_else(|| damaged(format!("`{word}` is no {column}")))
}

pub(super) fn read_optional_word<T: Word>(row: &SqliteRow, column: &str) -> sqlx::Result<Option<T>> {
    row.try_get::<Option<&str>, _>(column)?.map(|_| read_word(row, column)).transpose()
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

pub(super) fn parts_text(parts: GroupParts) -> Option<String> {
    (parts != GroupParts::NONE).then(|| parts.to_string())
}

pub(super) fn read_parts(row: &SqliteRow) -> sqlx::Result<GroupParts> {
    row.try_get::<Option<&str>, _>("parts")?.unwrap_or_default().parse().map_err(damaged)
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

/// Renaming a value of one of these enums would change its word.
#[cfg(test)]
#[test]
fn every_word_that_a_release_has_stored_is_still_read() {
    use crate::{contest::*, format::*};

    fn assert_known<T: Word>(words: &str) {
        assert_eq!(words.split_whitespace().find(|word| T::from_word(word).is_none()), None);
    }
    assert_known::<Scoring>("icpc ioi puzzle best");
    assert_known::<Visibility>("public participants");
    assert_known::<ProblemKind>("solve solved valid euler text");
    assert_known::<StatementFormat>("plain markdown");
    assert_known::<Delivery>("at-once at-own-start");
    assert_known::<Wording>("lenient strict");
    assert_known::<Feedback>("full verdict-only");
    assert_known::<TestVisibility>("open sample hidden");
    assert_known::<Unanswered>("keep fail");
    assert_known::<CountedPuzzles>("served-or-corrected corrected-only");
    assert_known::<Role>("contestant runner jury");
    assert_known::<Symbols>("from-one from-zero letters");
    assert_known::<Spelling>("numbers characters");
    assert_known::<Checker>("solved valid euler grade");
    assert_known::<Reason>(
        "bad-puzzle no-board several-boards unreadable-board changed-given row-repeats column-repeats
         box-repeats broken-rule empty-cells solved",
    );
    assert_known::<Action>(
        "CreateContest UpdateContest UnfreezeContest DeleteContest CreateProblem UpdateProblem
         ReplaceTests DeleteProblem CreateParticipants UpdateParticipant ResetTokens DeleteParticipant
         CreateAnnouncement Rejudge OverrideVerdict ImportParticipants AskQuestion AnswerQuestion
         ArchiveContest UnarchiveContest PruneChecks ExtendWindow Register WithdrawProblem ExtendAllWindows
         CancelRejudge",
    );
}
