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
    contest::{
        AnswerCheck, Comparison, Content, ProblemKind, TestUpload, Tolerances, Verdict, check_output,
        compare_words,
    },
    format::decode_text,
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_TEST_INPUT_BYTES},
};

#[derive(clap::Args)]
pub(super) struct ProblemFlags {
    /// What the tests ask
    #[arg(long, value_parser = word_parser::<ProblemKind>())]
    kind: ProblemKind,
    /// For text: take a number within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "NUMBER")]
    tolerance: Option<Tolerances>,
    /// For text: take the words in any letter case
    #[arg(long)]
    ignore_case: bool,
    #[command(flatten)]
    read_flags: ReadFlags,
}

impl ProblemFlags {
    /// A text problem also follows `kattis_flags`, which are those of Kattis's default validator.
    fn comparison(&self, kattis_flags: &[String]) -> Result<Comparison> {
        let own = Comparison {
            ignore_case: self.ignore_case,
            exact_spaces: false,
            tolerances: self.tolerance.unwrap_or_default(),
        };
        own.with_kattis_flags(kattis_flags).map_err(anyhow::Error::msg)
    }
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
pub(super) fn grade(problem: &ProblemFlags, files: &Files, kattis_flags: &[String]) -> Grade {
    try_to_grade(problem, files, kattis_flags)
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

fn try_to_grade(problem: &ProblemFlags, files: &Files, kattis_flags: &[String]) -> Result<Grade> {
    let kind = problem.kind;
    let upload = TestUpload {
        input: match kind {
            // A text is compared without its input, which may be large.
            ProblemKind::Text => String::new(),
            _ => problem.read_flags.read_boards_text(files.input, MAX_TEST_INPUT_BYTES)?,
        },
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
    if let (ProblemKind::Text, Content::Text(output), Some(answer)) = (kind, &output, &upload.answer) {
        return Ok(match compare_words(output, answer, problem.comparison(kattis_flags)?) {
            Ok(()) => Grade { outcome: Outcome::Accepted, message: "the answer is right".to_owned() },
            Err(mismatch) => Grade { outcome: Outcome::Wrong, message: mismatch.message },
        });
    }
    let AnswerCheck { verdict, message } = check_output(kind, &upload, &output)?;
    let outcome = match verdict {
        Verdict::Accepted => Outcome::Accepted,
        Verdict::Malformed => Outcome::Unreadable,
        _ => Outcome::Wrong,
    };
    Ok(Grade { outcome, message })
}
