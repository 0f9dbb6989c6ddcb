//! A submission at each stage of its way to the disk: a draft, then graded, then recorded.

use std::sync::Arc;

use crate::{
    contest::{
        Contest, ContestId, GradingSettings, Judgement, KeyedRequestId, Moment, Participant, ParticipantId,
        ParticipantSlot, Problem, ProblemSlot, RunKind, Submission, SubmissionId, Submitter, Work,
    },
    judge::first_times::Sent,
    store::SubmissionBlobs,
};

/// A submission that its caller is allowed to make. A draft holds the contest, participant and problem as they were
/// when it arrived.
pub(in crate::judge) struct Draft {
    pub contest: Arc<Contest>,
    pub participant_slot: ParticipantSlot,
    pub participant: Arc<Participant>,
    pub problem_slot: ProblemSlot,
    pub problem: Arc<Problem>,
    pub stated_time: Option<Moment>,
    pub submitter: Submitter,
    pub request: Option<KeyedRequestId>,
    pub work: Work,
}

impl Draft {
    pub fn as_sent(&self) -> Sent<'_> {
        Sent {
            contest: &self.contest.settings.id,
            participant: self.participant_slot,
            problem: self.problem_slot,
            request: self.request.as_ref(),
            stated_time: self.stated_time,
            work: &self.work,
        }
    }
}

pub(in crate::judge) struct Graded {
    pub draft: Draft,
    pub judgement: Judgement,
    pub blobs: SubmissionBlobs,
}

impl Graded {
    pub fn new(mut draft: Draft, judgement: Judgement) -> Self {
        draft.work.cut_malformed_answers(&judgement, &draft.problem.tests);
        Self { blobs: SubmissionBlobs::new(&draft.work, &judgement), draft, judgement }
    }
}

/// A submission that is on the disk, with what it takes to show it.
pub(in crate::judge) struct Recorded {
    pub submission: Submission,
    pub participant: Arc<Participant>,
    pub problem: Arc<Problem>,
}

/// A submission at the stage `T`, unless it has turned out to be a repeat.
pub(in crate::judge) enum NewOrRepeat<T> {
    New(T),
    Repeat(Box<Repeat>),
}

/// A draft whose request id has been used before. It is not stored, whether or not its content is the same.
pub(in crate::judge) struct Repeat {
    pub draft: Draft,
    /// The submission that first had the request id.
    pub original: SubmissionId,
}

impl<T> NewOrRepeat<T> {
    pub fn repeat(draft: Draft, original: SubmissionId) -> Self {
        Self::Repeat(Box::new(Repeat { draft, original }))
    }
}

/// A contestant who asks to start their window at `time`.
pub(in crate::judge) struct Starter {
    pub contest: ContestId,
    pub slot: ParticipantSlot,
    pub id: ParticipantId,
    pub time: Moment,
}

/// A runner's judgement of a stored program, with what it was made against.
pub(in crate::judge) struct JudgedProgram {
    pub kind: RunKind,
    pub contest: ContestId,
    pub submission: SubmissionId,
    pub judgement: Judgement,
    pub problem: Arc<Problem>,
    pub grading: GradingSettings,
}
