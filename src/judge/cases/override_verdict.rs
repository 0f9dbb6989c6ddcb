//! Replacing one submission's verdict with the jury's own.

use super::{Effect, RejudgeReport, corrections::Proposal};
use crate::{
    contest::{Action, Correction, Ruling, SubmissionId},
    judge::{Caller, Judge, Result},
};

impl Judge {
    pub async fn override_verdict(
        &self,
        caller: &Caller,
        contest_id: &str,
        id: SubmissionId,
        ruling: Ruling,
        effect: Effect,
    ) -> Result<RejudgeReport> {
        let proposal = self.propose_override(caller, contest_id, id, ruling)?;
        self.preview_or_apply(caller, proposal, effect).await
    }

    fn propose_override(
        &self,
        caller: &Caller,
        contest_id: &str,
        id: SubmissionId,
        ruling: Ruling,
    ) -> Result<Proposal> {
        let state = self.state()?;
        let contest = state.officiate(caller, contest_id)?;
        let before = *contest.find_submission(id)?;
        let revision = contest.context_of(&before)?.problem.tests.revision;
        let mut proposal =
            Proposal::new(contest, Action::OverrideVerdict, format!("submission {id} to {ruling}"));
        proposal
            .corrections
            .push(Correction { before, judgement: ruling.into_judgement(self.now(), revision) });
        Ok(proposal)
    }
}
