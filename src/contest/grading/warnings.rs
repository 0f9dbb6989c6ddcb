//! Finds what is allowed in a problem's tests, but is more often a slip than a choice.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use super::expected_answer::{PreparedTest, Uniqueness};
use crate::{
    contest::TestNumber,
    sudoku::{Budget, Puzzle, SearchResult, search},
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Concern {
    #[error("the puzzle has several solutions, and each is accepted; is a clue missing?")]
    SeveralSolutions,
    #[error("the search reached its limit before it could tell whether the puzzle has only one solution")]
    UniquenessUnsettled,
    #[error("the board is {side}x{side}, but that of test {usual_test} is {usual_side}x{usual_side}")]
    OtherSize { side: usize, usual_side: usize, usual_test: TestNumber },
    #[error(
        "what stands beside the boards is not served, since it may be the answer (tests affected: {test_count}); \
         `problem tests` shows what is served"
    )]
    HasExtras { test_count: usize },
    #[error("{0}")]
    PassedOver(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestWarning {
    pub test: TestNumber,
    pub concern: Concern,
}

impl TestWarning {
    pub fn doubts_uniqueness(&self) -> bool {
        matches!(self.concern, Concern::SeveralSolutions | Concern::UniquenessUnsettled)
    }
}

impl fmt::Display for TestWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "test {}: {}", self.test, self.concern)
    }
}

/// Collects the warnings about a problem's tests, which are added one at a time.
#[derive(Default)]
pub(crate) struct WarningFinder {
    warnings: Vec<TestWarning>,
    unsearched_puzzles: BTreeMap<TestNumber, Puzzle>,
    tests_by_side: BTreeMap<usize, Vec<TestNumber>>,
    tests_with_extras: Vec<TestNumber>,
}

impl WarningFinder {
    pub fn add(&mut self, test: TestNumber, prepared: &PreparedTest) {
        // Only an Euler test has several boards, and they are all 9x9.
        let Some(puzzle) = prepared.parsed.puzzle() else { return };
        self.tests_by_side.entry(puzzle.givens().shape().side()).or_default().push(test);
        let of_solutions = match prepared.uniqueness {
            Uniqueness::Unique => None,
            Uniqueness::Several => Some(Concern::SeveralSolutions),
            Uniqueness::Unsettled => Some(Concern::UniquenessUnsettled),
            Uniqueness::NotSearched => {
                self.unsearched_puzzles.insert(test, puzzle);
                None
            }
        };
        let concerns = prepared.passed_over.clone().map(Concern::PassedOver).into_iter().chain(of_solutions);
        self.warnings.extend(concerns.map(|concern| TestWarning { test, concern }));
    }

    pub fn add_test_with_extras(&mut self, test: TestNumber) {
        self.tests_with_extras.push(test);
    }

    /// Returns the warnings in the order of their tests. The puzzles that came with a solution are searched only now,
    /// so that a warning cannot use up the steps that another test needs for its expected answer.
    pub fn finish(mut self, budget: &mut Budget) -> Vec<TestWarning> {
        for (&test, puzzle) in &self.unsearched_puzzles {
            let concern = match search(puzzle, budget) {
                SearchResult::Many(_) => Concern::SeveralSolutions,
                SearchResult::AtLeastOne(_) | SearchResult::Undecided => Concern::UniquenessUnsettled,
                SearchResult::One(_) | SearchResult::None => continue,
            };
            self.warnings.push(TestWarning { test, concern });
        }
        self.warn_of_other_sizes();
        if let Some(&test) = self.tests_with_extras.first() {
            let concern = Concern::HasExtras { test_count: self.tests_with_extras.len() };
            self.warnings.push(TestWarning { test, concern });
        }
        self.warnings.sort_by_key(|warning| warning.test);
        self.warnings
    }

    /// The usual size is the one that most tests have. In a tie it is the one that comes first.
    fn warn_of_other_sizes(&mut self) {
        let usual = self.tests_by_side.iter().min_by_key(|(_, tests)| (Reverse(tests.len()), tests.first()));
        let Some((&usual_side, usual_tests)) = usual else { return };
        let Some(&usual_test) = usual_tests.first() else { return };
        for (&side, tests) in &self.tests_by_side {
            if side != usual_side {
                let concern = Concern::OtherSize { side, usual_side, usual_test };
                self.warnings
                    .extend(tests.iter().map(|&test| TestWarning { test, concern: concern.clone() }));
            }
        }
    }
}
