//! The `adapter` command: offers this judge's grading as another judge's checker.

mod checker_arguments;
mod grading;
pub(crate) mod kattis;
pub(crate) mod testlib;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(clap::Subcommand)]
enum Protocol {
    /// As a checker for ejudge, or for a judge that takes testlib checkers
    Testlib(testlib::Args),
    /// As an output validator for Kattis or DOMjudge, with the output on standard input
    Kattis(kattis::Args),
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    match args.protocol {
        Protocol::Testlib(args) => Ok(testlib::run(&args)),
        Protocol::Kattis(args) => kattis::run(&args),
    }
}
