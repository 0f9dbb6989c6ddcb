//! The protocol of an output validator for Kattis or DOMjudge.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail};

use super::grading::{self, Files, Outcome, ProblemFlags};
use crate::cli::terminal::input::STANDARD_INPUT;

const ACCEPTED_STATUS: u8 = 42;
const REJECTED_STATUS: u8 = 43;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemFlags,
    /// The test's input
    input: PathBuf,
    /// The jury's answer, which may be empty
    answer: PathBuf,
    /// Where judgemessage.txt and teammessage.txt go
    feedback_dir: PathBuf,
    /// The problem's validator flags; text follows those of the default validator, and other kinds ignore them
    #[arg(allow_hyphen_values = true, value_name = "ARGS")]
    flags: Vec<OsString>,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let files = Files {
        input: &args.input,
        jury_answer: Some(&args.answer),
        contestant_output: Path::new(STANDARD_INPUT),
    };
    let flags: Vec<_> = args.flags.iter().map(|flag| flag.to_string_lossy().into_owned()).collect();
    let grade = grading::grade(&args.problem, &files, &flags);
    write_feedback(&args.feedback_dir, "judgemessage.txt", &grade.message)?;
    let team_message = match grade.outcome {
        Outcome::Accepted => "The output is right.",
        Outcome::Wrong => "The output is wrong.",
        Outcome::Unreadable => "The output cannot be read as an answer.",
        Outcome::JudgeFailure => bail!(grade.message),
    };
    write_feedback(&args.feedback_dir, "teammessage.txt", team_message)?;
    let status = if grade.outcome == Outcome::Accepted { ACCEPTED_STATUS } else { REJECTED_STATUS };
    Ok(ExitCode::from(status))
}

/// Retries a failed parse of the process's arguments, if they are a call of this validator.
///
/// clap takes a leading `-h` among the validator's arguments for this command's own flag. clap cannot be told to stop
/// at the feedback folder, because a caller may put `--kind` after it. So words are dropped from the end until the rest
/// parses. A call that lacks a file or the kind never parses.
pub(crate) fn parse_without_validator_arguments<Cli: clap::Parser>() -> Option<Cli> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let command = words.iter().skip(1).filter(|word| *word != "--json").take(2);
    if !command.eq(["adapter", "kattis"]) {
        return None;
    }
    (1..words.len()).rev().find_map(|length| Cli::try_parse_from(&words[..length]).ok())
}

fn write_feedback(folder: &Path, file_name: &str, text: &str) -> Result<()> {
    fs::write(folder.join(file_name), format!("{text}\n"))
        .with_context(|| format!("cannot write {file_name} in {}", folder.display()))
}
