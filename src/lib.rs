//! A gRPC grading backend for sudoku contests: one binary, one SQLite file.
//!
//! - [`sudoku`]: boards, the three checkers, the solver and the generator.
//! - [`format`](mod@format): boards from and to text.
//! - [`client`]: takes part in a contest.
//! - [`server`]: starts a judge.

mod cli;
pub mod client;
mod contest;
mod export;
pub mod format;
mod grpc;
mod judge;
mod limits;
mod runner;
pub mod server;
mod store;
pub mod sudoku;
#[cfg(test)]
mod testing;
mod web;
mod wire;

// For the binary alone, and no part of the API.
#[doc(hidden)]
pub use cli::run as run_command_line;
