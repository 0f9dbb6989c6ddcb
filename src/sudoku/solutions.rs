//! The result of solving a puzzle.

use super::Board;

/// What a puzzle's search found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Solutions {
    /// The puzzle is proved to have no solution.
    None,
    /// The puzzle is proved to have only this solution.
    One(Board),
    /// The puzzle has this solution and at least one other.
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

/// Like [`Solutions`], but it keeps a solution that was found before the budget ran out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SearchResult {
    /// The puzzle is proved to have no solution.
    None,
    /// The puzzle is proved to have only this solution.
    One(Board),
    /// The puzzle has this solution and at least one other.
    Many(Board),
    /// The puzzle has this solution, and the budget ran out before a second was found or ruled out.
    AtLeastOne(Board),
    /// The budget ran out before any solution was found.
    Undecided,
}

impl SearchResult {
    /// A solution, if one is known.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::One(board) | Self::Many(board) | Self::AtLeastOne(board) => Some(board),
            Self::None | Self::Undecided => None,
        }
    }

    /// Whether the result says how many solutions there are: none, one or several.
    pub fn is_decided(&self) -> bool {
        !matches!(self, Self::AtLeastOne(_) | Self::Undecided)
    }
}

impl From<SearchResult> for Solutions {
    fn from(result: SearchResult) -> Self {
        match result {
            SearchResult::None => Self::None,
            SearchResult::One(board) => Self::One(board),
            SearchResult::Many(board) => Self::Many(board),
            SearchResult::AtLeastOne(_) | SearchResult::Undecided => Self::Undecided,
        }
    }
}
