//! A gRPC grading backend for sudoku contests: one binary, one SQLite file.
//!
//! - [`sudoku`]: boards, the three checkers, the solver and the generator.
//! - [`format`](mod@format): boards from and to text.
//! - [`grade`]: answers to puzzles, each with its verdict and reason.
//! - [`client`]: takes part in a contest.
//! - [`server`]: starts a judge.

mod cli;
pub mod client;
mod contest;
mod export;
pub mod format;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod grpc;
mod import;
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

/// Grades answers to puzzles, with no contest and no server.
///
/// ```
/// use sudoku_judge::{format::ReadOptions, grade::{Pair, Pick, Reason, grade_all}, sudoku::Budget};
///
/// let pair = Pair { puzzle: "1.....12.1....4.", answer: "I think it is\n1234\n3412\n4123\n2341\nDone!" };
/// let grades = grade_all(&[pair], Pick::Last, &ReadOptions::default(), &mut Budget::default());
/// assert_eq!(grades[0].reason, Reason::Solved);
/// ```
pub mod grade {
    pub use crate::contest::{
        grade::{Grade, GradeVerdict, OpenCells, Pick, Reason},
        pairs::{Pair, grade_all},
    };
}

// Only the binary calls this function. It is not part of the API.
#[doc(hidden)]
pub use cli::run as run_command_line;
