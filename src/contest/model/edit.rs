//! An admin's action, as the changes that it makes. The same edit is first stored, then applied in memory.

use std::sync::Arc;

use super::{
    Announcement, ContestId, ContestSettings, Judgement, Moment, ParticipantSlot, Problem, ProblemSlot,
    RosterEntry, SubmissionId,
};

/// It is stored wholly or not at all.
pub(crate) struct Edit {
    pub contest: ContestId,
    pub action: Action,
    /// What the audit log says about the action.
    pub detail: String,
    pub noticed_by: NoticedBy,
    pub changes: Vec<Change>,
}

/// What the audit log calls an edit. Each is named after its RPC.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    CreateContest,
    UpdateContest,
    UnfreezeContest,
    DeleteContest,
    CreateProblem,
    UpdateProblem,
    ReplaceTests,
    DeleteProblem,
    CreateParticipants,
    UpdateParticipant,
    ResetTokens,
    DeleteParticipant,
    CreateAnnouncement,
    Rejudge,
    OverrideVerdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoticedBy {
    Public,
    /// The edit touches only verdicts that the public cannot see, so the public leaderboard keeps its version.
    JuryOnly,
}

/// A `Save...` change creates the thing, or replaces it if it exists.
pub(crate) enum Change {
    SaveSettings(ContestSettings),
    DeleteContest,
    SaveProblem(ProblemSlot, Arc<Problem>),
    DeleteProblem(ProblemSlot),
    SaveParticipant(ParticipantSlot, RosterEntry),
    DeleteParticipant(ParticipantSlot),
    AddAnnouncement(Announcement),
    AddJudgement(SubmissionId, Judgement),
}

/// How many edits a contest has had. A runner's judgement counts as one too.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct EditCounts {
    pub all: u64,
    pub noticed_by_public: u64,
}

impl EditCounts {
    pub fn add(&mut self, noticed_by: NoticedBy) {
        self.all += 1;
        self.noticed_by_public += u64::from(noticed_by == NoticedBy::Public);
    }
}

/// What the audit log keeps of an edit.
pub(crate) struct AuditEntry {
    pub id: i64,
    pub time: Moment,
    pub contest: String,
    pub action: String,
    pub detail: String,
}
