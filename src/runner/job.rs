//! Does one job: builds its program, and runs it on the tests that the server asks for.

use std::time::{Duration, Instant};

use super::toolchain::{Build, BuiltProgram, Toolchains};
use crate::{
    client::{self, Client},
    contest::{RunEnding, RunLimits, TestNumber, TestRun},
    limits::{MAX_OUTPUT_BYTES_PER_RUN, MAX_REQUEST_BYTES},
    wire::v1::{self, report_job_request::Report},
};

/// Only the server can tell that an answer is wrong, so this interval bounds how long a runner keeps going after one.
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);
/// A report of this size still fits in a request after one more run, however much that run prints.
const BYTES_BETWEEN_REPORTS: usize = (MAX_REQUEST_BYTES - MAX_OUTPUT_BYTES_PER_RUN) / 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum JobEnd {
    Done,
    /// The sandbox or the toolchain failed, and the server has been told.
    Fault,
}

pub(super) async fn do_job(
    job: v1::Job,
    toolchains: &Toolchains,
    client: &Client,
) -> Result<JobEnd, client::Error> {
    let send = async |report| {
        let request = v1::ReportJobRequest { lease: job.lease, report: Some(report) };
        client.call(request).await.map(|reply| reply.tests)
    };
    let send_fault = async |error: anyhow::Error| {
        tracing::error!("cannot run a program: {error:#}");
        send(Report::Fault(format!("{error:#}"))).await.map(|_| JobEnd::Fault)
    };

    let v1::Program { language, source } = job.program.unwrap_or_default();
    let mut program = match toolchains.build(&language, &source).await {
        Ok(Build::Built(program)) => program,
        Ok(Build::Refused(message)) => {
            return send(Report::CompileError(message)).await.map(|_| JobEnd::Done);
        }
        Err(error) => return send_fault(error).await,
    };
    let limits = RunLimits { time_ms: job.time_limit_ms, memory_mb: job.memory_limit_mb };
    let mut tests = job.tests;
    loop {
        tests = match run_some(&mut program, tests, limits).await {
            Ok(runs) => send(Report::Runs(v1::TestRuns { runs })).await?,
            Err(error) => return send_fault(error).await,
        };
        if tests.is_empty() {
            return Ok(JobEnd::Done);
        }
    }
}

/// Runs the first of `tests`, and as many more as are worth running before a report.
async fn run_some(
    program: &mut BuiltProgram<'_>,
    tests: Vec<v1::JobTest>,
    limits: RunLimits,
) -> anyhow::Result<Vec<v1::TestRun>> {
    let started = Instant::now();
    let mut bytes = 0;
    let mut runs = Vec::new();
    for test in tests {
        let finished = program.run(&test.input, limits).await?;
        let has_failed = finished.ending != RunEnding::SUCCESS;
        bytes += finished.output.len() + finished.error_output.len();
        let run = TestRun {
            test: TestNumber(test.number),
            ending: finished.ending,
            usage: finished.usage,
            output: finished.output,
            error_output: finished.error_output,
        };
        runs.push(run.into());
        if has_failed || bytes > BYTES_BETWEEN_REPORTS || started.elapsed() > TIME_BETWEEN_REPORTS {
            break;
        }
    }
    Ok(runs)
}
