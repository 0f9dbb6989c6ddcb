//! One program that is to be run, and why.

use std::sync::Arc;

use crate::{
    contest::{
        ContestId, LanguageId, ParticipantSlot, PendingProgram, ProblemSlot, Program, RunKind, SubmissionId,
        TestChoice,
    },
    judge::CallerKey,
};

/// Names one claim of a job. It is random, so that no lease from before a restart is taken for a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LeaseId(pub u64);

#[derive(Clone)]
pub(in crate::judge) struct Job {
    pub contest: ContestId,
    /// The contestant whose program it is. A trial by the jury has none.
    pub contestant: Option<ParticipantSlot>,
    pub problem: ProblemSlot,
    pub language: LanguageId,
    pub purpose: Purpose,
}

/// The source of a stored submission is read from the disk only when its job is claimed.
#[derive(Clone)]
pub(in crate::judge) enum Purpose {
    /// A judgement of a stored submission, against the problem as it is at the claim.
    Stored(RunKind, SubmissionId),
    /// A run whose result is not stored.
    Trial { program: Arc<Program>, tests: TestChoice, caller: CallerKey },
}

impl From<PendingProgram> for Job {
    fn from(PendingProgram { contest, submission, language, kind }: PendingProgram) -> Self {
        Self {
            contest,
            contestant: Some(submission.participant),
            problem: submission.problem,
            language,
            purpose: Purpose::Stored(kind, submission.id),
        }
    }
}
