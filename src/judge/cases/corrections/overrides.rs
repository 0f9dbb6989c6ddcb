//! Setting one submission's verdict by hand.

use super::{
    rejudge::Effect,
    report::{Basis, Listed, RejudgeReport},
    scope::facts_of_submission,
};
use crate::{
    contest::{
        Action, Change, Correction, Corrections, Edit, FactName, FactValue, Moment, Ruling, SubmissionId,
    },
    judge::{Caller, Judge, Result, state::ContestState, writer::Planned},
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
    let mut facts = facts_of_submission(contest, &before)?;
    facts.extend([
        FactName::Verdict.is(FactValue::word(ruling.verdict())).was(FactValue::word(before.outcome.verdict)),
        FactName::Reason.is(FactValue::text(ruling.reason())),
    ]);
    let judgement = ruling.into_judgement(now, contest.context_of(&before)?.problem.tests.revision);
    let corrections = Corrections::new(vec![Correction { before, judgement: judgement.clone() }]);
    let report = Basis::new(contest, corrections.as_slice()).report(&corrections, Listed::All)?;
    let edit = contest.new_edit(Action::OverrideVerdict, facts, vec![Change::AddJudgement(id, judgement)]);
    Ok(Planned { edit: Edit { noticed_by: contest.who_notices_verdict_of(&before), ..edit }, reply: report })
}
