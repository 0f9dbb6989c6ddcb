//! Sets up the limits and signals of a process that runs a server or a runner.

use std::io;

#[cfg(unix)]
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

pub(crate) const ADMIN_TOKEN_VARIABLE: &str = "SUDOKU_JUDGE_ADMIN_TOKEN";

#[cfg(unix)]
pub(crate) fn prepare_for_serving() -> io::Result<()> {
    // The usual soft limit is 1,024 open files, and a large contest has more connections than that.
    let open_files = getrlimit(Resource::Nofile);
    _ = setrlimit(Resource::Nofile, Rlimit { current: open_files.maximum, ..open_files });
    // Once this signal has a handler, a write past a limit on file size fails instead of killing the
    // process. Tokio keeps the handler after the listener is dropped.
    drop(signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?);
    Ok(())
}

/// Starts listening for signals at once. The future completes when the process is asked to stop.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn prepare_for_serving() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
