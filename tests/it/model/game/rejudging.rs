//! The steps that override, preview and rejudge.

use std::collections::BTreeMap;

use super::{
    Disagreement, Game,
    comparing::{reason, same, same_list},
};
use crate::{
    model::{
        cases::Case,
        oracle::{Preview, Scope, Standing},
        requests,
        steps::{Choices, Outage, Rejudge},
    },
    support::v1,
};

/// The admin's previews that have not been applied.
#[derive(Default)]
pub struct Previews {
    last_of_scope: BTreeMap<Scope, Preview>,
    latest: Option<NamedPreview>,
}

struct NamedPreview {
    id: String,
    preview: Preview,
    outage_since: Option<Outage>,
}

impl Previews {
    pub fn note_outage(&mut self, outage: Outage) {
        if let Some(latest) = &mut self.latest {
            latest.outage_since = Some(outage);
        }
    }
}

#[derive(PartialEq)]
enum Reply {
    Applied,
    Outdated,
    ChoiceNeeded,
}

impl Game {
    pub(super) async fn override_verdict(
        &mut self,
        age: usize,
        verdict: v1::Verdict,
    ) -> Result<(), Disagreement> {
        let Some(id) = self.oracle.submissions.iter().nth_back(age).map(|submission| submission.id) else {
            return Ok(());
        };
        let report = sorted(self.judge.admin.overrule(id, verdict).await);
        same_changes(&report, &self.oracle.override_verdict(id, verdict))
    }

    pub(super) async fn preview(&mut self, rejudge: Rejudge) -> Result<(), Disagreement> {
        let Some(scope) = self.oracle.scope_of(rejudge.target) else { return Ok(()) };
        let request = v1::RejudgeRequest { dry_run: true, ..requests::rejudge(scope, rejudge.choices) };
        let reply = self.judge.admin.rejudge_with(request).await.map_err(reason)?;
        let preview = self.oracle.preview(scope, rejudge.choices);
        same_report(reply.report.unwrap(), &preview.report)?;
        self.previews.last_of_scope.insert(scope, preview.clone());
        self.previews.latest = Some(NamedPreview { id: reply.preview_id, preview, outage_since: None });
        Ok(())
    }

    pub(super) async fn apply_preview(&mut self) -> Result<(), Disagreement> {
        let Some(NamedPreview { id, preview, outage_since }) = self.previews.latest.take() else {
            return Ok(());
        };
        let reply = self.apply(preview.scope, preview.choices, id, self.oracle.standing(&preview)).await?;
        let cases = &mut self.oracle.cases;
        if reply == Reply::Applied && preview.report.verdict_change_count > 0 {
            cases.note(Case::AppliedById);
            cases.note_if(
                self.oracle.submissions.len() > preview.then.submissions.len(),
                Case::AppliedAfterSubmission,
            );
            if let Some(outage) = outage_since {
                cases.note(Case::AppliedAfter(outage));
            }
        }
        cases.note_if(reply == Reply::Outdated && outage_since.is_some(), Case::OutdatedAfterOutage);
        Ok(())
    }

    pub(super) async fn apply_unnamed(&mut self, rejudge: Rejudge) -> Result<(), Disagreement> {
        let Some(scope) = self.oracle.scope_of(rejudge.target) else { return Ok(()) };
        let last = self.previews.last_of_scope.get(&scope);
        let standing =
            last.filter(|_| !matches!(scope, Scope::Overridden(_))).map_or(Standing::Holds, |preview| {
                let unanswered = preview.choices.unanswered.or(rejudge.choices.unanswered);
                let has_other_choices = rejudge.choices != Choices { unanswered, ..preview.choices };
                if has_other_choices { Standing::Outdated } else { self.oracle.standing(preview) }
            });
        self.apply(scope, rejudge.choices, String::new(), standing).await.map(drop)
    }

    async fn apply(
        &mut self,
        scope: Scope,
        choices: Choices,
        preview_id: String,
        standing: Standing,
    ) -> Result<Reply, Disagreement> {
        let mut rejudged = self.oracle.clone();
        let expected = rejudged.rejudge(scope, choices);
        let request = v1::RejudgeRequest { preview_id, ..requests::rejudge(scope, choices) };
        let reply = match self.judge.admin.rejudge_with(request).await.map_err(reason) {
            Ok(reply) => reply,
            Err(refusal) if refusal == "PREVIEW_OUTDATED" && standing != Standing::Holds => {
                self.oracle.cases.note(Case::Refusal("PREVIEW_OUTDATED"));
                return Ok(Reply::Outdated);
            }
            Err(refusal) if refusal == "CHOICE_NEEDED" && expected.needs_choice => {
                self.oracle.cases.note(Case::Refusal("CHOICE_NEEDED"));
                return Ok(Reply::ChoiceNeeded);
            }
            Err(refusal) => return Err(format!("the rejudge was refused without cause: {refusal}")),
        };
        if standing == Standing::Outdated {
            return Err("an outdated preview was applied".into());
        }
        if expected.needs_choice {
            return Err("the rejudge was applied without a choice".into());
        }
        same_report(reply.report.unwrap(), &expected)?;
        self.oracle = rejudged;
        // A rejudge of all problems carries out the previews of single problems too.
        let is_applied = |previewed: Scope| previewed == scope || scope == Scope::AllProblems;
        self.previews.last_of_scope.retain(|&previewed, _| !is_applied(previewed));
        self.previews.latest.take_if(|latest| is_applied(latest.preview.scope));
        Ok(Reply::Applied)
    }
}

fn same_changes(report: &v1::RejudgeReport, expected: &v1::RejudgeReport) -> Result<(), Disagreement> {
    same_list("the changed verdicts", &report.verdict_changes, &expected.verdict_changes)?;
    same_list("the changed ranks", &report.rank_changes, &expected.rank_changes)?;
    same_list("the changed totals", &report.total_changes, &expected.total_changes)
}

fn same_report(report: v1::RejudgeReport, expected: &v1::RejudgeReport) -> Result<(), Disagreement> {
    let report = sorted(report);
    same_list("the skipped", &report.skipped, &expected.skipped)?;
    same_changes(&report, expected)?;
    same("the unanswered", &report.unanswered_submission_ids, &expected.unanswered_submission_ids)?;
    same("the report", &report, expected)
}

/// The API promises no order for a report's lists.
fn sorted(mut report: v1::RejudgeReport) -> v1::RejudgeReport {
    report.verdict_changes.sort_by_key(|change| change.submission_id);
    report.rank_changes.sort_by_key(|change| change.participant_id.clone());
    report.total_changes.sort_by_key(|change| change.participant_id.clone());
    report.skipped.sort_by_key(|skipped| skipped.submission_id);
    report.unanswered_submission_ids.sort();
    report
}
