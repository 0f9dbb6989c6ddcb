//! Overriding one verdict, and the parts shared with a rejudge: the report of changes, and the edit that applies them.

use std::{collections::BTreeSet, sync::Arc};

use super::report::{Basis, RejudgeReport, Skipped};
use crate::{
    contest::{
        Action, Change, Contest, Correction, Corrections, Edit, Moment, NoticedBy, Ruling, SkipReason,
        SubmissionId, admission,
    },
    judge::{Caller, Judge, Result, state::ContestState, writer::Planned},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Preview,
    Apply,
}

/// Corrections that are being worked out.
pub(super) struct Proposal {
    /// The contest as it was when the work began.
    pub contest: Arc<Contest>,
    pub corrections: Vec<Correction>,
    pub graded_count: u32,
    pub partly_graded: Vec<SubmissionId>,
    pub skipped: Vec<Skipped>,
    action: Action,
    /// What the audit log says was corrected.
    subject: String,
}

/// Corrections that are ready to be applied.
pub(super) struct Settled {
    pub corrections: Arc<Corrections>,
    action: Action,
    detail: String,
}

impl Proposal {
    pub fn new(contest: &ContestState, action: Action, subject: String) -> Self {
        Self {
            contest: contest.contest.clone(),
            corrections: Vec::new(),
            graded_count: 0,
            partly_graded: Vec::new(),
            skipped: Vec::new(),
            action,
            subject,
        }
    }

    pub fn settle(mut self, basis: &Basis) -> Result<(Settled, RejudgeReport)> {
        let mut corrections = Corrections::new(std::mem::take(&mut self.corrections));
        if self.action == Action::Rejudge {
            let refused = admission::corrections_past_max_tries(basis.contest(), &corrections, |slot| {
                basis.history_of(slot)
            });
            corrections.remove(&refused);
            self.skip_for_lack_of_tries(refused);
        }
        self.skipped.sort_by_key(|skipped| skipped.submission);
        self.partly_graded.sort();
        let report = RejudgeReport {
            graded_count: self.graded_count,
            verdict_changes: basis.verdict_changes(&corrections, self.action)?,
            leaderboard_changes: basis.leaderboard_changes(&corrections),
            partly_graded: self.partly_graded,
            skipped: self.skipped,
        };
        let detail = format!(
            "{}: {} changed, {} skipped",
            self.subject,
            report.verdict_changes.len(),
            report.skipped.len()
        );
        Ok((Settled { corrections: Arc::new(corrections), action: self.action, detail }, report))
    }

    fn skip_for_lack_of_tries(&mut self, refused: BTreeSet<SubmissionId>) {
        self.graded_count -= refused.len() as u32;
        self.partly_graded.retain(|id| !refused.contains(id));
        self.skipped.extend(
            refused.into_iter().map(|submission| Skipped { submission, reason: SkipReason::NoTriesLeft }),
        );
    }
}

impl Settled {
    pub fn into_edit(self, contest: &ContestState, change: Change) -> Edit {
        let is_public =
            |correction: &Correction| contest.who_notices_verdict_of(&correction.before) == NoticedBy::Public;
        let noticed_by =
            if self.corrections.iter().any(is_public) { NoticedBy::Public } else { NoticedBy::JuryOnly };
        Edit { noticed_by, ..contest.new_edit(self.action, self.detail, vec![change]) }
    }
}

impl Judge {
    pub async fn override_verdict(
        &self,
        caller: &Caller,
        contest_id: &str,
        id: SubmissionId,
        ruling: Ruling,
        effect: Effect,
    ) -> Result<RejudgeReport> {
        let plan = move |contest: &ContestState, now| plan_override(contest, id, ruling, now);
        match effect {
            Effect::Preview => Ok(plan(self.state()?.officiate(caller, contest_id)?, self.now())?.reply),
            Effect::Apply => self.edit_as_official(caller, contest_id.to_owned(), plan).await,
        }
    }
}

fn plan_override(
    contest: &ContestState,
    id: SubmissionId,
    ruling: Ruling,
    now: Moment,
) -> Result<Planned<RejudgeReport>> {
    let before = *contest.find_submission(id)?;
    let revision = contest.context_of(&before)?.problem.tests.revision;
    let mut proposal =
        Proposal::new(contest, Action::OverrideVerdict, format!("submission {id} to {ruling}"));
    let judgement = ruling.into_judgement(now, revision);
    proposal.corrections.push(Correction { before, judgement: judgement.clone() });
    let basis = Basis::new(contest, &proposal.corrections);
    let (settled, report) = proposal.settle(&basis)?;
    Ok(Planned { edit: settled.into_edit(contest, Change::AddJudgement(id, judgement)), reply: report })
}
