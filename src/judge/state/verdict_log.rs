//! Every change of a verdict in one contest, in the order of the commits.

use std::collections::HashMap;

use super::submission_index::SubmissionIndex;
use crate::contest::{ChangedVerdicts, Moment, ParticipantSlot, SubmissionId};

#[derive(Clone, Copy)]
pub(in crate::judge) struct LoggedChange {
    pub submission: SubmissionId,
    /// The server's last submission at the time of the change.
    pub after_submission: SubmissionId,
    pub time: Moment,
}

/// Each kind of reader has a list of its own, so that a place in the list tells nothing of what the reader is not shown.
#[derive(Default)]
pub(in crate::judge) struct VerdictLog {
    for_jury: Vec<LoggedChange>,
    for_sites: Vec<LoggedChange>,
    by_contestant: HashMap<ParticipantSlot, Vec<LoggedChange>>,
}

impl VerdictLog {
    pub(super) fn add(&mut self, changed: &ChangedVerdicts, submissions: &SubmissionIndex) {
        let logged = |&submission| LoggedChange {
            submission,
            after_submission: changed.after_submission,
            time: changed.time,
        };
        self.for_jury.extend(changed.for_contestants.iter().chain(&changed.for_jury_only).map(logged));
        for change in changed.for_contestants.iter().map(logged) {
            self.for_sites.push(change);
            if let Some(submission) = submissions.get(change.submission) {
                self.by_contestant.entry(submission.participant).or_default().push(change);
            }
        }
    }

    pub fn for_jury(&self) -> &[LoggedChange] {
        &self.for_jury
    }

    pub fn for_sites(&self) -> &[LoggedChange] {
        &self.for_sites
    }

    pub fn for_contestant(&self, slot: ParticipantSlot) -> &[LoggedChange] {
        self.by_contestant.get(&slot).map_or(&[], Vec::as_slice)
    }
}
