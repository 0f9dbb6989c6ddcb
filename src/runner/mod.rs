//! Runs programs. The server never does, and imports nothing from here.
//!
//! - `worker` claims a server's jobs, and `job` does one of them.
//! - `test_bench` runs one test, with the jury's `tools`: a checker, and an interactor in an `interaction`.
//! - `solution` runs the jury's own solution during an import.
//! - `toolchain` compiles and runs a program as `languages` says, in a `sandbox`.
//! - `own_program` is separate from the rest, and runs the user's own program for `submit --run`.

mod interaction;
mod job;
mod languages;
#[cfg(unix)]
pub(crate) mod own_program;
mod sandbox;
mod solution;
mod test_bench;
mod tool_protocols;
mod toolchain;
mod tools;
mod worker;

use std::{io, path::PathBuf, process::ExitCode};

pub(crate) use self::{
    languages::Languages,
    sandbox::{check_sandbox, require_hidden_from_programs},
    solution::LocalSolution,
    toolchain::{Toolchains, Unproved},
    worker::Worker,
};

pub(crate) fn own_binary() -> io::Result<PathBuf> {
    // Linux's link leads to this very binary even after an upgrade has replaced its file.
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// If this process was started as a helper that watches runs, does that work and returns the exit status.
pub(crate) fn act_as_helper_if_asked() -> Option<ExitCode> {
    #[cfg(target_os = "linux")]
    if let Some(status) = sandbox::inside::serve_if_asked() {
        return Some(status);
    }
    #[cfg(unix)]
    if let Some(status) = own_program::supervise_if_asked() {
        return Some(status);
    }
    None
}
