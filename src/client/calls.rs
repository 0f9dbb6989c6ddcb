//! The public calls. They have types of their own, so that the protobuf messages can gain fields
//! without breaking a program that uses this crate.

use std::time::{Duration, SystemTime};

use super::{Client, Error, Verdict};
use crate::{
    sudoku::Board,
    wire::{
        given,
        v1::{self, answer::Content},
    },
};

/// A test that is to be answered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// From 1.
    pub number: u32,
    /// As the jury wrote it.
    pub input: String,
    /// The boards of the input: one, except in an Euler problem.
    pub boards: Vec<Board>,
    /// Of the problem's tests, for [`Submission::revision`].
    pub revision: u32,
}

/// Answers to one problem, under a request id that makes them safe to send again.
// Not `Clone`: a copy that was given other answers would be refused for its request id.
#[derive(Debug)]
#[must_use]
pub struct Submission(v1::SubmitRequest);

/// How a program ran on one test.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Run {
    output: Vec<u8>,
    report: v1::RunReport,
}

impl Run {
    /// A run that printed `output`, took `time` and exited with 0.
    pub fn new(output: impl Into<Vec<u8>>, time: Duration) -> Self {
        let time_ms = u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        Self { output: output.into(), report: v1::RunReport { time_ms, ..Default::default() } }
    }

    /// Sets its peak memory.
    pub fn memory_bytes(mut self, bytes: u64) -> Self {
        self.report.memory_bytes = bytes;
        self
    }

    /// Sets its exit status. Give any number but 0 for a signal.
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
    /// Its reason, as far as the problem's feedback gives it.
    pub message: String,
    /// Whether it is unranked because of its time.
    pub practice: bool,
    /// Under IOI scoring, what it earns by itself.
    pub points: Option<u32>,
}

/// A row of the public leaderboard.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Equal results share a rank.
    pub rank: u32,
    /// The contestant.
    pub participant_id: String,
    /// Their name.
    pub display_name: String,
    /// Problems solved.
    pub solved: u32,
    /// Under ICPC scoring.
    pub penalty_minutes: u64,
    /// Under IOI and PUZZLE scoring.
    pub points: u32,
}

/// Unique among one caller's ids, which is all that it needs to be.
pub(crate) fn fresh_request_id() -> String {
    format!("{:016x}{:016x}", getrandom::u64().unwrap_or_default(), fastrand::u64(..))
}

impl Submission {
    /// A submission with no answers yet, and a random request id.
    pub fn new(contest: impl Into<String>, problem: impl Into<String>) -> Self {
        Self(v1::SubmitRequest {
            contest_id: contest.into(),
            problem_id: problem.into(),
            request_id: fresh_request_id(),
            ..Default::default()
        })
    }

    fn answer(mut self, test: u32, content: Content, run: Option<v1::RunReport>) -> Self {
        self.0.answers.push(v1::Answer { test, content: Some(content), run });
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
    pub fn run(self, test: u32, Run { output, report }: Run) -> Self {
        self.answer(test, Content::Output(output), Some(report))
    }

    /// Has it refused at no cost, and not graded wrong, if the tests are no longer at this revision.
    pub fn revision(mut self, revision: u32) -> Self {
        self.0.revision = revision;
        self
    }

    /// Reports, as a runner, that the program did not build.
    pub fn compile_error(mut self, message: impl Into<String>) -> Self {
        self.0.compile_error = Some(message.into());
        self
    }

    /// Submits, as a runner or an admin, for this contestant.
    pub fn participant(mut self, id: impl Into<String>) -> Self {
        self.0.participant_id = id.into();
        self
    }

    /// Makes it count, as a runner or an admin, at this time.
    pub fn time(mut self, time: SystemTime) -> Self {
        self.0.submit_time = Some(time.into());
        self
    }

    /// Sets the request id, for a program that must be able to repeat it after a restart of its own.
    /// An empty one leaves the random one in place.
    pub fn request_id(mut self, id: impl Into<String>) -> Self {
        self.0.request_id = given(id.into()).unwrap_or(self.0.request_id);
        self
    }
}

impl Client {
    /// The graded tests of a problem that the caller may read.
    pub async fn tests(&self, contest: &str, problem: &str) -> Result<Vec<Test>, Error> {
        self.tests_of(contest, problem, "").await
    }

    /// As [`Self::tests`], for a runner or an admin, with one contestant's personal puzzles.
    pub async fn tests_of(
        &self,
        contest: &str,
        problem: &str,
        participant: &str,
    ) -> Result<Vec<Test>, Error> {
        let request = v1::ListTestsRequest {
            contest_id: contest.into(),
            problem_id: problem.into(),
            participant_id: participant.into(),
            ..Default::default()
        };
        let v1::ListTestsResponse { tests, revision, .. } = self.list(request).await?;
        let test = |test: v1::Test| {
            let boards = test
                .boards
                .iter()
                .map(v1::Board::read)
                .collect::<Result<_, _>>()
                .map_err(Error::unreadable_reply)?;
            Ok(Test { number: test.number, input: test.input, boards, revision })
        };
        tests.into_iter().filter(|test| test.visibility() != v1::TestVisibility::Sample).map(test).collect()
    }

    /// Submits, and repeats the call under the same request id while its outcome is unknown. The same
    /// `submission` may be sent again at any time, and is never counted twice.
    pub async fn submit(&self, submission: &Submission) -> Result<Graded, Error> {
        let v1::Submission { id, verdict, message, practice, points, .. } =
            self.call(submission.0.clone()).await?.submission.unwrap_or_default();
        Ok(Graded { id, verdict: Verdict::from_wire(verdict), message, practice, points })
    }

    /// The whole public leaderboard, from one snapshot.
    pub async fn leaderboard(&self, contest: &str) -> Result<Vec<Standing>, Error> {
        let rows = self
            .list(v1::GetLeaderboardRequest { contest_id: contest.into(), ..Default::default() })
            .await?
            .rows;
        let standing =
            |v1::LeaderboardRow {
                 rank,
                 participant_id,
                 display_name,
                 solved,
                 penalty_minutes,
                 points,
                 ..
             }| Standing { rank, participant_id, display_name, solved, penalty_minutes, points };
        Ok(rows.into_iter().map(standing).collect())
    }
}
