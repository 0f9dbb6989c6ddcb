//! What the section "Rejudges" makes of one stored submission.

use std::collections::BTreeSet;

use super::{
    Judgement, Problem, Submission,
    verdicts::{Outcome, verdict_of_try},
};
use crate::{
    model::{
        cases::{Case, Tally},
        steps::{Answer, Choices, Test},
    },
    support::v1::{Scoring, Unanswered, Verdict},
};

pub(super) struct Regrading<'a> {
    pub submission: &'a Submission,
    pub problem: &'a Problem,
    pub scoring: Scoring,
    pub choices: Choices,
}

impl Regrading<'_> {
    pub(super) fn judgement(&self, cases: &mut Tally) -> Judgement {
        let first = &self.submission.first_judgement;
        let has_nothing_to_grade = !first.is_well_formed() && self.tests_left().is_empty();
        if has_nothing_to_grade || first.verdict == Verdict::CompileError || self.stays_malformed() {
            return self.problem.judgement(first.verdict);
        }
        let tests = &self.problem.revision().tests;
        let outcomes: Vec<_> = tests.iter().map(|test| self.outcome(test, cases)).collect();
        let verdict = self.verdict(&outcomes);
        Judgement { passed: self.passed_groups(&outcomes, verdict), ..self.problem.judgement(verdict) }
    }

    /// The tests that the sender was served, and that are still there or have been corrected.
    fn tests_left(&self) -> Vec<Test> {
        let tests = &self.problem.revision().tests;
        tests.iter().filter_map(|test| self.problem.served_for(test, &self.submission.sent)).collect()
    }

    fn outcome_when_sent(&self, served: &Test) -> Outcome {
        self.submission.sent.outcome(served, self.submission.sent.limits)
    }

    fn stays_malformed(&self) -> bool {
        let is_at_fault = |served: &Test| match self.outcome_when_sent(served) {
            Outcome::Unreadable => true,
            Outcome::Missing => self.scoring != Scoring::Ioi,
            _ => false,
        };
        self.submission.first_judgement.verdict == Verdict::Malformed
            && self.tests_left().iter().any(is_at_fault)
    }

    fn outcome(&self, test: &Test, cases: &mut Tally) -> Outcome {
        let sent = &self.submission.sent;
        let Some(served) = self.problem.served_for(test, sent) else { return Outcome::Unanswered };
        if served.puzzle != test.puzzle {
            return self.outcome_on_corrected(&served, test, cases);
        }
        let outcome = sent.outcome(&served, self.problem.limits);
        if outcome == Outcome::Missing && self.stopped_at_a_failure() {
            return Outcome::NotRun;
        }
        if outcome == Outcome::EarlierForm {
            return Outcome::Void;
        }
        let was_run_on_other_bytes = sent.has_runs() && served.spaced != test.spaced;
        if was_run_on_other_bytes && outcome.is_failed_answer() { Outcome::Void } else { outcome }
    }

    fn outcome_on_corrected(&self, served: &Test, corrected: &Test, cases: &mut Tally) -> Outcome {
        let sent = &self.submission.sent;
        let solves_corrected = sent.answer(served) == Some(Answer::SolvesOtherEdition)
            && served.puzzle.other_edition() == corrected.puzzle;
        let (outcome, case) = match sent.outcome(served, self.problem.limits) {
            Outcome::Right if self.choices.corrected_only == Some(true) => {
                (Outcome::Void, Case::VoidByCorrectedOnly)
            }
            Outcome::Right => (Outcome::Right, Case::SolvedServedPuzzle),
            Outcome::Mistake(_) | Outcome::EarlierForm if solves_corrected => {
                (Outcome::Right, Case::SolvedCorrectedPuzzle)
            }
            _ => (Outcome::Void, Case::SolvedNeitherPuzzle),
        };
        cases.note(case);
        outcome
    }

    fn fails_unanswered(&self) -> bool {
        self.choices.unanswered == Some(Unanswered::Fail)
    }

    fn verdict(&self, outcomes: &[Outcome]) -> Verdict {
        // A sound test that the sender left out is their own fault, whatever else is void.
        if outcomes.iter().any(|&outcome| outcome.is_failed_answer() || outcome == Outcome::Missing) {
            verdict_of_try(outcomes, self.problem.feedback, self.scoring)
        } else if outcomes.contains(&Outcome::Void) || outcomes.contains(&Outcome::NotRun) {
            Verdict::Void
        } else if outcomes.contains(&Outcome::Unanswered) && self.fails_unanswered() {
            Verdict::WrongAnswer
        } else if self.tests_left().is_empty() && self.submission.first_judgement.verdict != Verdict::Accepted
        {
            Verdict::Void
        } else {
            Verdict::Accepted
        }
    }

    /// Runs that were malformed had left a test out without such a cause.
    fn stopped_at_a_failure(&self) -> bool {
        let sent = &self.submission.sent;
        let has_failed = sent.tests.iter().any(|test| {
            let outcome = self.outcome_when_sent(test);
            outcome.is_failed_answer() || outcome == Outcome::EarlierForm
        });
        sent.has_runs() && has_failed && self.submission.first_judgement.is_well_formed()
    }

    fn passed_groups(&self, outcomes: &[Outcome], verdict: Verdict) -> BTreeSet<&'static str> {
        let revision = self.problem.revision();
        let is_passed = |group: &&str| {
            let in_group = revision.tests.iter().zip(outcomes).filter(|(test, _)| test.group == *group);
            let (new, others): (Vec<_>, Vec<_>) =
                in_group.map(|(_, &outcome)| outcome).partition(|&outcome| outcome == Outcome::Unanswered);
            if !new.is_empty() && self.fails_unanswered() {
                false
            } else if others.is_empty() {
                verdict == Verdict::Accepted || self.submission.first_judgement.passed.contains(group)
            } else {
                others.iter().all(|&outcome| outcome == Outcome::Right)
            }
        };
        revision.groups.keys().copied().filter(is_passed).collect()
    }
}
