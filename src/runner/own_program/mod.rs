//! Runs the user's own program for `submit --run` and measures it, on Unix systems only. The program is not sandboxed.
//!
//! `program` starts a second copy of this binary for each run, and that copy does the work in `supervisor`.

mod memory;
mod messages;
mod process_tree;
mod program;
mod signals;
mod supervisor;

pub(crate) use messages::{Output, Run};
pub(crate) use program::Program;
pub(crate) use supervisor::supervise_if_asked;
