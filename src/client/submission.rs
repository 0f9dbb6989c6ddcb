//! Builds a submission, sends it, and returns its verdict.

use std::time::{Duration, SystemTime};

use super::{Client, Error, Verdict};
use crate::{
    sudoku::Board,
    wire::v1::{self, answer::Content},
};

/// Answers or a program for one problem, under a request id that makes them safe to send again.
// This is not `Clone`, because a copy would have the same request id. If the copy were then given other
// answers, the server would refuse it.
#[derive(Debug)]
#[must_use]
pub struct Submission(v1::SubmitRequest);

impl Submission {
    /// Creates a submission with no answers yet, and a random request id.
    pub fn new(contest: impl Into<String>, problem: impl Into<String>) -> Self {
        Self(v1::SubmitRequest {
            contest_id: contest.into(),
            problem_id: problem.into(),
            request_id: fresh_request_id(),
            ..Default::default()
        })
    }

    fn answer(mut self, test: u32, content: Content, run: Option<v1::RunReport>) -> Self {
        self.0.answers.push(v1::Answer { test, content: Some(content), run, ..Default::default() });
        self
    }

    /// Answers a test with a word, a sum, or boards in any layout.
    pub fn text(self, test: u32, text: impl Into<String>) -> Self {
        self.answer(test, Content::Text(text.into()), None)
    }

    /// Answers a test with a board.
    pub fn board(self, test: u32, board: &Board) -> Self {
        self.answer(test, Content::Board(board.into()), None)
    }

    /// Answers a test with a program's run.
    pub fn run(self, test: u32, run: Run) -> Self {
        self.answer(test, Content::Output(run.output), Some(run.report))
    }

    /// Hands in a program instead of answers. Its verdict is pending at first: see [`Client::wait_for_verdict`].
    pub fn program(mut self, language: impl Into<String>, source: impl Into<Vec<u8>>) -> Self {
        self.0.program = Some(v1::Program { language: language.into(), source: source.into() });
        self
    }

    /// Says which revision of the tests this answers. If the tests have changed since, the submission is
    /// refused at no cost, instead of being graded wrong.
    pub fn revision(mut self, revision: u32) -> Self {
        self.0.revision = revision;
        self
    }

    /// Reports that the program did not build. For runners.
    pub fn compile_error(mut self, message: impl Into<String>) -> Self {
        self.0.compile_error = Some(message.into());
        self
    }

    /// Submits on behalf of this contestant. For runners and admins.
    pub fn participant(mut self, id: impl Into<String>) -> Self {
        self.0.participant_id = id.into();
        self
    }

    /// Sets the time at which the submission counts. For runners and admins.
    pub fn time(mut self, time: SystemTime) -> Self {
        self.0.submit_time = Some(time.into());
        self
    }

    /// Sets the request id, so that a program can repeat the submission after the program itself has
    /// restarted. An empty id leaves the random one in place.
    pub fn request_id(mut self, id: impl Into<String>) -> Self {
        let id = id.into();
        if !id.is_empty() {
            self.0.request_id = id;
        }
        self
    }
}

/// Returns a random request id, which needs to be unique only among one caller's ids.
pub(crate) fn fresh_request_id() -> String {
    format!("{:016x}{:016x}", getrandom::u64().unwrap_or_default(), fastrand::u64(..))
}

/// How a program ran on one test.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Run {
    output: Vec<u8>,
    report: v1::RunReport,
}

impl Run {
    /// Creates a run that printed `output`, took `time` and exited with 0.
    pub fn new(output: impl Into<Vec<u8>>, time: Duration) -> Self {
        let time_ms = u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        Self { output: output.into(), report: v1::RunReport { time_ms, ..Default::default() } }
    }

    /// Sets the run's peak memory.
    pub fn memory_bytes(mut self, bytes: u64) -> Self {
        self.report.memory_bytes = bytes;
        self
    }

    /// Sets the run's exit status. If a signal ended the program, give any number but 0.
    pub fn exit_status(mut self, status: i32) -> Self {
        self.report.exit_status = status;
        self
    }
}

/// The verdict on a [`Submission`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graded {
    /// The submission's id.
    pub id: i64,
    /// The verdict.
    pub verdict: Verdict,
    /// The reason for the verdict, as far as the problem's feedback setting reveals it.
    pub message: String,
    /// Whether the submission is practice, which is not ranked because of its time.
    pub practice: bool,
    /// Under IOI scoring, the points that this submission earns by itself.
    pub points: Option<u32>,
    /// The most time and memory that a program used on any test, as far as the feedback setting reveals them.
    pub usage: Option<Usage>,
}

impl Graded {
    pub(super) fn from_wire(submission: v1::Submission) -> Self {
        let v1::Submission { id, verdict, message, practice, points, usage, .. } = submission;
        Self {
            id,
            verdict: Verdict::from_wire(verdict),
            message,
            practice,
            points,
            usage: usage.map(Usage::from_wire),
        }
    }
}

/// The time and memory that a program used in the judge's sandbox.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The CPU time.
    pub time: Duration,
    /// The peak memory.
    pub memory_bytes: u64,
}

impl Usage {
    pub(super) fn from_wire(usage: v1::Usage) -> Self {
        Self { time: Duration::from_millis(usage.time_ms.into()), memory_bytes: usage.memory_bytes }
    }
}

impl Client {
    /// Submits, and retries under the same request id while the outcome is unknown. The same `submission` may be sent
    /// again at any time, and is never counted twice.
    pub async fn submit(&self, submission: &Submission) -> Result<Graded, Error> {
        let reply = self.call(submission.0.clone()).await?;
        Ok(Graded::from_wire(reply.submission.unwrap_or_default()))
    }
}
