//! Programs, the jobs that runners claim, and their reports.

use std::collections::BTreeMap;

use super::{
    OnWire,
    judging::write_judging,
    v1::{self, output_check::Outcome, report_job_request::Report},
};
use crate::{
    contest::{
        Invalid, LanguageId, Mismatch, OutputCheck, Passage, Program, RunEnding, TestNumber, TestRun,
        TestScore, TextDifference, TrialView, Usage, convert_each, required,
    },
    format::ChosenEncoding,
    judge::{JobOrder, JobReport, QueueState, RunnerInfo, RunnerState, TestContent, TestInput},
    limits::MAX_NAME_CHARS,
};

impl TryFrom<v1::Program> for Program {
    type Error = Invalid;

    fn try_from(program: v1::Program) -> Result<Self, Invalid> {
        Self::new(&program.language, program.source)
    }
}

impl From<Program> for v1::Program {
    fn from(Program { language, source }: Program) -> Self {
        Self { language: language.to_string(), source }
    }
}

impl From<Usage> for v1::Usage {
    fn from(usage: Usage) -> Self {
        Self { time_ms: usage.cpu_time_ms, memory_bytes: usage.memory_bytes }
    }
}

impl From<TrialView> for v1::TryProgramResponse {
    fn from(TrialView { verdict, message, results, usage, source_encoding }: TrialView) -> Self {
        let results = results.into_iter().map(Into::into).collect();
        let source_encoding = source_encoding.and_then(write_source_encoding);
        Self { verdict: verdict.number(), message, results, usage: usage.map(Into::into), source_encoding }
    }
}

pub(super) fn write_source_encoding(chosen: ChosenEncoding) -> Option<v1::SourceEncoding> {
    let guessed = match chosen {
        ChosenEncoding::Unicode(_) => return None,
        ChosenEncoding::Stated(_) => false,
        ChosenEncoding::Guessed(_) => true,
    };
    Some(v1::SourceEncoding { name: chosen.encoding().name().to_owned(), guessed })
}

pub(crate) fn read_runner(runner: Option<v1::Runner>) -> Result<RunnerInfo, Invalid> {
    let runner = required("runner", runner)?;
    let under_runner = |error: Invalid| error.under("runner");
    let mut info =
        RunnerInfo::new(&runner.name, &runner.languages, runner.job_slots).map_err(under_runner)?;
    info.checks_outputs = runner.checks_outputs;
    for v1::Language { id, extensions } in runner.extensions {
        info.add_extensions(&id, extensions).map_err(under_runner)?;
    }
    Ok(info)
}

pub(crate) fn write_languages(extensions: BTreeMap<LanguageId, Vec<String>>) -> Vec<v1::Language> {
    extensions.into_iter().map(|(id, extensions)| v1::Language { id: id.to_string(), extensions }).collect()
}

