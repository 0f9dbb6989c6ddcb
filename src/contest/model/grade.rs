//! What is said of an answer that is graded outside any contest.

use std::fmt;

use super::{Invalid, checked_text};
use crate::{
    limits::{MAX_ITEMS_PER_GRADE_CALL, MAX_NAME_CHARS},
    sudoku::{Board, Position},
};

/// Which board of an answer is graded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The answer must hold one board and no other, as in a contest.
    #[default]
    Only,
    /// The last whole board of the puzzle's size, in a reply that may be mostly prose.
    Last,
}

/// The outcome of one answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GradeVerdict {
    /// The answer is a solution. Where there are several, any will do.
    Accepted,
    /// The answer changes a given, or breaks a rule.
    WrongAnswer,
    /// The answer is right so far, but has empty cells.
    Incomplete,
    /// The answer cannot be read as one board.
    Malformed,
    /// The puzzle is at fault, so the answer is neither right nor wrong.
    BadPuzzle,
}

/// Why an answer has its verdict. Of several reasons, the first in this order is given.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle cannot be read, or has no solution.
    BadPuzzle,
    /// The answer holds no board.
    NoBoard,
    /// The answer holds more than one board.
    SeveralBoards,
    /// The answer's board is damaged, or of another size.
    UnreadableBoard,
    /// A given has another value, or none.
    ChangedGiven,
    /// A row repeats a value.
    RowRepeats,
    /// A column repeats a value.
    ColumnRepeats,
    /// A box repeats a value.
    BoxRepeats,
    /// A rule of a variant is broken, or the board is not its setter's solution.
    BrokenRule,
    /// Cells are left empty.
    EmptyCells,
    /// Nothing is wrong.
    Solved,
}

impl Reason {
    /// Returns the verdict that follows from this reason.
    pub fn verdict(self) -> GradeVerdict {
        match self {
            Self::BadPuzzle => GradeVerdict::BadPuzzle,
            Self::NoBoard | Self::SeveralBoards | Self::UnreadableBoard => GradeVerdict::Malformed,
            Self::ChangedGiven
            | Self::RowRepeats
            | Self::ColumnRepeats
            | Self::BoxRepeats
            | Self::BrokenRule => GradeVerdict::WrongAnswer,
            Self::EmptyCells => GradeVerdict::Incomplete,
            Self::Solved => GradeVerdict::Accepted,
        }
    }

    /// Returns the reason's word in the results of the `grade` command, such as `row-repeats`.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

impl GradeVerdict {
    /// Returns the verdict's word in the results of the `grade` command, such as `wrong-answer`.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for GradeVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// How many of a puzzle's empty cells an answer has right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenCells {
    /// How many of the empty cells the answer fills with the solution's value.
    pub right: u32,
    /// How many cells the puzzle leaves empty.
    pub total: u32,
}

/// What became of one answer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The reason, which also decides the verdict.
    pub reason: Reason,
    /// The reason in words, on one line. Empty for a solution.
    pub message: String,
    /// The cells at fault, in reading order: the changed givens, the repeats, the cells of broken rules, or the empty
    /// cells.
    pub cells: Vec<Position>,
    /// Set if the puzzle is proved to have one solution. An answer that cannot be read has no cell right.
    pub open_cells: Option<OpenCells>,
    /// The board that was graded, if the answer could be read.
    pub answer: Option<Board>,
}

impl Grade {
    /// The verdict.
    pub fn verdict(&self) -> GradeVerdict {
        self.reason.verdict()
    }

    pub(crate) fn without_board(reason: Reason, message: String) -> Self {
        Self { reason, message, cells: Vec::new(), open_cells: None, answer: None }
    }
}

/// A puzzle and an answer, as one call of `Grade` has them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GradeItem {
    pub id: String,
    pub puzzle: String,
    pub answer: String,
}

impl GradeItem {
    pub fn check_all(items: &[Self]) -> Result<(), Invalid> {
        if items.len() > MAX_ITEMS_PER_GRADE_CALL {
            return Err(Invalid::past_limit("items", format!("{MAX_ITEMS_PER_GRADE_CALL} items a call")));
        }
        for (index, item) in items.iter().enumerate() {
            checked_text(&format!("items[{index}].id"), item.id.clone(), MAX_NAME_CHARS)?;
        }
        Ok(())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GradedItem {
    pub item: GradeItem,
    pub grade: Grade,
}
