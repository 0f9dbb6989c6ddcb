//! The protocol of a testlib checker, with the arguments and exit statuses of testlib, ejudge or Contester.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};

use super::{
    checker_arguments::{CheckerArguments, Report},
    grading::{self, Grade, Outcome, ProblemFlags},
};
use crate::cli::terminal::output::note;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemFlags,
    /// Whose arguments and exit statuses to use
    #[arg(long, default_value = "testlib")]
    flavor: Flavor,
    /// INPUT OUTPUT ANSWER [REPORT [-appes]], or from ejudge INPUT OUTPUT [ANSWER] [INFO] [TGZ_DIR WORK_DIR]
    #[arg(allow_hyphen_values = true, value_name = "ARGS")]
    files: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Flavor {
    Testlib,
    Ejudge,
    Contester,
}

struct ExitStatuses {
    accepted: u8,
    wrong: u8,
    unreadable: u8,
    judge_failure: u8,
}

impl Flavor {
    fn exit_status(self, outcome: Outcome) -> ExitCode {
        let statuses = match self {
            Self::Testlib => ExitStatuses { accepted: 0, wrong: 1, unreadable: 2, judge_failure: 3 },
            Self::Ejudge => ExitStatuses { accepted: 0, wrong: 5, unreadable: 4, judge_failure: 6 },
            Self::Contester => {
                ExitStatuses { accepted: 0xAC, wrong: 0xAB, unreadable: 0xAA, judge_failure: 0xA3 }
            }
        };
        ExitCode::from(match outcome {
            Outcome::Accepted => statuses.accepted,
            Outcome::Wrong => statuses.wrong,
            Outcome::Unreadable => statuses.unreadable,
            Outcome::JudgeFailure => statuses.judge_failure,
        })
    }
}

pub(super) fn run(args: &Args) -> ExitCode {
    let outcome = grade_and_report(args).unwrap_or_else(|error| {
        note(format!("FAIL {error:#}"));
        Outcome::JudgeFailure
    });
    args.flavor.exit_status(outcome)
}

/// Returns the exit status for arguments that do not parse, if they look like a call of this checker. The usual status
/// of 2 would tell the other judge that the contestant is at fault.
pub(crate) fn status_for_bad_usage() -> Option<ExitCode> {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let mentions = |name: &str| words.iter().any(|word| word.trim_start_matches("--flavor=") == name);
    let is_this_checker = mentions("adapter") && mentions("testlib");
    if !is_this_checker {
        return None;
    }
    let flavor = if mentions("ejudge") {
        Flavor::Ejudge
    } else if mentions("contester") {
        Flavor::Contester
    } else {
        Flavor::Testlib
    };
    Some(flavor.exit_status(Outcome::JudgeFailure))
}

fn grade_and_report(args: &Args) -> Result<Outcome> {
    let arguments = match args.flavor {
        Flavor::Testlib | Flavor::Contester => CheckerArguments::of_testlib(&args.files)?,
        Flavor::Ejudge => CheckerArguments::of_ejudge(&args.files)?,
    };
    let grade = grading::grade(&args.problem, &arguments.files, &[]);
    match arguments.report {
        Report::StandardError => note(one_line_report(&grade)),
        Report::TextFile(file) => write_report(file, &grade.message)?,
        Report::XmlFile(file) => write_report(file, &xml_report(&grade))?,
    }
    Ok(grade.outcome)
}

fn one_line_report(grade: &Grade) -> String {
    let outcome = match grade.outcome {
        Outcome::Accepted => "ok",
        Outcome::Wrong => "wrong answer",
        Outcome::Unreadable => "wrong output format",
        Outcome::JudgeFailure => "FAIL",
    };
    format!("{outcome} {}", grade.message)
}

fn xml_report(grade: &Grade) -> String {
    let outcome = match grade.outcome {
        Outcome::Accepted => "accepted",
        Outcome::Wrong => "wrong-answer",
        Outcome::Unreadable => "presentation-error",
        Outcome::JudgeFailure => "fail",
    };
    // Judges disagree about the report's encoding, so it holds nothing but ASCII.
    let ascii = grade.message.replace(|character| !matches!(character, ' '..='~' | '\n'), "?");
    let message = quick_xml::escape::escape(&ascii);
    format!("<?xml version=\"1.0\"?><result outcome=\"{outcome}\">{message}</result>")
}

fn write_report(path: &Path, text: &str) -> Result<()> {
    fs::write(path, format!("{text}\n")).with_context(|| format!("cannot write {}", path.display()))
}
