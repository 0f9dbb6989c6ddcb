//! Grading stored submissions again, against their problems as they are now: the preview, and applying it.

use super::{proposal::Proposal, report::RejudgeReport, scope::RejudgeScope};
use crate::{
    contest::{
        Action, Change, ContestId, Correction, Edit, FactName, Invalid, NoticedBy, Preview, PreviewId,
        PreviewKey, ProblemId, RejudgeChoices,
    },
    judge::{Caller, Error, Judge, Result, writer::Planned},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Preview,
    Apply,
}

pub(crate) struct RejudgeRequest {
    pub scope: RejudgeScope,
    pub choices: RejudgeChoices,
    pub effect: Effect,
    /// The preview to apply. If unset, the caller's stored preview of the scope must hold, if they have one.
    pub preview_id: Option<PreviewId>,
}

pub(crate) struct Rejudged {
    pub preview_id: PreviewId,
    pub report: RejudgeReport,
}

impl Judge {
    pub async fn rejudge(
        &self,
        caller: &Caller,
        contest_id: &str,
        request: RejudgeRequest,
    ) -> Result<Rejudged> {
        let RejudgeRequest { scope, choices, effect, preview_id } = request;
        let key = self.preview_key(caller, contest_id, &scope).await?;
        let seen = match (effect, preview_id, &key) {
            (Effect::Apply, Some(id), _) => Some(Preview { id, choices }),
            (Effect::Apply, None, Some(key)) => self.reads.preview(contest_id, key).await?,
            _ => None,
        };
        let proposal = match seen {
            Some(preview) => self.propose_as_previewed(caller, contest_id, &scope, preview, choices).await?,
            None => self.run_and_propose(caller, contest_id, &scope, choices).await?,
        };
        match (effect, key) {
            (Effect::Apply, key) => self.apply_rejudge(caller, contest_id, &scope, &proposal, key).await?,
            (Effect::Preview, Some(key)) => {
                let preview = Preview { id: proposal.id, choices };
                self.note_for_rejudge(caller, contest_id, move |_| Change::SavePreview(key, preview)).await?;
            }
            (Effect::Preview, None) => {}
        }
        Ok(Rejudged { preview_id: proposal.id, report: proposal.report })
    }

    /// Checks the scope. Returns `None` for an override, whose preview is not stored.
    async fn preview_key(
        &self,
        caller: &Caller,
        contest_id: &str,
        scope: &RejudgeScope,
    ) -> Result<Option<PreviewKey>> {
        scope.problems(self.state()?.officiate(caller, contest_id)?)?;
        let problem = match scope {
            RejudgeScope::AllProblems => None,
            RejudgeScope::Problem(id) => Some(ProblemId::parse("problem_id", id)?),
            RejudgeScope::Override(id)
                if self.reads.submission(*id).await?.current_judgement().is_override() =>
            {
                return Ok(None);
            }
            RejudgeScope::Override(id) => {
                return Err(Invalid::new(
                    "overridden_submission_id",
                    format!("submission {id} has no override"),
                )
                .into());
            }
        };
        Ok(Some(PreviewKey { actor: caller.actor_in(contest_id)?, problem }))
    }

    async fn run_and_propose(
        &self,
        caller: &Caller,
        contest_id: &str,
        scope: &RejudgeScope,
        choices: RejudgeChoices,
    ) -> Result<Proposal> {
        let programs = self.rerun_programs(caller, contest_id, scope).await?;
        let proposal = self.propose(caller, contest_id, scope, choices).await?;
        if programs.iter().any(|id| proposal.reruns.binary_search(id).is_err()) {
            return Err(Error::Changed("the rejudge was cancelled or applied, or its problem"));
        }
        Ok(proposal)
    }

    /// Fails unless `preview` still holds. `choices` may add only the one for new tests, which a preview may ask for.
    async fn propose_as_previewed(
        &self,
        caller: &Caller,
        contest_id: &str,
        scope: &RejudgeScope,
        preview: Preview,
        choices: RejudgeChoices,
    ) -> Result<Proposal> {
        if choices
            != (RejudgeChoices {
                unanswered: preview.choices.unanswered.or(choices.unanswered),
                ..preview.choices
            })
        {
            return Err(Error::ChoicesNotPreviewed);
        }
        let previewed = self.propose(caller, contest_id, scope, preview.choices).await?;
        if previewed.id != preview.id {
            return Err(Error::PreviewOutdated);
        }
        if choices == preview.choices {
            return Ok(previewed);
        }
        let chosen = self.propose(caller, contest_id, scope, choices).await?;
        previewed.premises.check(self.state()?.contest(contest_id)?, &[])?;
        Ok(chosen)
    }

    async fn apply_rejudge(
        &self,
        caller: &Caller,
        contest_id: &str,
        scope: &RejudgeScope,
        proposal: &Proposal,
        key: Option<PreviewKey>,
    ) -> Result<()> {
        let report = &proposal.report;
        if report.needs_choice {
            return Err(Error::ChoiceNeeded(report.unanswered.len()));
        }
        let mut facts = scope.facts(self.state()?.contest(contest_id)?)?;
        facts.extend([
            FactName::ChangedVerdicts.is(report.verdict_changes.len()),
            FactName::Skipped.is(report.skipped.len()),
        ]);
        let (premises, corrections) = (proposal.premises.clone(), proposal.corrections.clone());
        let mut changes = vec![Change::DeleteReruns(proposal.reruns.clone())];
        changes.extend(key.map(Change::DeletePreviews));
        // The staged judgements are removed once this handle is dropped, so it goes to the writer with the plan.
        let mut staging = None;
        if scope.takes_override_off() {
            changes.extend(
                corrections.iter().map(|one| Change::AddJudgement(one.before.id, one.judgement.clone())),
            );
        } else {
            let id = ContestId::parse("contest_id", contest_id)?;
            let staged = staging.insert(self.queue.stage(&id, &corrections).await?);
            changes.push(Change::ApplyStaged(**staged, corrections.clone()));
        }
        self.edit_as_official(caller, contest_id.to_owned(), move |contest, _| {
            let _staging = staging;
            premises.check(contest, corrections.as_slice())?;
            let is_public =
                |one: &Correction| contest.who_notices_verdict_of(&one.before) == NoticedBy::Public;
            let noticed_by =
                if corrections.iter().any(is_public) { NoticedBy::Public } else { NoticedBy::JuryOnly };
            Ok(Planned {
                edit: Edit { noticed_by, ..contest.new_edit(Action::Rejudge, facts, changes) },
                reply: (),
            })
        })
        .await
    }
}
