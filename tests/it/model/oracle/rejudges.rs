//! Which submissions a rejudge changes, what it remembers, and the section "Overrides".

use super::{Judgement, Oracle, Submission, regrading::Regrading};
use crate::{
    model::{
        cases::{Case, Tally},
        steps::{Choices, PROBLEMS, Target},
    },
    support::v1::{self, Scoring, SkipReason, Unanswered, Verdict},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    AllProblems,
    Problem(&'static str),
    Overridden(i64),
}

impl Oracle {
    fn submission(&self, id: i64) -> &Submission {
        self.submissions.iter().find(|submission| submission.id == id).unwrap()
    }

    fn submission_mut(&mut self, id: i64) -> &mut Submission {
        self.submissions.iter_mut().find(|submission| submission.id == id).unwrap()
    }

    pub fn override_verdict(&mut self, id: i64, verdict: Verdict) -> v1::RejudgeReport {
        let before = self.clone();
        let submission = self.submission_mut(id);
        submission.judgement = before.problems[submission.problem].judgement_by_hand(verdict);
        submission.overridden = true;
        self.changes_since(&before, Some(id))
    }

    pub fn outdated_count(&self, problem: &str) -> u32 {
        let current = self.problems[problem].revision_number();
        self.submissions
            .iter()
            .filter(|one| one.problem == problem && one.judgement.revision_number != current)
            .count() as u32
    }

    /// There is none if no override can be taken off.
    pub fn scope_of(&self, target: Target) -> Option<Scope> {
        match target {
            Target::AllProblems => Some(Scope::AllProblems),
            Target::Problem(id) => Some(Scope::Problem(id)),
            Target::LastOverride => {
                self.submissions.iter().rfind(|one| one.overridden).map(|one| Scope::Overridden(one.id))
            }
        }
    }

    pub fn problems_in(&self, scope: Scope) -> Vec<&'static str> {
        match scope {
            Scope::AllProblems => PROBLEMS.into_iter().filter(|id| !self.problems[id].withdrawn).collect(),
            Scope::Problem(id) => vec![id],
            Scope::Overridden(id) => vec![self.submission(id).problem],
        }
    }

    /// Where a choice is needed, this has the effect of `keep`, as a preview shows.
    pub fn rejudge(&mut self, scope: Scope, stated: Choices) -> v1::RejudgeReport {
        let before = self.clone();
        let mut report = v1::RejudgeReport::default();
        let mut taken_off = None;
        if let Scope::Overridden(id) = scope {
            self.take_override_off(id, stated, &mut report);
            taken_off = Some(id);
        } else {
            for problem in self.problems_in(scope) {
                self.rejudge_problem(problem, stated, &mut report);
            }
        }
        report.skipped.sort_by_key(|skipped| skipped.submission_id);
        report.unanswered_submission_ids.sort();
        let report = v1::RejudgeReport {
            graded_count: report.graded_count,
            skipped_count: report.skipped.len() as u32,
            skipped: report.skipped,
            unanswered_count: report.unanswered_submission_ids.len() as u32,
            unanswered_submission_ids: report.unanswered_submission_ids,
            needs_choice: report.needs_choice,
            ..self.changes_since(&before, taken_off)
        };
        self.note_rejudge(scope, &report);
        report
    }

    fn take_override_off(&mut self, id: i64, stated: Choices, report: &mut v1::RejudgeReport) {
        let old = self.submission(id).clone();
        let judgement = self.regrade(&old, stated);
        self.record(&old, judgement, stated, report);
        self.submission_mut(id).overridden = false;
        self.cases.note(Case::OverrideTakenOff);
    }

    fn rejudge_problem(&mut self, problem: &str, stated: Choices, report: &mut v1::RejudgeReport) {
        self.cases.note_if(self.outdated_count(problem) > 0, Case::OutdatedMadeCurrent);
        let mut chosen: Vec<_> =
            self.in_order().into_iter().filter(|one| one.problem == problem).cloned().collect();
        // The submissions that have places keep them, and the others follow in order.
        chosen.sort_by_key(|submission| !has_a_place(&submission.judgement));
        for old in chosen {
            if old.overridden {
                self.skip(&old, SkipReason::Overridden, report);
                continue;
            }
            let judgement = self.regrade(&old, stated);
            if judgement.is_a_try() && !has_a_place(&old.judgement) && !self.has_a_place_left_for(&old) {
                self.skip(&old, SkipReason::NoTriesLeft, report);
            } else {
                self.record(&old, judgement, stated, report);
            }
        }
    }

    fn has_a_place_left_for(&self, submission: &Submission) -> bool {
        let counting = self.counting(submission.contestant, submission.problem);
        let taken = counting.iter().filter(|one| one.judgement.is_a_try()).count();
        !self.counts(submission) || taken < self.cap(submission.problem)
    }

    fn judgement_under(&self, submission: &Submission, choices: Choices, cases: &mut Tally) -> Judgement {
        let problem = &self.problems[submission.problem];
        Regrading { submission, problem, scoring: self.scoring, choices }.judgement(cases)
    }

    fn regrade(&mut self, submission: &Submission, stated: Choices) -> Judgement {
        let mut cases = Tally::default();
        let choices = choices_in_force(submission, stated);
        let judgement = self.judgement_under(submission, choices, &mut cases);
        let if_forgotten = Choices { corrected_only: stated.corrected_only, ..choices };
        cases.note_if(self.results_differ(submission, choices, if_forgotten), Case::RememberedCorrectedOnly);
        self.cases.add(cases);
        judgement
    }

    fn results_differ(&self, submission: &Submission, one: Choices, other: Choices) -> bool {
        let [one, other] =
            [one, other].map(|choices| self.judgement_under(submission, choices, &mut Tally::default()));
        one.verdict != other.verdict || (self.scoring == Scoring::Ioi && one.passed != other.passed)
    }

    fn record(
        &mut self,
        old: &Submission,
        judgement: Judgement,
        stated: Choices,
        report: &mut v1::RejudgeReport,
    ) {
        let choices = choices_in_force(old, stated);
        let choosing = |choice| Choices { unanswered: Some(choice), ..choices };
        if self.results_differ(old, choosing(Unanswered::Keep), choosing(Unanswered::Fail)) {
            report.unanswered_submission_ids.push(old.id);
            match (stated.unanswered, choices.unanswered) {
                (Some(choice), _) => self.cases.note(Case::Chose(choice)),
                (None, Some(_)) => self.cases.note(Case::RememberedUnanswered),
                (None, None) => report.needs_choice = true,
            }
        }
        report.graded_count += 1;
        self.submission_mut(old.id).remembered = choices;
        self.submission_mut(old.id).judgement = judgement;
    }

    /// A skipped submission is current too, and an accepted one is worth what its problem is now worth.
    fn skip(&mut self, old: &Submission, reason: SkipReason, report: &mut v1::RejudgeReport) {
        report.skipped.push(v1::SkippedSubmission { submission_id: old.id, reason: reason.into() });
        self.submission_mut(old.id).judgement =
            self.problems[old.problem].judgement_by_hand(old.judgement.verdict);
        self.cases.note(Case::Skip(reason));
    }

    fn note_rejudge(&mut self, scope: Scope, report: &v1::RejudgeReport) {
        for change in &report.verdict_changes {
            let (old, new) = (change.old_verdict(), change.new_verdict());
            let is_a_try = self.submission(change.submission_id).judgement.is_a_try();
            self.cases.note_if(old != new, Case::RejudgeChangedVerdict);
            self.cases.note_if(
                old == new && change.old_points != change.new_points,
                Case::RejudgeChangedOnlyPoints,
            );
            self.cases.note_if(new == Verdict::Void && change.new_points() > 0, Case::VoidEarnedPoints);
            self.cases.note_if(old == Verdict::Void && is_a_try, Case::VoidBecameTry);
        }
        self.cases.note_if(report.rank_change_count > 0, Case::RejudgeChangedRank);
        let has_left_out = PROBLEMS.iter().any(|problem| self.outdated_count(problem) > 0);
        self.cases.note_if(scope == Scope::AllProblems && has_left_out, Case::RejudgeLeftOutWithdrawn);
    }
}

fn choices_in_force(submission: &Submission, stated: Choices) -> Choices {
    Choices {
        unanswered: stated.unanswered.or(submission.remembered.unanswered),
        corrected_only: stated.corrected_only.or(submission.remembered.corrected_only),
    }
}

/// Whether a rejudge may make the submission a try, whatever `max_tries` is.
fn has_a_place(judgement: &Judgement) -> bool {
    judgement.is_a_try() || judgement.verdict == Verdict::Void
}
