//! Counts how much of the disk each contestant's own submissions take.

use std::collections::HashMap;

use crate::{
    contest::{ParticipantSlot, SubmissionSummary, WorkKind},
    limits::{MIN_STORED_BYTES_PER_SUBMISSION, STORED_BYTES_PER_PROGRAM_RESULT},
};

#[derive(Default)]
pub(crate) struct StoredBytes(HashMap<ParticipantSlot, u64>);

impl StoredBytes {
    /// `blob_bytes` is the size of the submission's work and first findings.
    pub fn add(&mut self, submission: &SubmissionSummary, blob_bytes: u64) {
        let for_results =
            if submission.work == WorkKind::Program { STORED_BYTES_PER_PROGRAM_RESULT } else { 0 };
        *self.0.entry(submission.participant).or_default() +=
            blob_bytes.max(MIN_STORED_BYTES_PER_SUBMISSION) + for_results;
    }

    pub fn of(&self, contestant: ParticipantSlot) -> u64 {
        self.0.get(&contestant).copied().unwrap_or(0)
    }
}
