//! From errors to messages and exit statuses.

use std::{fmt::Display, io, path::Path, process::ExitCode};

use super::output::note;
use crate::client;

/// Bad usage or unreadable input, which exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

pub(super) fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

pub(super) fn bad_file(path: &Path, cause: impl Display) -> anyhow::Error {
    bad_input(format!("{}: {cause}", path.display()))
}

/// Fails with all of `faults` at once, so that one round of corrections is enough.
pub(super) fn refuse_any(path: &Path, faults: &[String]) -> anyhow::Result<()> {
    match faults {
        [] => Ok(()),
        [fault] => Err(bad_input(fault)),
        _ => Err(bad_input(format!("{} faults in {}:\n{}", faults.len(), path.display(), faults.join("\n")))),
    }
}

pub(super) fn is_unavailable(error: &anyhow::Error) -> bool {
    error.downcast_ref::<client::Error>().is_some_and(|error| error.kind() == client::ErrorKind::Unavailable)
}

pub(super) fn report(error: &anyhow::Error) -> ExitCode {
    // The reader of the output has seen enough, as `head` does.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let refusal = error.downcast_ref::<client::Error>();
    match refusal.and_then(client::Error::reason) {
        Some("NO_TOKEN") => note("error: this needs a token: pass --token, or set SUDOKU_JUDGE_TOKEN"),
        _ => note(format!("error: {error:#}")),
    }
    let is_bad_input =
        error.is::<BadInput>() || refusal.is_some_and(|error| error.kind() == client::ErrorKind::Invalid);
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}
