//! An action of the jury, a question or a registration, as the changes that it makes. The same edit is first stored,
//! then applied in memory.

use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

use super::{
    Announcement, ChangedVerdicts, Clarification, ContestId, ContestSettings, Fact, Judgement, ParticipantId,
    ParticipantSlot, Preview, PreviewKey, Problem, ProblemSlot, RequestDigest, RosterEntry, ServerChange,
    SubmissionId, SubmissionSummary,
};

/// A list of changes that are stored together or not at all. An edit with no changes is not even logged.
pub(crate) struct Edit {
    pub contest: ContestId,
    pub action: Action,
    /// What the audit log says about the action.
    pub facts: Vec<Fact>,
    pub noticed_by: NoticedBy,
    pub changes: Vec<Change>,
}

impl Edit {
    /// The new judgements that the edit makes count.
    pub fn judgements(&self) -> Vec<(SubmissionId, &Judgement)> {
        let mut judgements = Vec::new();
        for change in &self.changes {
            match change {
                Change::AddJudgement(id, judgement) => judgements.push((*id, judgement)),
                Change::ApplyStaged(_, corrections) => {
                    judgements.extend(corrections.iter().map(|one| (one.before.id, &one.judgement)));
                }
                _ => {}
            }
        }
        judgements
    }

    /// Has the request that asked for this edit remembered, so that a repeat changes nothing.
    pub fn once_for(mut self, request: Option<RequestDigest>) -> Self {
        self.changes.extend(request.map(Change::RememberRequest));
        self
    }
}

/// Like an [`Edit`], for an action that is not about one contest.
pub(crate) struct ServerEdit {
    pub action: Action,
    pub facts: Vec<Fact>,
    pub changes: Vec<ServerChange>,
    /// What the action changes in the open contests. These edits come first, and get no audit entries of their own.
    pub contest_edits: Vec<Edit>,
}

impl ServerEdit {
    pub fn new(action: Action, facts: Vec<Fact>, changes: Vec<ServerChange>) -> Self {
        Self { action, facts, changes, contest_edits: Vec::new() }
    }
}

/// What the audit log calls an edit. Each action but `Restore` is named after its RPC.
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
    Restore,
    ExtendWindow,
    Register,
    WithdrawProblem,
    ExtendAllWindows,
    CancelRejudge,
    CreateAccount,
    DeleteAccount,
    MergeAccounts,
    SetPassword,
    SignIn,
    SignOut,
    CreateToken,
    DeleteToken,
    SaveSeason,
    DeleteSeason,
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
    /// Holds the range of ids in which the contest's submissions lie, if it has any.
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
    /// Makes the staged judgements count. They are already on the disk.
    ApplyStaged(StagingId, Arc<Corrections>),
    /// Has these programs run again, for a rejudge. Any earlier rerun of theirs is dropped.
    AddReruns(Vec<SubmissionId>),
    DeleteReruns(Vec<SubmissionId>),
    SavePreview(PreviewKey, Preview),
    /// Deletes the official's preview of the key's problem, or else all their previews.
    DeletePreviews(PreviewKey),
    RememberRequest(RequestDigest),
    NoteChangedVerdicts(ChangedVerdicts),
    OnServer(ServerChange),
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

/// A new judgement, with the submission as it was before.
pub(crate) struct Correction {
    pub before: SubmissionSummary,
    pub judgement: Judgement,
}

/// Identifies a set of corrections that are being stored, and do not count yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct StagingId(pub i64);

/// At most one correction for each submission, sorted by submission id.
pub(crate) struct Corrections(Vec<Correction>);

impl Corrections {
    pub fn new(mut corrections: Vec<Correction>) -> Self {
        corrections.sort_by_key(|correction| correction.before.id);
        Self(corrections)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Correction> {
        self.0.iter()
    }

    pub fn as_slice(&self) -> &[Correction] {
        &self.0
    }

    /// Lets `submissions` keep their verdicts. They still move to the current revision.
    pub fn keep_verdicts_of(&mut self, submissions: &BTreeSet<SubmissionId>) {
        self.0.retain_mut(|Correction { before, judgement }| {
            if !submissions.contains(&before.id) {
                return true;
            }
            *judgement = Judgement::kept(before.outcome, judgement.revision, judgement.time);
            judgement.outcome() != before.outcome
        });
    }

    /// Returns `submission` as it will be after the corrections.
    pub fn applied_to(&self, submission: &SubmissionSummary) -> SubmissionSummary {
        match self.0.binary_search_by_key(&submission.id, |correction| correction.before.id) {
            Ok(index) => SubmissionSummary { outcome: self.0[index].judgement.outcome(), ..*submission },
            Err(_) => *submission,
        }
    }
}
