//! Runs contestants' programs and measures them, on Unix systems only. It is no sandbox.

mod memory;
mod process_group;
mod program;

pub(crate) use program::{Output, Program};
