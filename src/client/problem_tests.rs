//! Reads the tests of a problem.

use super::{Client, Error};
use crate::{
    sudoku::{Board, Puzzle},
    wire::v1,
};

/// A test that is to be answered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The test's number. A problem's tests are numbered from 1.
    pub number: u32,
    /// The test's input, as the jury wrote it.
    pub input: String,
    /// The boards of the input: one, except in an Euler problem.
    pub boards: Vec<Board>,
    /// The puzzle with its constraints, if it is a variant.
    pub variant: Option<Puzzle>,
    /// The revision of the problem's tests, to pass to [`Submission::revision`](super::Submission::revision).
    pub revision: u32,
}

impl Test {
    fn from_wire(test: v1::Test, revision: u32) -> Result<Self, Error> {
        let boards: Result<Vec<_>, _> =
            test.boards.iter().map(v1::Board::read_with_or_without_boxes).collect();
        let boards = boards.map_err(Error::unreadable_reply)?;
        let variant = test.puzzle.map(v1::Puzzle::read).transpose().map_err(Error::unreadable_reply)?;
        Ok(Self { number: test.number, input: test.input, boards, variant, revision })
    }
}

impl Client {
    /// Returns the problem's graded tests that the caller may read.
    pub async fn tests(&self, contest: &str, problem: &str) -> Result<Vec<Test>, Error> {
        self.tests_of(contest, problem, "").await
    }

    /// Like [`Self::tests`], but returns one contestant's personal puzzles. For runners and admins.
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
        let reply = self.list(request).await?;
        reply
            .tests
            .into_iter()
            .filter(|test| test.visibility() != v1::TestVisibility::Sample)
            .map(|test| Test::from_wire(test, reply.revision))
            .collect()
    }
}
