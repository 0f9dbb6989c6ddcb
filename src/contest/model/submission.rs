//! A submission in full, as the database has it, and the summary of it that is kept in memory.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    ContestId, Judgement, LanguageId, Moment, Outcome, ParticipantSlot, Party, ProblemSlot, RejudgeChoices,
    RequestId, Revision, SubmissionId, Verdict, Work,
};

/// Whether a submission's time was within its contestant's window when it was admitted. It never changes, so
/// extending a contest does not rank what was sent as practice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    InContest,
    Practice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WorkKind {
    /// Answers, or a report that there are none because a program did not build.
    Answers,
    Program,
}

/// Whose token sent a submission. It need not be the contestant's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Submitter {
    Admin,
    Participant(ParticipantSlot),
}

/// A short hash that stands for a request id in memory. A match is confirmed against the stored id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RequestKey(pub NonZeroU64);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct KeyedRequestId {
    pub id: RequestId,
    pub key: RequestKey,
}

impl KeyedRequestId {
    /// The key is stored with each submission, so the way it is computed may never change.
    pub fn new(id: RequestId, submitter: Submitter, participant: ParticipantSlot) -> Self {
        let submitter = match submitter {
            Submitter::Admin => u32::MAX,
            Submitter::Participant(slot) => slot.0,
        };
        let digest = Sha256::new()
            .chain_update(submitter.to_le_bytes())
            .chain_update(participant.0.to_le_bytes())
            .chain_update(id.as_bytes())
            .finalize();
        let first_bytes = u64::from_le_bytes(std::array::from_fn(|index| digest[index]));
        Self { id, key: RequestKey(NonZeroU64::new(first_bytes).unwrap_or(NonZeroU64::MIN)) }
    }
}

/// Submissions count by time and then by id, whatever the order in which they arrived.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SubmissionOrder {
    pub time: Moment,
    pub id: SubmissionId,
}

/// What standings and listings need of a submission, with its current verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct SubmissionSummary {
    pub id: SubmissionId,
    pub time: Moment,
    pub participant: ParticipantSlot,
    pub problem: ProblemSlot,
    pub timing: Timing,
    pub work: WorkKind,
    pub outcome: Outcome,
    pub request: Option<RequestKey>,
}

impl SubmissionSummary {
    pub fn is_pending(&self) -> bool {
        self.outcome.verdict == Verdict::Pending
    }

    pub fn order(&self) -> SubmissionOrder {
        SubmissionOrder { time: self.time, id: self.id }
    }
}

/// Why a stored program is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum RunKind {
    /// The program is pending, and the run gives its verdict.
    First,
    /// The run is for a rejudge, and counts only once that is applied.
    Rerun,
}

/// A stored program that waits for a runner.
pub(crate) struct PendingProgram {
    pub contest: ContestId,
    pub submission: SubmissionSummary,
    pub language: LanguageId,
    pub kind: RunKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Submission {
    pub id: SubmissionId,
    pub participant: ParticipantSlot,
    pub problem: ProblemSlot,
    /// The time that the jury stated. If unset, the submission's time is that of its first judgement.
    pub stated_time: Option<Moment>,
    pub timing: Timing,
    pub submitter: Submitter,
    pub request: Option<KeyedRequestId>,
    pub work: Work,
    pub first_judgement: Judgement,
    /// A runner's judgement of a program, rejudges and overrides, oldest first.
    pub later_judgements: Vec<Judgement>,
}

impl Submission {
    pub fn current_judgement(&self) -> &Judgement {
        self.later_judgements.last().unwrap_or(&self.first_judgement)
    }

    /// The choices of the rejudge that last graded the submission, if that was at this `revision`.
    pub fn choices_at(&self, revision: Revision) -> RejudgeChoices {
        let last_graded = self.later_judgements.iter().rfind(|judgement| !judgement.is_override());
        let at_revision = last_graded.filter(|judgement| judgement.revision == revision);
        at_revision.map(Judgement::choices).unwrap_or_default()
    }

    pub fn language(&self) -> Option<&LanguageId> {
        self.work.program().map(|program| &program.language)
    }

    /// Only the jury may submit for somebody else.
    pub fn sent_by(&self) -> Party {
        if self.submitter == Submitter::Participant(self.participant) {
            Party::Contestant
        } else {
            Party::Jury
        }
    }

    pub fn summary(&self) -> SubmissionSummary {
        SubmissionSummary {
            id: self.id,
            time: self.stated_time.unwrap_or(self.first_judgement.time),
            participant: self.participant,
            problem: self.problem,
            timing: self.timing,
            work: if self.work.program().is_some() { WorkKind::Program } else { WorkKind::Answers },
            outcome: self.current_judgement().outcome(),
            request: self.request.as_ref().map(|request| request.key),
        }
    }
}
