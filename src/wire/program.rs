//! Programs, the jobs that runners claim, and their reports.

use super::{
    OnWire,
    v1::{self, report_job_request::Report},
};
use crate::{
    contest::{Invalid, Program, RunEnding, TestNumber, TestRun, TrialView, Usage, convert_each, required},
    format::ChosenEncoding,
    judge::{JobOrder, JobReport, QueueState, RunnerInfo, RunnerState, TestInput},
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
    RunnerInfo::new(&runner.name, &runner.languages, runner.job_slots).map_err(|error| error.under("runner"))
}

impl From<JobOrder> for v1::Job {
    fn from(JobOrder { lease, program, limits, tests }: JobOrder) -> Self {
        Self {
            lease: lease.0,
            program: Some(program.into()),
            time_limit_ms: limits.time_ms,
            memory_limit_mb: limits.memory_mb,
            tests: tests.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<TestInput> for v1::JobTest {
    fn from(test: TestInput) -> Self {
        Self { number: test.number.0, input: test.input.into_bytes() }
    }
}

pub(crate) fn read_job_report(report: Option<Report>) -> Result<JobReport, Invalid> {
    Ok(match required("report", report)? {
        Report::Runs(runs) => JobReport::Runs(convert_each("runs.runs", runs.runs, TestRun::try_from)?),
        Report::CompileError(message) => JobReport::CompileError(message),
        Report::Fault(fault) => JobReport::Fault(fault),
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
        })
    }
}

impl From<TestRun> for v1::TestRun {
    fn from(TestRun { test, ending, usage, output, error_output }: TestRun) -> Self {
        let (ending, code) = match ending {
            RunEnding::Exited { status } => (v1::RunEnding::Exited, status),
            RunEnding::Signalled { signal } => (v1::RunEnding::Signalled, signal),
            RunEnding::CpuTime => (v1::RunEnding::CpuTime, 0),
            RunEnding::WallTime => (v1::RunEnding::WallTime, 0),
            RunEnding::Memory => (v1::RunEnding::Memory, 0),
            RunEnding::Output => (v1::RunEnding::Output, 0),
            RunEnding::ScratchFull => (v1::RunEnding::ScratchFull, 0),
        };
        Self { test: test.0, ending: ending.into(), code, usage: Some(usage.into()), output, error_output }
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
        let RunnerInfo { name, languages, job_slots } = &state.info;
        let languages = languages.iter().map(ToString::to_string).collect();
        Self {
            runner: Some(v1::Runner { name: name.to_string(), languages, job_slots: *job_slots }),
            connected: state.is_connected(),
            silent_seconds: state.silence.as_secs() as u32,
            running_count: state.running_count,
            finished_count: state.finished_count,
            fault_count: state.fault_count,
            last_fault: state.last_fault,
        }
    }
}
