//! What passes between a runner and the helper in its sandbox.
//!
//! Everything is sent in frames: a length in four bytes, and that many bytes. A request is two frames, a
//! [`Request`] and its input. The reply is three: a [`Measured`], the standard output and the standard error.
//! A helper that cannot do its work says why on its own standard error, and exits.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    contest::{RunEnding, Usage},
    limits::MAX_SLOWDOWN,
};

/// An internal argument, which clap does not know.
pub(super) const HELPER_ARGUMENT: &str = "--serve-in-sandbox";

/// Holds the source and what is built from it. Programs can only read it.
pub(super) const BUILD_FOLDER: &str = "/box";
/// A program's working folder, which is emptied after each run.
pub(super) const SCRATCH_FOLDER: &str = "/tmp";
/// Names the class that starts a Java program.
pub(in crate::runner) const MAIN_CLASS_FILE: &str = "/box/main-class";
pub(super) const SEARCH_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub stage: Stage,
    pub command: Vec<String>,
    pub limits: Limits,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Stage {
    /// The input is the source. The command may be empty, and all that it prints is standard error.
    Build(BuildFiles),
    /// The input is the command's standard input.
    Run,
}

/// What the helper writes in the build folder.
#[derive(Serialize, Deserialize)]
pub(in crate::runner) struct BuildFiles {
    pub source_file: String,
    /// Whether [`MAIN_CLASS_FILE`] must be there after the build.
    pub needs_main_class: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::runner) struct Limits {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    pub fn new(time_ms: u32, memory_mb: u32) -> Self {
        Self { cpu_time: Duration::from_millis(time_ms.into()), memory_bytes: u64::from(memory_mb) << 20 }
    }

    /// Returns how long a command may sleep. Waiting for a core does not count as sleep.
    pub fn sleep_time(self) -> Duration {
        2 * self.cpu_time + Duration::from_secs(1)
    }

    /// A command cannot last this long by itself, so passing this time is the machine's fault.
    pub fn wall_time(self) -> Duration {
        MAX_SLOWDOWN * self.sleep_time()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Measured {
    pub ending: RunEnding,
    pub usage: Usage,
}
