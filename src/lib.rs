//! A gRPC grading backend for sudoku contests.
mod limits;
pub mod sudoku;
#[cfg(test)]
mod testing;
