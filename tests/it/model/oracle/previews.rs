//! The section "Previews".

use super::{Oracle, Scope};
use crate::{
    model::steps::Choices,
    support::v1::{self, Verdict},
};

#[derive(Clone)]
pub struct Preview {
    pub scope: Scope,
    pub choices: Choices,
    pub report: v1::RejudgeReport,
    /// The contest when the preview was made.
    pub then: Oracle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Holds,
    /// Something that the page names has changed, but the preview's verdicts have not. The judge may apply
    /// the preview or refuse it.
    InDoubt,
    Outdated,
}

impl Oracle {
    pub fn preview(&self, scope: Scope, choices: Choices) -> Preview {
        Preview { scope, choices, report: self.clone().rejudge(scope, choices), then: self.clone() }
    }

    pub fn standing(&self, preview: &Preview) -> Standing {
        let now = self.preview(preview.scope, preview.choices);
        if new_verdicts(&now.report) != new_verdicts(&preview.report) {
            Standing::Outdated
        } else if now.report.verdict_changes != preview.report.verdict_changes
            || self.has_changed_since(preview)
        {
            Standing::InDoubt
        } else {
            Standing::Holds
        }
    }

    fn has_changed_since(&self, preview: &Preview) -> bool {
        let then = &preview.then;
        let problems = self.problems_in(preview.scope);
        let is_graded_otherwise = |id: &&str| {
            let (old, new) = (&then.problems[id], &self.problems[id]);
            old.revision_number() != new.revision_number()
                || old.limits != new.limits
                || old.feedback != new.feedback
                || old.points != new.points
        };
        let mut submissions = then.submissions.iter().zip(&self.submissions);
        let has_other_choices =
            submissions.any(|(old, new)| problems.contains(&old.problem) && old.remembered != new.remembered);
        self.scoring != then.scoring
            || has_other_choices
            || problems != then.problems_in(preview.scope)
            || problems.iter().any(is_graded_otherwise)
            || self.overrides(&problems) != then.overrides(&problems)
    }

    fn overrides(&self, problems: &[&str]) -> Vec<(i64, Verdict)> {
        let overridden =
            self.submissions.iter().filter(|one| one.overridden && problems.contains(&one.problem));
        overridden.map(|one| (one.id, one.judgement.verdict)).collect()
    }
}

fn new_verdicts(report: &v1::RejudgeReport) -> Vec<(i64, Verdict)> {
    let changed = report.verdict_changes.iter().filter(|change| change.old_verdict != change.new_verdict);
    changed.map(|change| (change.submission_id, change.new_verdict())).collect()
}
