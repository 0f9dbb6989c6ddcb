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
        Evidence, Feedback, Findings, GroupSet, Invalid, Judgement, Moment, ParticipantId, Party, Problem,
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
        let tests = &self.problem.tests;
        let verdict = self.verdict(&tally);
        let passed = match verdict {
            Verdict::Accepted => GroupSet::ALL,
            // They are recorded whatever the scoring rule is, since that may be changed.
            _ if verdict.is_a_try() => tests.groups_in_use.without(tally.failed_groups),
            _ => GroupSet::NONE,
        };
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
                Reading::Failed(failure) => {
                    tally.first_failure_without_key.get_or_insert(failure.verdict);
                    tally.add(test, Err(failure));
                }
                Reading::LeftOut if tally.first_failure.is_some() => tally.fail_group_of(test),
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

    fn verdict(&self, tally: &Tally) -> Verdict {
        // A contestant, or their program, can make the run of any test fail. If a wrong answer before it took
        // precedence, the verdict would tell them whether their earlier answers are right.
        let must_tell_nothing = self.problem.settings.feedback == Feedback::VerdictOnly;
        let is_malformed = tally.first_failure == Some(Verdict::Malformed);
        let verdict = match tally.first_failure_without_key {
            Some(verdict) if must_tell_nothing && !is_malformed => Some(verdict),
            _ => tally.first_failure,
        };
        verdict.unwrap_or(Verdict::Accepted)
    }
}

/// The results of the tests so far.
#[derive(Default)]
struct Tally {
    results: Vec<TestResult>,
    first_failure: Option<Verdict>,
    /// The first among those that the first pass found.
    first_failure_without_key: Option<Verdict>,
    failed_groups: GroupSet,
    conflicts_kept: usize,
}

impl Tally {
    fn add(&mut self, test: &Test, comparison: Result<(), Failure>) {
        let mut result = TestResult {
            test: test.number,
            verdict: Verdict::Accepted,
            message: String::new(),
            evidence: None,
            conflicts_omitted: false,
        };
        if let Err(Failure { verdict, message, evidence }) = comparison {
            self.first_failure.get_or_insert(verdict);
            self.fail_group_of(test);
            result.verdict = verdict;
            result.message = message;
            if let Some(evidence) = evidence {
                self.attach_within_limit(&mut result, evidence);
            }
        }
        self.results.push(result);
    }

    fn fail_group_of(&mut self, test: &Test) {
        self.failed_groups = self.failed_groups.union(GroupSet::of(test));
    }

    /// A board with no conflicts counts as one, so that the limit bounds the number of boards too.
    fn attach_within_limit(&mut self, result: &mut TestResult, mut evidence: Box<Evidence>) {
        let room = MAX_CONFLICTS_PER_SUBMISSION - self.conflicts_kept;
        result.conflicts_omitted = evidence.conflicts.len().max(1) > room;
        if room > 0 {
            evidence.conflicts.truncate(room);
            self.conflicts_kept += evidence.conflicts.len().max(1);
            result.evidence = Some(evidence);
        }
    }
}
