//! This judge's grading as another judge's checker. Trouble with the input or the answer file is
//! always the judge's failure, never the contestant's.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};

use super::{
    failure::bad_input,
    input::{Reading, read_text, read_whole},
    output::note,
    values::Kind,
};
use crate::{
    contest::{Content, TestUpload, Verdict, check_answer, prepare_test},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_TEST_INPUT_BYTES},
    sudoku::Budget,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(clap::Subcommand)]
enum Protocol {
    /// As a testlib checker: INPUT OUTPUT ANSWER [REPORT [-appes]]
    Testlib {
        #[command(flatten)]
        problem: Problem,
        /// Whose exit statuses to use
        #[arg(long, default_value = "testlib")]
        flavor: Flavor,
        /// INPUT OUTPUT ANSWER [REPORT [-appes]]
        #[arg(allow_hyphen_values = true, value_name = "ARGS")]
        files: Vec<PathBuf>,
    },
    /// As an output validator for Kattis or DOMjudge, with the output on standard input
    Kattis {
        #[command(flatten)]
        problem: Problem,
        /// The test's input
        input: PathBuf,
        /// The jury's answer, which may be empty
        answer: PathBuf,
        /// Where judgemessage.txt and teammessage.txt go
        feedback_dir: PathBuf,
        /// The problem's validator flags, which are ignored
        #[arg(allow_hyphen_values = true, value_name = "ARGS")]
        flags: Vec<String>,
    },
}

#[derive(clap::Args)]
struct Problem {
    /// What the tests ask
    #[arg(long)]
    kind: Kind,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Flavor {
    Testlib,
    Ejudge,
    Contester,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Accepted,
    Wrong,
    Unreadable,
    Failure,
}

impl Flavor {
    fn exit(self, outcome: Outcome) -> ExitCode {
        let statuses = match self {
            Self::Testlib => [0, 1, 2, 3],
            Self::Ejudge => [0, 5, 4, 6],
            Self::Contester => [0xAC, 0xAB, 0xAA, 0xA3],
        };
        ExitCode::from(statuses[outcome as usize])
    }
}

/// The status for arguments that do not parse, where the usual 2 would blame the contestant.
pub(super) fn usage_status() -> Option<ExitCode> {
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let named = |name: &str| words.iter().any(|word| word.trim_start_matches("--flavor=") == name);
    let flavor = [("ejudge", Flavor::Ejudge), ("contester", Flavor::Contester), ("testlib", Flavor::Testlib)]
        .into_iter()
        .find(|(name, _)| named(name));
    flavor.filter(|_| named("adapter") && named("testlib")).map(|(_, flavor)| flavor.exit(Outcome::Failure))
}

impl Problem {
    fn judge(&self, input: &Path, answer: &Path, output: &Path) -> (Outcome, String) {
        let key = || {
            let (input, answer) =
                (read_text(input, MAX_TEST_INPUT_BYTES)?, Some(read_text(answer, MAX_ADMIN_REQUEST_BYTES)?));
            let upload =
                TestUpload { input, answer, options: self.reading.options(), ..TestUpload::default() };
            anyhow::Ok(prepare_test(self.kind.into(), &upload, &mut Budget::default())?)
        };
        let graded = key().map(|(question, key)| match read_whole(output, MAX_ADMIN_REQUEST_BYTES) {
            Ok(bytes) => check_answer(self.kind.into(), &question, &key, &Content::Output(bytes)),
            Err(error) => (Verdict::Malformed, error.to_string()),
        });
        match graded {
            Ok((Verdict::Accepted, message)) => (Outcome::Accepted, message),
            Ok((Verdict::Malformed, message)) => (Outcome::Unreadable, message),
            Ok((_, message)) => (Outcome::Wrong, message),
            Err(error) => (Outcome::Failure, format!("{error:#}")),
        }
    }
}

pub(super) fn run(Args { protocol }: Args) -> Result<ExitCode> {
    match protocol {
        Protocol::Testlib { problem, flavor, files } => {
            Ok(flavor.exit(testlib(&problem, &files).unwrap_or_else(|error| {
                note(format!("FAIL {error:#}"));
                Outcome::Failure
            })))
        }
        Protocol::Kattis { problem, input, answer, feedback_dir, .. } => {
            let (outcome, message) = problem.judge(&input, &answer, Path::new("-"));
            let write = |name: &str, text: &str| {
                fs::write(feedback_dir.join(name), format!("{text}\n"))
                    .with_context(|| format!("cannot write {name} in {}", feedback_dir.display()))
            };
            write("judgemessage.txt", &message)?;
            let (status, for_team) = match outcome {
                Outcome::Accepted => (42, "The output is right."),
                Outcome::Wrong => (43, "The output is wrong."),
                Outcome::Unreadable => (43, "The output cannot be read as an answer."),
                Outcome::Failure => anyhow::bail!(message),
            };
            write("teammessage.txt", for_team).map(|()| ExitCode::from(status))
        }
    }
}

fn testlib(problem: &Problem, files: &[PathBuf]) -> Result<Outcome> {
    let usage = || bad_input("the arguments are INPUT OUTPUT ANSWER [REPORT [-appes]]");
    // Polygon's systems name the test's set and group, anywhere among the files.
    let mut files = files.to_vec();
    while let Some(at) = files.iter().position(|word| word == "--testset" || word == "--group") {
        files.drain(at..files.len().min(at + 2));
    }
    let ([input, output, answer], rest) = files.split_first_chunk().ok_or_else(usage)?;
    let (outcome, message) = problem.judge(input, answer, output);
    let (report, text) = match rest {
        [] => {
            note(format!(
                "{} {message}",
                ["ok", "wrong answer", "wrong output format", "FAIL"][outcome as usize]
            ));
            return Ok(outcome);
        }
        [report] => (report, message),
        [report, flag] if flag.as_os_str().eq_ignore_ascii_case("-appes") => {
            let name = ["accepted", "wrong-answer", "presentation-error", "fail"][outcome as usize];
            // ASCII alone, since judges disagree about the report's encoding.
            let ascii: String =
                message.chars().map(|c| if matches!(c, ' '..='~' | '\n') { c } else { '?' }).collect();
            (
                report,
                format!(
                    "<?xml version=\"1.0\"?><result outcome=\"{name}\">{}</result>",
                    quick_xml::escape::escape(&ascii)
                ),
            )
        }
        _ => return Err(usage()),
    };
    fs::write(report, text + "\n")
        .with_context(|| format!("cannot write {}", report.display()))
        .map(|()| outcome)
}
