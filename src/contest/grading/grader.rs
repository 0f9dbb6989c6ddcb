//! Grades a whole submission, in two passes.
//!
//! The first pass reads the answers, and the second compares them with the keys. A malformed verdict costs
//! no try, so it must not reveal which answers are right. That is why the first pass is given no keys, and
//! why nothing is compared if it finds a malformed answer.

use super::{
    compare::{Failure, compare},
    parse::{ParsedAnswer, parse_answer},
    test_for,
};
use crate::{
    contest::{
        Answer, Evidence, Findings, GroupSet, Invalid, Judgement, Moment, Outcome, ParticipantId, Party,
        Problem, Question, RunLimits, RunReport, Scoring, Test, TestResult, Verdict, Work,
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

/// What the first pass makes of one test.
enum Reading {
    Parsed(ParsedAnswer),
    Failed(Failure),
    /// The test has no answer. That is allowed if an earlier test turns out to have failed.
    LeftOut,
}

impl Reading {
    fn is_malformed(&self) -> bool {
        matches!(self, Self::Failed(failure) if failure.verdict == Verdict::Malformed)
    }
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

        // The jury knows the answers, so it may stop running a program at any test that it sees fail.
        // A contestant may stop only after a failure that shows without the key.
        let mut may_leave_out = self.sent_by == Party::Jury && work.has_runs();
        let mut readings = Vec::with_capacity(tests.len());
        for test in &tests {
            let reading = match answers.get(test.number) {
                Some(answer) => {
                    let parsed = self.read(&test.question, answer);
                    may_leave_out |= answer.run.is_some() && parsed.is_err();
                    parsed.map_or_else(Reading::Failed, Reading::Parsed)
                }
                None if self.scoring.gives_partial_credit() => {
                    Reading::Failed(no_answer(Verdict::WrongAnswer))
                }
                None if may_leave_out => Reading::LeftOut,
                None => Reading::Failed(no_answer(Verdict::Malformed)),
            };
            readings.push(reading);
        }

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
                Reading::LeftOut => tally.add(test, Err(no_answer(Verdict::Malformed))),
            }
        }
        Ok(tally)
    }

    fn read(&self, question: &Question, answer: &Answer) -> Result<ParsedAnswer, Failure> {
        let settings = &self.problem.settings;
        if let Some(run) = answer.run {
            check_run(run, settings.limits)?;
        }
        // A person's slip in typing is forgiven, but a program that prints nonsense is wrong.
        let verdict_if_unreadable =
            if answer.run.is_some() { Verdict::WrongAnswer } else { Verdict::Malformed };
        parse_answer(settings.kind, question, &answer.content)
            .map_err(|message| Failure::new(verdict_if_unreadable, message))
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

fn no_answer(verdict: Verdict) -> Failure {
    Failure::new(verdict, "no answer")
}

fn check_run(run: RunReport, limits: RunLimits) -> Result<(), Failure> {
    if run.time_ms > limits.time_ms {
        let message = format!("{} ms, where the limit is {}", run.time_ms, limits.time_ms);
        return Err(Failure::new(Verdict::TimeLimit, message));
    }
    if run.memory_bytes > limits.memory_bytes() {
        let used_mb = run.memory_bytes.div_ceil(1 << 20);
        let message = format!("{used_mb} MB, where the limit is {}", limits.memory_mb);
        return Err(Failure::new(Verdict::MemoryLimit, message));
    }
    if run.exit_status != 0 {
        return Err(Failure::new(Verdict::RuntimeError, format!("exit status {}", run.exit_status)));
    }
    Ok(())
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
