//! Grades a program's runs as they come in, and says which tests are still worth running.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    PersonalInputs,
    compare::{Failure, compare},
    group_scores::{NOT_CHECKED, failure_on, share_of_test},
    parse::parse_under,
    tally::Tally,
};
use crate::{
    contest::{
        Aggregation, Content, Feedback, GradingSettings, GroupSet, Judgement, Moment, ParticipantId, Problem,
        RunEnding, RunLimits, RunRecord, Test, TestNumber, TestRun, TestScore, TestSet, Verdict,
    },
    limits::{
        MAX_CHECKED_OUTPUT_BYTES, MAX_EXCERPT_BYTES, MAX_OUTPUT_BYTES_PER_RUN, MAX_TESTS_WITH_EXCERPTS,
    },
};

/// Which of a problem's tests a program is run on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TestChoice {
    Graded,
    Samples,
    /// One test, whose output is kept whole.
    One(TestNumber),
}

pub(crate) struct ProgramGrader {
    pub problem: Arc<Problem>,
    pub grading: GradingSettings,
    choice: TestChoice,
    /// The problem's tests, or the contestant's personal copies of them.
    tests: Arc<TestSet>,
    /// The tests that the program is run on, with any samples first.
    order: Vec<TestNumber>,
    /// How many of `order` have been run or passed over.
    done: usize,
    /// Why no verdict can be given, if the jury's checker is at fault.
    tool_failure: Option<String>,
    /// The groups that need not be run further. A failure stops its own group or, without partial credit, all groups.
    stopped_groups: GroupSet,
    tally: Tally,
    excerpts_kept: usize,
}

impl ProgramGrader {
    /// Without a `contestant`, the puzzles of a personal problem are the originals.
    pub fn new(
        problem: Arc<Problem>,
        grading: GradingSettings,
        contestant: Option<&ParticipantId>,
        choice: TestChoice,
    ) -> Self {
        let tests = match contestant.and_then(|contestant| PersonalInputs::new(&problem, contestant)) {
            Some(personal) => {
                let TestSet { revision, ref groups, ref names, .. } = *problem.tests;
                let own = problem.tests.tests.iter().map(|test| personal.show(test)).collect();
                Arc::new(TestSet::new(revision, groups.clone(), own, names.clone()))
            }
            None => problem.tests.clone(),
        };
        let is_chosen = |test: &&Test| match choice {
            TestChoice::Graded => test.is_graded() || problem.settings.judging.judges_samples,
            TestChoice::Samples => !test.is_graded(),
            TestChoice::One(number) => test.number == number,
        };
        let chosen = tests.tests.iter().filter(is_chosen).sorted_by_key(|test| test.is_graded());
        Self {
            order: chosen.map(|test| test.number).collect(),
            tool_failure: None,
            problem,
            grading,
            choice,
            tests,
            done: 0,
            stopped_groups: GroupSet::NONE,
            tally: Tally::default(),
            excerpts_kept: 0,
        }
    }

    /// Returns the tests still to run, in order. When there are none, the judgement is ready.
    pub fn tests_to_run(&self) -> impl Iterator<Item = &Test> {
        let chosen = self.order[self.done..].iter().filter_map(|&number| self.tests.get(number));
        let is_stopped = |test: &Test| match test.group {
            Some(group) => self.stopped_groups.has(group.into()),
            None => self.stopped_groups == GroupSet::ALL,
        };
        let stops = self.choice == TestChoice::Graded;
        chosen.filter(move |test| self.tool_failure.is_none() && !(stops && is_stopped(test)))
    }

    /// Whether the runner, and not the server, says if the output on `test` is right.
    pub fn is_checked_by_runner(&self, test: &Test) -> bool {
        test.files.is_some() || self.problem.settings.judging.has_tools()
    }

    pub fn output_limit_bytes(&self) -> u64 {
        if !self.problem.is_checked_by_runners() {
            return MAX_OUTPUT_BYTES_PER_RUN as u64;
        }
        self.tests.files().map(|files| 2 * files.answer.size_bytes).fold(MAX_CHECKED_OUTPUT_BYTES, u64::max)
    }

    /// How much of each output the judgement may keep.
    pub fn kept_output_bytes(&self) -> usize {
        if matches!(self.choice, TestChoice::One(_)) { MAX_OUTPUT_BYTES_PER_RUN } else { MAX_EXCERPT_BYTES }
    }

    /// A run is ignored unless it is of the next test to run. So a report may be repeated, and a runner may
    /// run ahead of a failure without changing the verdict.
    pub fn add(&mut self, run: TestRun) {
        if self.tests_to_run().next().is_none_or(|next| next.number != run.test) {
            return;
        }
        let tests = self.tests.clone();
        let Some(test) = tests.get(run.test) else { return };
        let is_first = self.done == 0;
        self.done += self.order[self.done..].iter().take_while(|&&number| number != run.test).count() + 1;

        let checker_message = run.check.as_ref().map_or("", |check| &check.checker_message);
        let excerpts = RunRecord {
            usage: run.usage,
            output: excerpt(&run.output, self.kept_output_bytes()),
            error_output: excerpt(&run.error_output, MAX_EXCERPT_BYTES),
            checker_message: excerpt(checker_message.as_bytes(), MAX_EXCERPT_BYTES),
            transcript: excerpt(run.transcript.as_bytes(), MAX_EXCERPT_BYTES),
        };
        let has_passed = self.grade(test, run);
        let shows_tools = is_first && self.problem.settings.judging.has_tools();
        let is_worth_reading = !has_passed || shows_tools || self.choice != TestChoice::Graded;
        if is_worth_reading && self.excerpts_kept < MAX_TESTS_WITH_EXCERPTS {
            self.excerpts_kept += 1;
            self.tally.record_run(excerpts);
        } else {
            self.tally.record_run(RunRecord { usage: excerpts.usage, ..RunRecord::default() });
        }
    }

