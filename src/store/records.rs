//! What is stored besides the pure types.

use std::sync::Arc;

use crate::{
    contest::{
        Announcement, CheckId, ContestId, ContestSettings, Judgement, Moment, Participant, ParticipantSlot,
        Problem, ProblemSlot, SubmissionId,
    },
    sudoku::Board,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub [u8; 32]);

#[derive(Clone)]
pub(crate) struct Member {
    pub participant: Arc<Participant>,
    pub token: TokenHash,
}

/// One action of an admin, which is stored wholly or not at all.
pub(crate) struct Edit {
    pub contest: ContestId,
    /// For the audit log.
    pub action: &'static str,
    pub detail: String,
    pub reach: Reach,
    pub changes: Vec<Change>,
}

/// Who could notice an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Public,
    /// It touches only verdicts that the public cannot see.
    Jury,
}

pub(crate) enum Change {
    SaveContest(ContestSettings),
    DeleteContest,
    SaveProblem(ProblemSlot, Arc<Problem>),
    DeleteProblem(ProblemSlot),
    SaveMember(ParticipantSlot, Member),
    DeleteMember(ParticipantSlot),
    Announce(Announcement),
    Judge(SubmissionId, Judgement),
}

/// How many edits a contest has had.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Edits {
    pub all: u64,
    pub public: u64,
}

/// The last id of each log. Every commit that matters moves one, so it tells whether a commit happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Progress {
    pub submission: i64,
    pub check: i64,
    pub audit: i64,
}

pub(crate) struct AuditEntry {
    pub id: i64,
    pub time: Moment,
    pub contest: String,
    pub action: String,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checker {
    Solved,
    Valid,
    Euler,
}

pub(crate) struct Check {
    pub id: CheckId,
    pub checker: Checker,
    pub time: Moment,
    pub caller: String,
    pub board_count: u32,
    pub ok_count: u32,
    pub sum: Option<u64>,
    /// Empty in a listing.
    pub boards: Arc<[Board]>,
}
