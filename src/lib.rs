//! A gRPC grading backend for sudoku contests.
pub mod format;
mod limits;
pub mod sudoku;
#[cfg(test)]
mod testing;
