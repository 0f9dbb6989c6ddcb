//! Grades a whole submission, in two passes.
//!
//! The first pass reads the answers, and the second compares them with the keys. A malformed verdict costs
//! no try, so it must not reveal which answers are right. That is why the first pass is given no keys, and
//! why nothing is compared if it finds a malformed answer.

use super::{
    compare::{Failure, compare},
    first_pass::{Omission, Reading, read_answers},
    test_for,
};
use crate::{
    contest::{
        Evidence, Findings, GroupSet, Invalid, Judgement, Moment, Outcome, ParticipantId, Party, Problem,
        Scoring, Test, TestResult, Verdict, Work,
    },
    limits::MAX_CONFLICTS_PER_SUBMISSION,
};

/// All that a verdict depends on, besides the work itself.
pub(crate) struct Grader<'a> {
    pub problem: &'a Problem,
    pub scoring: Scoring,
    /// Whose submission it is, which matters if the puzzles are personal.
    pub contestant: &'a ParticipantId,
    pub sent_by: Party,
}

impl Grader<'_> {
    /// It fails if `work` answers a test that does not exist, or one test twice.
    pub fn grade(&self, work: &Work, time: Moment) -> Result<Judgement, Invalid> {
        let tally = match work {
            Work::CompileError(_) => Tally { first_failure: Some(Verdict::CompileError), ..Tally::default() },
            Work::Answers(_) => self.grade_answers(work)?,
        };
        let Outcome { verdict, passed } = self.outcome(&tally);
        let tests = &self.problem.tests;
        let findings = Findings::Graded { results: tally.results, hidden: tests.hidden().collect() };
        Ok(Judgement { time, revision: tests.revision, verdict, passed, findings })
    }

    fn grade_answers(&self, work: &Work) -> Result<Tally, Invalid> {
        let answers = work.match_to(&self.problem.tests)?;
        let tests: Vec<_> =
            self.problem.tests.graded().map(|test| test_for(self.problem, test, self.contestant)).collect();

        let answered = tests.iter().map(|test| (&test.question, answers.get(test.number)));
        let readings = read_answers(&self.problem.settings, self.omission(work), answered);

        let is_malformed = readings.iter().any(Reading::is_malformed);
        let mut tally = Tally::default();
        for (test, reading) in tests.iter().zip(readings) {
            if is_malformed && !reading.is_malformed() {
                continue;
            }
            match reading {
                Reading::Parsed(answer) => tally.add(test, compare(&test.question, &test.key, answer)),
                Reading::Failed(failure) => tally.add(test, Err(failure)),
                Reading::LeftOut if tally.first_failure.is_some() => {}
                Reading::LeftOut => tally.add(test, Err(Failure::no_answer(Verdict::Malformed))),
            }
        }
        Ok(tally)
    }

    fn omission(&self, work: &Work) -> Omission {
        if self.scoring.gives_partial_credit() {
            Omission::Wrong
        } else if self.sent_by == Party::Jury && work.has_runs() {
            // The jury knows the answers, so it may stop running a program at any test that it sees fail.
            Omission::LeftOut
        } else {
            Omission::Malformed
        }
    }

    fn outcome(&self, tally: &Tally) -> Outcome {
        match tally.first_failure {
            None => Outcome { verdict: Verdict::Accepted, passed: GroupSet::ALL },
            Some(verdict) if self.scoring.gives_partial_credit() && verdict.is_a_try() => {
                Outcome { verdict, passed: self.problem.tests.groups_in_use.without(tally.failed_groups) }
            }
            Some(verdict) => Outcome { verdict, passed: GroupSet::NONE },
        }
    }
}

/// The results of the tests so far.
#[derive(Default)]
struct Tally {
    results: Vec<TestResult>,
    first_failure: Option<Verdict>,
    failed_groups: GroupSet,
    conflicts_kept: usize,
}

impl Tally {
    fn add(&mut self, test: &Test, result: Result<(), Failure>) {
        let result = match result {
            Ok(()) => TestResult {
                test: test.number,
                verdict: Verdict::Accepted,
                message: String::new(),
                evidence: None,
            },
            Err(Failure { verdict, message, evidence }) => {
                self.first_failure.get_or_insert(verdict);
                self.failed_groups = self.failed_groups.union(GroupSet::of(test));
                let evidence = evidence.and_then(|evidence| self.cut_to_limit(evidence));
                TestResult { test: test.number, verdict, message, evidence }
            }
        };
        self.results.push(result);
    }

    /// A board with no conflicts counts as one, so that the limit bounds the number of boards too.
    fn cut_to_limit(&mut self, mut evidence: Box<Evidence>) -> Option<Box<Evidence>> {
        let room = MAX_CONFLICTS_PER_SUBMISSION - self.conflicts_kept;
        if room == 0 {
            return None;
        }
        evidence.conflicts.truncate(room);
        self.conflicts_kept += evidence.conflicts.len().max(1);
        Some(evidence)
    }
}
