//! Counts a search's solutions up to two.

use crate::sudoku::{Board, SearchResult};

/// Why a search stopped before it had tried everything.
pub(super) enum Stop {
    SecondSolution,
    OutOfSteps,
}

pub(super) struct Tally {
    first: Option<Board>,
}

impl Tally {
    /// An earlier search may have found the `first` solution.
    pub fn new(first: Option<Board>) -> Self {
        Self { first }
    }

    pub fn first(&self) -> Option<&Board> {
        self.first.as_ref()
    }

    /// Records a solution, and stops the search if it is a second one. Finding the first solution again does not count.
    pub fn add(&mut self, solution: Board) -> Result<(), Stop> {
        match &self.first {
            Some(first) if *first != solution => return Err(Stop::SecondSolution),
            _ => self.first = Some(solution),
        }
        Ok(())
    }

    pub fn into_result(self, ending: Result<(), Stop>) -> SearchResult {
        match ending {
            Ok(()) => self.first.map_or(SearchResult::None, SearchResult::One),
            Err(Stop::SecondSolution) => self.first.map_or(SearchResult::Undecided, SearchResult::Many),
            Err(Stop::OutOfSteps) => self.first.map_or(SearchResult::Undecided, SearchResult::AtLeastOne),
        }
    }
}
