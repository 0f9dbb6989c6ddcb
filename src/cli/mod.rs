//! The command line: lists the commands, and runs the one that the arguments name.
//!
//! - `local` has the commands that need no server.
//! - `remote` has the commands that call a server over gRPC.
//! - `serve`, `demo` and `verify` are the commands that start a server.
//! - `runner` judges a server's programs.
//! - `folder` lets `import` read the disk, and prints its remarks.
//! - `terminal` has the input, output, failures and flag values that all commands share.
//!
//! clap turns the doc comments of commands, flags and flag values into the text of `--help`. So they are
//! written for users, and changing one changes the program's output.

mod demo;
mod disk;
mod folder;
mod local;
mod remote;
mod runner;
mod serve;
mod terminal;
mod upload;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::{
    local::{adapter, check, convert, generate, grade, rate, solve},
    remote::{
        account, backup, check_history, connection::Remote, contest, export, leaderboard, participant,
        problem, question, queue, record_check, rejudge, season, submissions, submit, token,
    },
    terminal::{
        failure,
        output::{self, Style},
    },
};

/// A judge for sudoku contests: one binary, one file.
///
/// Exit status: 0 if a result was reached, NO included; 2 for bad usage or input; 1 for anything else.
#[derive(Parser)]
#[command(name = "sudoku-judge", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print results as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a whole contest on a temporary server
    Demo(demo::Args),
    /// Run the server
    Serve(serve::Args),
    /// Judge a server's programs in a sandbox on this machine
    Runner(Remote<runner::Args>),
    /// Check that the jury's programs in a contest folder get their verdicts
    Verify(verify::Args),
    /// Check boards: solved, valid, or the Euler sum
    Check(Remote<check::Args>),
    /// Solve puzzles: a line each with the solution, none, many or undecided
    Solve(solve::Args),
    /// Rate how hard classic puzzles are for a person: a line each with a number, the hardest step and a level
    Rate(rate::Args),
    /// Grade a data set of puzzles and answers
    Grade(grade::Args),
    /// Write boards in another layout
    Convert(convert::Args),
    /// Make puzzles, or the tests of a problem
    Generate(generate::Args),
    /// Act as another judge's checker
    Adapter(adapter::Args),
    /// Set up, change and inspect contests
    Contest(Remote<contest::Args>),
    /// Set up, change and read problems and their tests
    Problem(Remote<problem::Args>),
    /// Manage contestants, jurors, runners and their tokens
    Participant(Remote<participant::Args>),
    /// Sign in, or manage people and their passwords across contests
    Account(Remote<account::Args>),
    /// Manage the tokens of sites, and of runners for all contests
    Token(Remote<token::Args>),
    /// Submit answers or a program
    Submit(Remote<submit::Args>),
    /// List or follow submissions, or show one
    Submissions(Remote<submissions::Args>),
    /// Ask the jury a question, answer one, or list them
    #[command(alias = "clarification")]
    Question(Remote<question::Args>),
    /// Show the programs that wait to be judged, and the runners
    Queue(Remote<queue::Args>),
    /// Show the standings
    Leaderboard(Remote<leaderboard::Args>),
    /// Store several contests as a season, or show one
    Season(Remote<season::Args>),
    /// Preview a rejudge or an override, or apply it
    Rejudge(Remote<rejudge::Args>),
    /// Write a contest's results for other programs, or download its sources
    Export(Remote<export::Args>),
    /// List the recorded calls of the checkers, show one, or prune them
    Checks(Remote<check_history::Args>),
    /// Copy the running server's database to a file
    Backup(Remote<backup::Args>),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    if let Some(status) = crate::runner::act_as_helper_if_asked().or_else(runner::attached::work_if_asked) {
        return status;
    }
    let parsed =
        Cli::try_parse().or_else(|error| adapter::kattis::parse_without_validator_arguments().ok_or(error));
    let cli = match parsed {
        Ok(cli) => cli,
        Err(error) => return report_usage(&error),
    };
    let style = if cli.json { Style::Json } else { Style::Text };
    cli.command.run(style).unwrap_or_else(|error| failure::report(&error))
}

/// clap returns an error for bad arguments, and also for `--help` and `--version`.
fn report_usage(error: &clap::Error) -> ExitCode {
    let is_bad_usage = error.use_stderr();
    if is_bad_usage && let Some(status) = adapter::testlib::status_for_bad_usage() {
        _ = error.print();
        return status;
    }
    error.exit()
}

impl Command {
    fn run(self, style: Style) -> Result<ExitCode> {
        match self {
            // An adapter gives its verdict as its exit status.
            Self::Adapter(args) => return adapter::run(args),
            Self::Demo(args) => demo::run(&args, style)?,
            Self::Serve(args) => serve::run(&args, style)?,
            Self::Runner(remote) => remote.run(style, runner::run)?,
            Self::Verify(args) => verify::run(&args, style)?,
            Self::Check(remote) if remote.args.record => remote.run(style, record_check::run)?,
            Self::Check(remote) => check::run(&remote.args, style)?,
            Self::Rate(args) => rate::run(&args, style)?,
            Self::Solve(args) => solve::run(&args, style)?,
            Self::Grade(args) => grade::run(&args, style)?,
            Self::Convert(args) => convert::run(&args, style)?,
            Self::Generate(args) => generate::run(&args, style)?,
            Self::Contest(remote) => remote.run(style, contest::run)?,
            Self::Problem(remote) => remote.run(style, problem::run)?,
            Self::Participant(remote) => remote.run(style, participant::run)?,
            Self::Account(remote) => remote.run(style, account::run)?,
            Self::Token(remote) => remote.run(style, token::run)?,
            Self::Season(remote) => remote.run(style, season::run)?,
            Self::Submit(remote) => remote.run(style, submit::run)?,
            Self::Submissions(remote) => remote.run(style, submissions::run)?,
            Self::Question(remote) => remote.run(style, question::run)?,
            Self::Queue(remote) => remote.run(style, queue::run)?,
            Self::Leaderboard(remote) => remote.run(style, leaderboard::run)?,
            Self::Rejudge(remote) => remote.run(style, rejudge::run)?,
            Self::Export(remote) => remote.run(style, export::run)?,
            Self::Checks(remote) => remote.run(style, check_history::run)?,
            Self::Backup(remote) => remote.run(style, backup::run)?,
            Self::Completions { shell } => print_completions(shell)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sudoku-judge", &mut script);
    output::bytes(&script)
}

#[cfg(test)]
#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
