//! A submission as the contestant's page and the jury's both list it.

use encoding_rs::Encoding;
use serde::Serialize;

use super::heading::UnixMillis;
use crate::{
    contest::{Answer, Content, SubmissionId, SubmissionView, TestNames, TestNumber, Timing, Word},
    format::decode_text,
};

#[derive(Serialize)]
pub(super) struct Entry {
    id: SubmissionId,
    problem: String,
    time: UnixMillis,
    verdict: &'static str,
    points: Option<u32>,
    practice: bool,
}

impl Entry {
    pub fn of(submission: &SubmissionView) -> Self {
        Self {
            id: submission.id,
            problem: submission.problem.to_string(),
            time: submission.time.into(),
            verdict: submission.verdict.word(),
            points: submission.points,
            practice: submission.timing == Timing::Practice,
        }
    }
}

#[derive(Serialize)]
pub(super) struct SentText {
    test: TestNumber,
    /// The name of the test's file. Empty except for the jury.
    name: String,
    text: String,
}

impl SentText {
    pub fn of(answer: Answer, names: &TestNames, encoding: Option<&'static Encoding>) -> Self {
        let text = match answer.content {
            Content::Text(text) => text,
            Content::Cells(cells) => cells.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
            Content::Output(bytes) => decode_text(&bytes, encoding).unwrap_or_default(),
            Content::Cut(cut) => decode_text(&cut.start, encoding).unwrap_or_default() + "…",
        };
        Self { test: answer.test, name: names.of(answer.test), text }
    }
}