    /// Returns whether the test is passed.
    fn grade(&mut self, test: &Test, run: TestRun) -> bool {
        let comparison = match self.compare(test, run) {
            Ok(comparison) => comparison,
            Err(failure) => {
                self.tally.add_failure_without_comparing(test, failure);
                self.stop_after(test);
                return false;
            }
        };
        match comparison.map(|score| share_of_test(&self.problem, test, score)) {
            Ok(Ok(1.0)) => {
                self.tally.add(test, Ok(()));
                return true;
            }
            Ok(Ok(share)) => self.tally.add_partly_right(test, share),
            Ok(Err(cause)) => self.tool_failure = Some(failure_on(test.number, &cause)),
            Err(failure) => {
                self.tally.add(test, Err(failure));
                // Stop only under full feedback, because stopping shows in the verdict and in how long the verdict takes.
                if self.feedback() == Feedback::Full || !test.is_graded() {
                    self.stop_after(test);
                }
            }
        }
        false
    }

    /// The outer failure is one that shows without the expected answer.
    fn compare(&mut self, test: &Test, run: TestRun) -> Result<Result<TestScore, Failure>, Failure> {
        let settings = &self.problem.settings;
        check_ending(&run, settings.limits, self.output_limit_bytes())?;
        if self.is_checked_by_runner(test) {
            let Some(check) = run.check else {
                self.tool_failure = Some(failure_on(test.number, NOT_CHECKED));
                return Ok(Ok(TestScore::FULL));
            };
            return Ok(check.outcome.map_err(Failure::from));
        }
        let answer = parse_under(settings, self.grading.encoding, &test.parsed, &Content::Output(run.output))
            .map_err(|message| Failure::new(Verdict::WrongAnswer, message))?;
        Ok(compare(&test.parsed, &test.expected, answer).map(|()| TestScore::FULL))
    }

    fn stop_after(&mut self, failed: &Test) {
        let stopped = match self.tests.group_of(failed).map(|group| group.rule.aggregation) {
            _ if !self.grading.scoring.gives_partial_credit() => GroupSet::ALL,
            None => GroupSet::ALL,
            Some(Aggregation::Least) => GroupSet::of(failed),
            Some(Aggregation::Sum) => GroupSet::NONE,
        };
        self.stopped_groups = self.stopped_groups.union(stopped);
    }

    fn feedback(&self) -> Feedback {
        match self.choice {
            TestChoice::Graded => self.problem.settings.feedback,
            TestChoice::Samples | TestChoice::One(_) => Feedback::Full,
        }
    }

    pub fn judgement(&self, time: Moment) -> Judgement {
        if let Some(failure) = &self.tool_failure {
            return Judgement::not_run(Verdict::JudgeError, failure, self.tests.revision, time);
        }
        let mut tally = self.tally.clone();
        for never_run in self.order[self.done..].iter().filter_map(|&number| self.tests.get(number)) {
            tally.fail_group_of(never_run);
        }
        tally.into_judgement(&self.problem, self.feedback(), time)
    }
}

fn check_ending(run: &TestRun, limits: RunLimits, output_limit_bytes: u64) -> Result<(), Failure> {
    let RunLimits { time_ms, memory_mb } = limits;
    Err(match run.ending {
        RunEnding::SUCCESS => return Ok(()),
        RunEnding::Exited { status } => Failure::new(Verdict::RuntimeError, format!("exit status {status}")),
        RunEnding::Signalled { signal } => Failure::new(Verdict::RuntimeError, describe_signal(signal)),
        RunEnding::CpuTime => Failure::new(Verdict::TimeLimit, format!("more than {time_ms} ms of CPU time")),
        RunEnding::WallTime => {
            let used_ms = run.usage.cpu_time_ms;
            let message = format!("it did not end, and used only {used_ms} ms of CPU time; is it waiting?");
            Failure::new(Verdict::TimeLimit, message)
        }
        RunEnding::Memory => {
            Failure::new(Verdict::MemoryLimit, format!("more than {memory_mb} MB of memory"))
        }
        RunEnding::Output => {
            let message =
                format!("it wrote more than {} MB to its output or a file", output_limit_bytes >> 20);
            Failure::new(Verdict::OutputLimit, message)
        }
        RunEnding::ScratchFull => Failure::new(Verdict::OutputLimit, "it filled its scratch folder"),
    })
}

/// The numbers are Linux's, whatever system the server is on.
fn describe_signal(signal: i32) -> String {
    match signal {
        4 => "illegal instruction (SIGILL)".to_owned(),
        6 => "aborted (SIGABRT)".to_owned(),
        8 => "arithmetic error, such as a division by zero (SIGFPE)".to_owned(),
        11 => "segmentation fault (SIGSEGV)".to_owned(),
        _ => format!("ended by signal {signal}"),
    }
}

fn excerpt(bytes: &[u8], max_bytes: usize) -> String {
    let mut text = String::from_utf8_lossy(&bytes[..bytes.len().min(max_bytes)]).into_owned();
    text.truncate(text.ceil_char_boundary(max_bytes));
    text
}
