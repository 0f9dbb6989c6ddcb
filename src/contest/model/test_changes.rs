//! What contestants are told of a replacement of a problem's tests.

use super::{Moment, TestNumber};
use crate::sudoku::Position;

/// The tests are numbered as they were after the replacement.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestChanges {
    pub time: Moment,
    pub corrected: Vec<CorrectedTest>,
    pub added: Vec<TestNumber>,
    pub removed_count: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CorrectedTest {
    pub test: TestNumber,
    /// The cells whose givens changed. Empty if they are many, or if contestants do not all see this puzzle.
    pub givens: Vec<Position>,
    pub constraints_changed: bool,
}
