//! A gRPC grading backend for sudoku contests.
mod contest;
pub mod format;
mod limits;
pub mod sudoku;
#[cfg(test)]
mod testing;
