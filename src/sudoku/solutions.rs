//! The result of solving a puzzle.

use super::Board;

/// What a puzzle's search found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Solutions {
    /// It is proved to have no solution.
    None,
    /// It is proved to have this solution alone.
    One(Board),
    /// It has this solution and at least one other.
    Many(Board),
    /// The budget ran out first.
    Undecided,
}

impl Solutions {
    /// A solution, if one is known.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::One(board) | Self::Many(board) => Some(board),
            Self::None | Self::Undecided => None,
        }
    }
}
