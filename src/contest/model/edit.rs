//! An action of the jury, a question or a registration, as the changes that it makes. The same edit is first stored,
//! then applied in memory.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    Announcement, Clarification, ContestId, ContestSettings, Corrections, Judgement, ParticipantId,
    ParticipantSlot, Problem, ProblemSlot, RosterEntry, StagingId, SubmissionId,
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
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
    ImportParticipants,
    AskQuestion,
    AnswerQuestion,
    ArchiveContest,
    UnarchiveContest,
    PruneChecks,
    ExtendWindow,
    Register,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoticedBy {
    Public,
    /// The edit touches only what the public cannot see, so the public leaderboard keeps its version.
    JuryOnly,
}

/// A `Save...` change creates the thing, or replaces it if it exists.
pub(crate) enum Change {
    SaveSettings(ContestSettings),
    /// It holds the range of ids in which the contest's submissions lie, if it has any.
    DeleteContest(Option<RangeInclusive<SubmissionId>>),
    Archive,
    Unarchive,
    SaveProblem(ProblemSlot, Arc<Problem>),
    DeleteProblem(ProblemSlot),
    SaveParticipants(Vec<(ParticipantSlot, RosterEntry)>),
    DeleteParticipant(ParticipantSlot, ParticipantId),
    AddAnnouncement(Announcement),
    SaveClarification(Clarification),
    AddJudgement(SubmissionId, Judgement),
    /// Makes judgements count that are on the disk already.
    ApplyStaged(StagingId, Arc<Corrections>),
}

/// How many edits a contest has had. A runner's judgement and a contestant's start each count as one too.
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
