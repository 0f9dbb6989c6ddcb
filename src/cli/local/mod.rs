//! The commands that need no server.

pub(super) mod adapter;
pub(super) mod check;
pub(super) mod convert;
pub(super) mod generate;
pub(super) mod grade;
pub(super) mod rate;
pub(super) mod solve;

mod board_output;
mod parallel;
mod puzzle_record;
#[cfg(test)]
mod tests;
