use std::num::NonZeroU64;

use sha2::{Digest, Sha256};

use super::{
    GroupSet, Judgement, Moment, ParticipantSlot, ProblemSlot, RequestId, Sender, SubmissionId, Verdict, Work,
};

/// Fixed when a submission arrives, so extending a contest does not rank its practice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    InContest,
    Practice,
}

/// Whose token sent a submission.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Submitter {
    Admin,
    Participant(ParticipantSlot),
}

/// Stands for a request id in memory. A match is confirmed against the stored id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RequestKey(pub NonZeroU64);

impl RequestKey {
    /// Stored with each submission, so it may never change.
    pub fn new(submitter: Submitter, participant: ParticipantSlot, id: &RequestId) -> Self {
        let submitter = match submitter {
            Submitter::Admin => u32::MAX,
            Submitter::Participant(slot) => slot.0,
        };
        let parts = [&submitter.to_le_bytes()[..], &participant.0.to_le_bytes(), id.as_bytes()];
        let digest = parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
        Self(
            NonZeroU64::new(u64::from_le_bytes(std::array::from_fn(|nth| digest[nth])))
                .unwrap_or(NonZeroU64::MIN),
        )
    }
}

/// What standings and listings need of a submission, with its current verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub id: SubmissionId,
    pub time: Moment,
    pub participant: ParticipantSlot,
    pub problem: ProblemSlot,
    pub timing: Timing,
    pub verdict: Verdict,
    pub passed: GroupSet,
    pub request: Option<RequestKey>,
}

impl Entry {
    /// Submissions count in this order, whatever the order of their arrival.
    pub fn order(&self) -> (Moment, SubmissionId) {
        (self.time, self.id)
    }
}

/// A submission in full.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Submission {
    pub id: SubmissionId,
    pub participant: ParticipantSlot,
    pub problem: ProblemSlot,
    /// The time that a runner or admin gave it. Without one it counts from its first judgement.
    pub stated_time: Option<Moment>,
    pub timing: Timing,
    pub submitter: Submitter,
    pub request: Option<(RequestId, RequestKey)>,
    pub work: Work,
    pub first: Judgement,
    /// Rejudges and overrides, oldest first.
    pub later: Vec<Judgement>,
}

impl Submission {
    pub fn time(&self) -> Moment {
        self.stated_time.unwrap_or(self.first.time)
    }

    pub fn current(&self) -> &Judgement {
        self.later.last().unwrap_or(&self.first)
    }

    pub fn sender(&self) -> Sender {
        if self.submitter == Submitter::Participant(self.participant) {
            Sender::Contestant
        } else {
            Sender::Jury
        }
    }

    pub fn entry(&self) -> Entry {
        let (Self { id, participant, problem, timing, .. }, Judgement { verdict, passed, .. }) =
            (self, self.current());
        Entry {
            id: *id,
            time: self.time(),
            participant: *participant,
            problem: *problem,
            timing: *timing,
            verdict: *verdict,
            passed: *passed,
            request: self.request.as_ref().map(|(_, key)| *key),
        }
    }
}
