//! What passes between a runner and the helper in its sandbox.
//!
//! Everything is sent in frames: a length in four bytes, and that many bytes. A request is a [`Request`] and a frame for
//! each of its inputs. The reply is a [`Measured`], the output, the standard error, and each of the run's notes.
//! A helper that cannot do its work says why on its own standard error, and exits.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    contest::{Judging, RunEnding, Usage},
    limits::{MAX_OUTPUT_BYTES_PER_RUN, MAX_SLOWDOWN},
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
    /// The inputs are the files. The command may be empty, and all that it prints is standard error.
    Build(BuildFiles),
    /// The first input is the command's standard input.
    Run(RunFiles),
    /// Like a run, but the standard input and output are pipes, which the runner has sent to the helper's standard output.
    Interaction(RunFiles),
}

impl Stage {
    pub fn notes(&self) -> &[String] {
        match self {
            Self::Build(_) => &[],
            Self::Run(files) | Self::Interaction(files) => &files.notes,
        }
    }
}

/// The files in a run's working folder.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::runner) struct RunFiles {
    /// Holds the same as the standard input.
    pub input_name: Option<String>,
    pub other_inputs: Vec<String>,
    /// Is taken for the output, if the run has written to it.
    pub output_name: Option<String>,
    /// Short files that the run may write.
    pub notes: Vec<String>,
}

impl RunFiles {
    pub fn named_in(judging: &Judging) -> Self {
        Self {
            input_name: judging.input_file.clone(),
            output_name: judging.output_file.clone(),
            ..Self::default()
        }
    }
}

/// What the helper writes in the build folder.
#[derive(Serialize, Deserialize)]
pub(in crate::runner) struct BuildFiles {
    pub names: Vec<String>,
    /// Whether [`MAIN_CLASS_FILE`] must be there after the build.
    pub needs_main_class: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::runner) struct Limits {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    /// Bounds the standard output, and each file.
    pub output_bytes: u64,
    pub extra_sleep: Duration,
}

impl Limits {
    pub fn new(time_ms: u32, memory_mb: u32) -> Self {
        Self {
            cpu_time: Duration::from_millis(time_ms.into()),
            memory_bytes: u64::from(memory_mb) << 20,
            output_bytes: MAX_OUTPUT_BYTES_PER_RUN as u64,
            extra_sleep: Duration::ZERO,
        }
    }

    /// Returns how long a command may sleep. Waiting for a core does not count as sleep.
    pub fn sleep_time(self) -> Duration {
        2 * self.cpu_time + Duration::from_secs(1) + self.extra_sleep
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
