//! Turns errors into messages and exit statuses.

use std::{fmt::Display, io, path::Path, process::ExitCode};

use super::output::note;
use crate::client;

const BAD_INPUT_STATUS: u8 = 2;

/// Marks an error as bad usage or unreadable input, which has an exit status of its own.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

pub(crate) fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

pub(crate) fn bad_file(path: &Path, cause: impl Display) -> anyhow::Error {
    bad_input(format!("{}: {cause}", path.display()))
}

pub(crate) fn is_server_unavailable(error: &anyhow::Error) -> bool {
    client_error_kind(error) == Some(client::ErrorKind::Unavailable)
}

/// Prints the error that ended a command, and returns the status to exit with.
pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    // A program such as `head` closes the pipe when it has read enough, and that is no failure.
    if is_broken_pipe(error) {
        return ExitCode::SUCCESS;
    }
    let reason = error.downcast_ref::<client::Error>().and_then(client::Error::reason);
    if reason == Some("NO_TOKEN") {
        note("error: this needs a token: pass --token, or set SUDOKU_JUDGE_TOKEN");
    } else {
        note(format!("error: {error:#}"));
    }
    let is_bad_input = error.is::<BadInput>() || client_error_kind(error) == Some(client::ErrorKind::Invalid);
    if is_bad_input { ExitCode::from(BAD_INPUT_STATUS) } else { ExitCode::FAILURE }
}

fn client_error_kind(error: &anyhow::Error) -> Option<client::ErrorKind> {
    error.downcast_ref::<client::Error>().map(client::Error::kind)
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
