//! Does one job: builds its program, and runs it on the tests that the server asks for.

use std::time::{Duration, Instant};

use anyhow::Result;
use encoding_rs::Encoding;

use super::{
    test_bench::{TestBench, TestData},
    tool_protocols::{Role, ToolFailure},
    toolchain::{Build, Sources},
    tools::{BuiltTool, Workshop},
};
use crate::{
    client::{self, Client},
    contest::{Judging, JuryTool, RunEnding, RunLimits, TestFiles, TestNumber},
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
    workshop: &Workshop,
    client: &Client,
) -> Result<JobEnd, client::Error> {
    let task = Task { job, workshop, client };
    let Err(error) = task.run().await else { return Ok(JobEnd::Done) };
    if error.is::<ToolFailure>() {
        return task.send(Report::ToolFailure(format!("{error:#}"))).await.map(|_| JobEnd::Done);
    }
    match error.downcast::<client::Error>() {
        Ok(refusal) => Err(refusal),
        Err(error) => {
            tracing::error!("cannot run a program: {error:#}");
            task.send(Report::Fault(format!("{error:#}"))).await.map(|_| JobEnd::Fault)
        }
    }
}

struct Task<'a> {
    job: v1::Job,
    workshop: &'a Workshop,
    client: &'a Client,
}

impl Task<'_> {
    /// Returns the tests to run next.
    async fn send(&self, report: Report) -> Result<Vec<v1::JobTest>, client::Error> {
        let request = v1::ReportJobRequest { lease: self.job.lease, report: Some(report) };
        Ok(self.client.call(request).await?.tests)
    }

    async fn run(&self) -> Result<()> {
        let job = &self.job;
        let judging = Judging::try_from(job.judging.clone().unwrap_or_default())?;
        // A server of release 0.2.0 states no limit.
        let output_limit_bytes = job.output_limit_bytes.max(MAX_OUTPUT_BYTES_PER_RUN as u64);
        let v1::Program { language, source } = job.program.clone().unwrap_or_default();
        let output_file_bytes = if judging.output_file.is_some() { output_limit_bytes } else { 0 };
        let sources = Sources { output_file_bytes, ..Sources::only(&source) };
        let program = match self.workshop.toolchains.build(&language, sources).await? {
            Build::Built(program) => *program,
            Build::Refused(message) => {
                return Ok(self.send(Report::CompileError(message)).await.map(drop)?);
            }
        };
        let mut bench = TestBench {
            program,
            checker: self.take_tool(judging.checker.as_ref(), Role::Checker).await?,
            interactor: self.take_tool(judging.interactor.as_ref(), Role::Interactor).await?,
            judging,
            limits: RunLimits { time_ms: job.time_limit_ms, memory_mb: job.memory_limit_mb },
            output_limit_bytes,
            encoding: Encoding::for_label(job.encoding.as_bytes()),
        };
        let outcome = self.run_all(&mut bench).await;
        if outcome.as_ref().err().is_none_or(anyhow::Error::is::<ToolFailure>) {
            bench.checker.into_iter().chain(bench.interactor).for_each(|tool| self.workshop.give_back(tool));
        }
        outcome
    }

    async fn take_tool(&self, tool: Option<&JuryTool>, role: Role) -> Result<Option<BuiltTool>> {
        let Some(tool) = tool else { return Ok(None) };
        self.workshop.take_tool(tool, role, &self.job.contest_id, self.client).await.map(Some)
    }

    async fn run_all(&self, bench: &mut TestBench) -> Result<()> {
        let mut tests = self.job.tests.clone();
        while !tests.is_empty() {
            let runs = self.run_some(bench, tests).await?;
            tests = self.send(Report::Runs(v1::TestRuns { runs })).await?;
        }
        Ok(())
    }

    /// Runs the first of `tests`, and as many more as are worth running before a report.
    async fn run_some(&self, bench: &mut TestBench, tests: Vec<v1::JobTest>) -> Result<Vec<v1::TestRun>> {
        let started = Instant::now();
        let mut bytes = 0;
        let mut runs = Vec::new();
        for test in tests {
            let test = self.load(test).await?;
            let mut run = match bench.run(&test).await {
                Ok(run) => run,
                // The server may not want this test, once it has seen the runs before it.
                Err(error) if error.is::<ToolFailure>() && !runs.is_empty() => break,
                Err(error) if error.is::<ToolFailure>() => {
                    return Err(error.context(format!("test {}", test.number)));
                }
                Err(error) => return Err(error),
            };
            let reported_bytes = if test.answer.is_some() {
                self.job.reported_output_bytes as usize
            } else {
                MAX_OUTPUT_BYTES_PER_RUN
            };
            run.output.truncate(reported_bytes);
            let is_wrong = run.check.as_ref().is_some_and(|check| check.outcome.is_err());
            let has_failed = is_wrong || run.ending != RunEnding::SUCCESS;
            let run = v1::TestRun::from(run);
            bytes += prost::Message::encoded_len(&run);
            runs.push(run);
            if has_failed || bytes > BYTES_BETWEEN_REPORTS || started.elapsed() > TIME_BETWEEN_REPORTS {
                break;
            }
        }
        Ok(runs)
    }

    async fn load(&self, test: v1::JobTest) -> Result<TestData> {
        let number = TestNumber(test.number);
        let Some(files) = test.files else {
            return Ok(TestData { number, input: test.input, answer: test.answer });
        };
        let TestFiles { input, answer } = files.try_into()?;
        let download = |file| self.workshop.chunks.download(file, &self.job.contest_id, self.client);
        Ok(TestData { number, input: download(&input).await?, answer: Some(download(&answer).await?) })
    }
}
