//! Which submissions a rejudge looks at.

use crate::{
    contest::{Fact, FactName, FactValue, ProblemSlot, SubmissionId, SubmissionSummary},
    judge::{Result, state::ContestState},
};

#[derive(Debug, Clone)]
pub(crate) enum RejudgeScope {
    /// All the problems that are not withdrawn.
    AllProblems,
    Problem(String),
    /// One submission, whose override is taken off.
    Override(SubmissionId),
}

impl RejudgeScope {
    pub(super) fn problems(&self, contest: &ContestState) -> Result<Vec<ProblemSlot>> {
        Ok(match self {
            Self::AllProblems => contest.contest.counted_problems().map(|(slot, _)| slot).collect(),
            Self::Problem(id) => vec![contest.problem_slot(id)?],
            Self::Override(id) => vec![contest.find_submission(*id)?.problem],
        })
    }

    /// Returns the submissions by id. Pending ones are left out, since they are judged against the current problem anyway.
    pub(super) fn submissions(&self, contest: &ContestState) -> Result<Vec<SubmissionSummary>> {
        if let Self::Override(id) = self {
            return Ok(vec![*contest.find_submission(*id)?]);
        }
        let problems = self.problems(contest)?;
        let to_problems = contest.submissions.all().iter().filter(|one| problems.contains(&one.problem));
        Ok(to_problems.filter(|one| !one.is_pending()).copied().collect())
    }

    pub(super) fn takes_override_off(&self) -> bool {
        matches!(self, Self::Override(_))
    }

    /// Describes the scope for the audit log. No fact stands for all problems.
    pub(super) fn facts(&self, contest: &ContestState) -> Result<Vec<Fact>> {
        Ok(match self {
            Self::AllProblems => Vec::new(),
            Self::Problem(id) => vec![FactName::Problem.is(FactValue::text(id))],
            Self::Override(id) => {
                let mut facts = facts_of_submission(contest, contest.find_submission(*id)?)?;
                facts.push(FactName::OverrideTakenOff.is(true));
                facts
            }
        })
    }
}

pub(super) fn facts_of_submission(
    contest: &ContestState,
    submission: &SubmissionSummary,
) -> Result<Vec<Fact>> {
    let context = contest.context_of(submission)?;
    Ok(vec![
        FactName::Participant.is(FactValue::participant(&context.participant.id)),
        FactName::Problem.is(FactValue::text(&context.problem.settings.id)),
        FactName::Submission.is(FactValue::text(submission.id)),
    ])
}
