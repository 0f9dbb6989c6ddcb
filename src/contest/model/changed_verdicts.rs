//! The verdicts that one commit has changed, as the stream of events tells of them.

use super::{Moment, SubmissionId};

pub(crate) struct ChangedVerdicts {
    pub time: Moment,
    /// The server's last submission at the commit, which places the changes among the submissions.
    pub after_submission: SubmissionId,
    pub for_contestants: Vec<SubmissionId>,
    /// The changes that the problem's feedback hides from the contestant.
    pub for_jury_only: Vec<SubmissionId>,
}