impl From<JobOrder> for v1::Job {
    fn from(order: JobOrder) -> Self {
        let settings = &order.problem.settings;
        Self {
            lease: order.lease.0,
            program: Some(order.program.into()),
            time_limit_ms: settings.limits.time_ms,
            memory_limit_mb: settings.limits.memory_mb,
            contest_id: order.contest.to_string(),
            judging: write_judging(&settings.judging),
            output_limit_bytes: order.output_limit_bytes,
            reported_output_bytes: order.reported_output_bytes as u32,
            encoding: order.encoding.map(|encoding| encoding.name().to_owned()).unwrap_or_default(),
            tests: order.tests.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<TestInput> for v1::JobTest {
    fn from(test: TestInput) -> Self {
        let bare = Self { number: test.number.0, ..Self::default() };
        match test.content {
            TestContent::Input(input) => Self { input: input.into(), ..bare },
            TestContent::InputAndAnswer(input, answer) => {
                Self { input: input.into(), answer: Some(answer.into()), ..bare }
            }
            TestContent::Files(files) => Self { files: Some((&*files).into()), ..bare },
        }
    }
}

pub(crate) fn read_job_report(report: Option<Report>) -> Result<JobReport, Invalid> {
    Ok(match required("report", report)? {
        Report::Runs(runs) => JobReport::Runs(convert_each("runs.runs", runs.runs, TestRun::try_from)?),
        Report::CompileError(message) => JobReport::CompileError(message),
        Report::Fault(fault) => JobReport::Fault(fault),
        Report::ToolFailure(message) => JobReport::ToolFailure(message),
    })
}

impl TryFrom<v1::TestRun> for TestRun {
    type Error = Invalid;

    fn try_from(run: v1::TestRun) -> Result<Self, Invalid> {
        let ending = match run.ending() {
            v1::RunEnding::Unspecified => return Err(Invalid::missing("ending")),
            v1::RunEnding::Exited => RunEnding::Exited { status: run.code },
            v1::RunEnding::Signalled => RunEnding::Signalled { signal: run.code },
            v1::RunEnding::CpuTime => RunEnding::CpuTime,
            v1::RunEnding::WallTime => RunEnding::WallTime,
            v1::RunEnding::Memory => RunEnding::Memory,
            v1::RunEnding::Output => RunEnding::Output,
            v1::RunEnding::ScratchFull => RunEnding::ScratchFull,
        };
        let v1::Usage { time_ms, memory_bytes } = run.usage.unwrap_or_default();
        let usage = Usage { cpu_time_ms: time_ms, memory_bytes };
        Ok(Self {
            test: TestNumber(run.test),
            ending,
            usage,
            output: run.output,
            error_output: run.error_output,
            check: run.check.map(OutputCheck::try_from).transpose().map_err(|error| error.under("check"))?,
            transcript: run.transcript,
        })
    }
}

impl From<TestRun> for v1::TestRun {
    fn from(TestRun { test, ending, usage, output, error_output, check, transcript }: TestRun) -> Self {
        let (ending, code) = match ending {
            RunEnding::Exited { status } => (v1::RunEnding::Exited, status),
            RunEnding::Signalled { signal } => (v1::RunEnding::Signalled, signal),
            RunEnding::CpuTime => (v1::RunEnding::CpuTime, 0),
            RunEnding::WallTime => (v1::RunEnding::WallTime, 0),
            RunEnding::Memory => (v1::RunEnding::Memory, 0),
            RunEnding::Output => (v1::RunEnding::Output, 0),
            RunEnding::ScratchFull => (v1::RunEnding::ScratchFull, 0),
        };
        Self {
            test: test.0,
            ending: ending.into(),
            code,
            usage: Some(usage.into()),
            output,
            error_output,
            check: check.map(Into::into),
            transcript,
        }
    }
}

impl TryFrom<v1::OutputCheck> for OutputCheck {
    type Error = Invalid;

    fn try_from(check: v1::OutputCheck) -> Result<Self, Invalid> {
        let short = |text: String| text.chars().take(MAX_NAME_CHARS).collect();
        let passage = |v1::Passage { line, before, after }| Passage {
            line,
            before: short(before),
            after: short(after),
        };
        let difference = (check.output_passage.zip(check.expected_passage)).map(|(output, expected)| {
            Box::new(TextDifference { output: passage(output), expected: passage(expected) })
        });
        let outcome = match required("outcome", check.outcome)? {
            Outcome::Mismatch(message) => Err(Mismatch { message: short(message), difference }),
            Outcome::Share(share) => Ok(TestScore::Share(share)),
            Outcome::Points(points) => Ok(TestScore::Points(points)),
        };
        Ok(Self { outcome, checker_message: check.checker_message })
    }
}

impl From<OutputCheck> for v1::OutputCheck {
    fn from(OutputCheck { outcome, checker_message }: OutputCheck) -> Self {
        let (outcome, difference) = match outcome {
            Ok(TestScore::Share(share)) => (Outcome::Share(share), None),
            Ok(TestScore::Points(points)) => (Outcome::Points(points), None),
            Err(Mismatch { message, difference }) => (Outcome::Mismatch(message), difference),
        };
        let (output_passage, expected_passage) =
            difference.map(|both| (both.output.into(), both.expected.into())).unzip();
        Self { outcome: Some(outcome), checker_message, output_passage, expected_passage }
    }
}

impl From<QueueState> for v1::GetQueueResponse {
    fn from(queue: QueueState) -> Self {
        Self {
            waiting_count: queue.waiting_count,
            running_count: queue.running_count,
            rejudge_count: queue.rejudge_count,
            judge_error_count: queue.judge_error_count,
            languages_without_runner: queue
                .languages_without_runner
                .iter()
                .map(ToString::to_string)
                .collect(),
            rejudges: queue.rejudges.into_iter().map(Into::into).collect(),
            runners: queue.runners.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<RunnerState> for v1::RunnerState {
    fn from(state: RunnerState) -> Self {
        let RunnerInfo { name, languages, job_slots, checks_outputs, extensions } = &state.info;
        let languages = languages.iter().map(ToString::to_string).collect();
        Self {
            runner: Some(v1::Runner {
                name: name.to_string(),
                languages,
                job_slots: *job_slots,
                checks_outputs: *checks_outputs,
                extensions: write_languages(extensions.clone()),
            }),
            connected: state.is_connected(),
            silent_seconds: state.silence.as_secs() as u32,
            running_count: state.running_count,
            finished_count: state.finished_count,
            fault_count: state.fault_count,
            last_fault: state.last_fault,
        }
    }
}
