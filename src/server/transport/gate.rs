//! Who may make a call at all, and how large its request may be.
//!
//! The gate is checked before the request's body is read, so it depends only on the caller and the path. The judge
//! makes the finer checks afterwards.

use crate::{
    judge::{Caller, Judge, Result},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_REQUEST_BYTES, MAX_STANDARD_REQUEST_BYTES},
};

/// The part of `AdminService` that is open to jurors.
const METHODS_FOR_JURORS: [&str; 22] = [
    "UpdateContest",
    "UnfreezeContest",
    "MatchAccounts",
    "ImportParticipants",
    "GetParticipant",
    "ListParticipants",
    "UpdateParticipant",
    "ExtendWindow",
    "DeleteParticipant",
    "ResetTokens",
    "CreateAnnouncement",
    "AnswerQuestion",
    "Rejudge",
    "CancelRejudge",
    "WithdrawProblem",
    "ExtendAllWindows",
    "OverrideVerdict",
    "ListCopiedAnswers",
    "ListSimilarPrograms",
    "ListPracticeSolves",
    "ListTestStatistics",
    "ListAuditEntries",
];

/// `path` is `/SERVICE/METHOD`.
pub(super) fn check(judge: &Judge, caller: &Caller, path: &str) -> Result<()> {
    match own_service_and_method(path) {
        Some(("CheckerService", _)) => judge.require_checker_access(caller),
        Some(("RunnerService", "GetQueue" | "GetChunk")) => {
            caller.require_official().or(caller.require_runner())
        }
        Some(("RunnerService", _)) => caller.require_runner(),
        Some(("AdminService", "CreateParticipants")) => {
            caller.require_admin_or_site().or(caller.require_official())
        }
        Some(("AdminService", method)) if METHODS_FOR_JURORS.contains(&method) => caller.require_official(),
        Some(("AdminService" | "SetupService", _)) => caller.require_admin(),
        _ => Ok(()),
    }
}

pub(super) fn max_request_bytes(path: &str) -> usize {
    match own_service_and_method(path) {
        Some(("AdminService" | "SetupService", _)) => MAX_ADMIN_REQUEST_BYTES,
        None | Some(("AccountService", _)) => MAX_STANDARD_REQUEST_BYTES,
        Some(_) => MAX_REQUEST_BYTES,
    }
}

fn own_service_and_method(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("/sudoku_judge.v1.")?.split_once('/')
}
