//! Grades a contestant's output on one test, for any of the protocols.

use std::path::Path;

use anyhow::Result;
use encoding_rs::UTF_8;

use crate::{
    cli::terminal::{
        failure::bad_file,
        input::{DecodedText, read_bytes},
        read_flags::ReadFlags,
        words::word_parser,
    },
    contest::{AnswerCheck, Content, ProblemKind, TestUpload, Verdict, check_output},
    format::decode_text,
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_TEST_INPUT_BYTES},
};

#[derive(clap::Args)]
pub(super) struct ProblemFlags {
    /// What the tests ask
    #[arg(long, value_parser = word_parser::<ProblemKind>())]
    kind: ProblemKind,
    #[command(flatten)]
    read_flags: ReadFlags,
}

pub(super) struct Files<'a> {
    pub input: &'a Path,
    pub jury_answer: Option<&'a Path>,
    pub contestant_output: &'a Path,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Accepted,
    Wrong,
    Unreadable,
    JudgeFailure,
}

pub(super) struct Grade {
    pub outcome: Outcome,
    pub message: String,
}

/// Grades one test. Trouble with the input or the jury's answer is always the judge's failure, never the contestant's.
pub(super) fn grade(problem: &ProblemFlags, files: &Files) -> Grade {
    try_to_grade(problem, files)
        .unwrap_or_else(|error| Grade { outcome: Outcome::JudgeFailure, message: format!("{error:#}") })
}

/// Reads the jury's answer. A text answer is compared letter by letter, so its encoding must not be a guess.
fn read_jury_answer(problem: &ProblemFlags, path: &Path) -> Result<String> {
    let flag = problem.read_flags.encoding;
    let DecodedText { text, encoding } = flag.read_text(path, MAX_ADMIN_REQUEST_BYTES)?;
    let is_guess = flag.encoding.is_none() && encoding.output_encoding() != UTF_8;
    if is_guess && problem.kind == ProblemKind::Text {
        return Err(bad_file(path, "it is not Unicode; save it as UTF-8, or pass its --encoding"));
    }
    Ok(text)
}

fn try_to_grade(problem: &ProblemFlags, files: &Files) -> Result<Grade> {
    let kind = problem.kind;
    let upload = TestUpload {
        input: problem.read_flags.read_boards_text(files.input, MAX_TEST_INPUT_BYTES)?,
        answer: files.jury_answer.map(|file| read_jury_answer(problem, file)).transpose()?,
        options: problem.read_flags.options(),
        ..TestUpload::default()
    };
    let output = match read_bytes(files.contestant_output, MAX_ADMIN_REQUEST_BYTES) {
        Ok(bytes) if kind == ProblemKind::Text => decode_text(&bytes, problem.read_flags.encoding.encoding)
            .map_or(Content::Output(bytes), Content::Text),
        Ok(bytes) => Content::Output(bytes),
        Err(error) => {
            // If the test itself is faulty, report that instead of blaming the contestant.
            check_output(kind, &upload, &Content::Output(Vec::new()))?;
            return Ok(Grade { outcome: Outcome::Unreadable, message: error.to_string() });
        }
    };
    let AnswerCheck { verdict, message } = check_output(kind, &upload, &output)?;
    let outcome = match verdict {
        Verdict::Accepted => Outcome::Accepted,
        Verdict::Malformed => Outcome::Unreadable,
        _ => Outcome::Wrong,
    };
    Ok(Grade { outcome, message })
}
