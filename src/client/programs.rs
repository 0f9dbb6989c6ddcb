//! Waits for a program's verdict, and tries a program on the samples.

use super::{Client, Error, Graded, Usage, Verdict};
use crate::wire::v1;

/// How a program did on a problem's samples.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The verdict on all the samples together.
    pub verdict: Verdict,
    /// The reason for the verdict, or the compiler's message.
    pub message: String,
    /// A run for each sample, in order. Empty if the program did not build.
    pub runs: Vec<SampleRun>,
}

/// How a program did on one sample.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SampleRun {
    /// The sample's number among the tests.
    pub test: u32,
    /// The verdict on this sample.
    pub verdict: Verdict,
    /// The time and memory that the run used.
    pub usage: Usage,
    /// The start of the program's standard output.
    pub output: String,
    /// The start of the program's standard error.
    pub error_output: String,
}

impl Client {
    /// Waits until a submission is no longer pending, however long that takes.
    pub async fn wait_for_verdict(&self, contest: &str, submission_id: i64) -> Result<Graded, Error> {
        self.submission_once_judged(contest, submission_id).await.map(Graded::from_wire)
    }

    pub(crate) async fn submission_once_judged(
        &self,
        contest: &str,
        submission_id: i64,
    ) -> Result<v1::Submission, Error> {
        // A program stays queued through a restart of the server, so the wait outlasts one too.
        let patient = self.with_full_patience();
        let request = v1::WaitForVerdictRequest { contest_id: contest.to_owned(), submission_id };
        loop {
            let submission = patient.call(request.clone()).await?.submission.unwrap_or_default();
            if submission.verdict() != v1::Verdict::Pending {
                return Ok(submission);
            }
        }
    }

    /// Runs a program on a problem's samples. This is not a submission, and costs no try.
    pub async fn try_program(
        &self,
        contest: &str,
        problem: &str,
        language: &str,
        source: &[u8],
    ) -> Result<Trial, Error> {
        let program = Some(v1::Program { language: language.to_owned(), source: source.to_owned() });
        let request = v1::TryProgramRequest {
            contest_id: contest.to_owned(),
            problem_id: problem.to_owned(),
            program,
            ..Default::default()
        };
        let reply = self.call(request).await?;
        let to_run = |result: v1::TestResult| SampleRun {
            test: result.test,
            verdict: Verdict::from_wire(result.verdict),
            usage: Usage::from_wire(result.usage.unwrap_or_default()),
            output: result.output,
            error_output: result.error_output,
        };
        let runs = reply.results.into_iter().map(to_run).collect();
        Ok(Trial { verdict: Verdict::from_wire(reply.verdict), message: reply.message, runs })
    }
}
