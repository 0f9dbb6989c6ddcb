//! Grades a program's runs as they come in, and says which tests are still worth running.

use std::sync::Arc;

use super::{
    PersonalInputs,
    compare::{Failure, compare},
    parse::parse_under,
    tally::Tally,
};
use crate::{
    contest::{
        Content, Feedback, GradingSettings, GroupSet, Judgement, Moment, ParticipantId, Problem, RunEnding,
        RunLimits, RunRecord, Test, TestNumber, TestRun, TestSet, Verdict,
    },
    limits::{MAX_EXCERPT_BYTES, MAX_OUTPUT_BYTES_PER_RUN, MAX_TESTS_WITH_EXCERPTS},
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
    /// How many of `tests` have been run or passed over.
    done: usize,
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
        Self {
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
        self.tests.tests[self.done..].iter().filter(|test| match self.choice {
            TestChoice::Samples => !test.is_graded(),
            TestChoice::One(number) => test.number == number,
            TestChoice::Graded => test.group.is_some_and(|group| !self.stopped_groups.has(group.into())),
        })
    }

    /// A run is ignored unless it is of the next test to run. So a report may be repeated, and a runner may
    /// run ahead of a failure without changing the verdict.
    pub fn add(&mut self, run: TestRun) {
        if self.tests_to_run().next().is_none_or(|next| next.number != run.test) {
            return;
        }
        let tests = self.tests.clone();
        let Some(test) = tests.get(run.test) else { return };
        self.done = run.test.0 as usize;

        let is_kept_whole = matches!(self.choice, TestChoice::One(_));
        let excerpts = RunRecord {
            usage: run.usage,
            output: excerpt(
                &run.output,
                if is_kept_whole { MAX_OUTPUT_BYTES_PER_RUN } else { MAX_EXCERPT_BYTES },
            ),
            error_output: excerpt(&run.error_output, MAX_EXCERPT_BYTES),
        };
        let has_passed = self.grade(test, run);
        let is_worth_reading = !has_passed || self.choice != TestChoice::Graded;
        if is_worth_reading && self.excerpts_kept < MAX_TESTS_WITH_EXCERPTS {
            self.excerpts_kept += 1;
            self.tally.record_run(excerpts);
        } else {
            self.tally.record_run(RunRecord { usage: excerpts.usage, ..RunRecord::default() });
        }
    }

    /// Returns whether the test is passed.
    fn grade(&mut self, test: &Test, run: TestRun) -> bool {
        let settings = &self.problem.settings;
        let answer = check_ending(&run, settings.limits).and_then(|()| {
            parse_under(settings, self.grading.encoding, &test.parsed, &Content::Output(run.output))
                .map_err(|message| Failure::new(Verdict::WrongAnswer, message))
        });
        let comparison = match answer {
            Ok(answer) => compare(&test.parsed, &test.expected, answer),
            Err(failure) => {
                self.tally.add_failure_without_comparing(test, failure);
                self.stop_after(test);
                return false;
            }
        };
        let has_passed = comparison.is_ok();
        self.tally.add(test, comparison);
        // Stop only under full feedback, because stopping shows in the verdict and in how long the verdict takes.
        if !has_passed && self.feedback() == Feedback::Full {
            self.stop_after(test);
        }
        has_passed
    }

    fn stop_after(&mut self, failed: &Test) {
        let stopped =
            if self.grading.scoring.gives_partial_credit() { GroupSet::of(failed) } else { GroupSet::ALL };
        self.stopped_groups = self.stopped_groups.union(stopped);
    }

    fn feedback(&self) -> Feedback {
        match self.choice {
            TestChoice::Graded => self.problem.settings.feedback,
            TestChoice::Samples | TestChoice::One(_) => Feedback::Full,
        }
    }

    pub fn judgement(&self, time: Moment) -> Judgement {
        let mut tally = self.tally.clone();
        for never_run in &self.tests.tests[self.done..] {
            tally.fail_group_of(never_run);
        }
        tally.into_judgement(&self.problem, self.feedback(), time)
    }
}

fn check_ending(run: &TestRun, limits: RunLimits) -> Result<(), Failure> {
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
                format!("it wrote more than {} MB to its output or a file", MAX_OUTPUT_BYTES_PER_RUN >> 20);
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
