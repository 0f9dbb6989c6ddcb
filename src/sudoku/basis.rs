//! What an answer to a puzzle is judged by.

use super::{Board, Conflict};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Basis {
    /// The known rules are all the rules.
    Rules,
    /// The puzzle may have further rules, in words or drawings, so only its setter's solution is right.
    Solution(SettersSolution),
    /// The puzzle may have further rules, and has no solution with it. The known rules do if they leave one solution.
    RulesIfUnique,
    /// The puzzle has no solution with it, and not even its rows and columns are sure to hold each value once.
    MissingSolution,
}

impl Basis {
    pub fn solution(&self) -> Option<&SettersSolution> {
        if let Self::Solution(solution) = self { Some(solution) } else { None }
    }

    pub fn lacks_solution(&self) -> bool {
        matches!(self, Self::RulesIfUnique | Self::MissingSolution)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SettersSolution {
    pub board: Board,
    pub gaps: Gaps,
}

/// What the empty cells of a setter's solution mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Gaps {
    /// The solution is full.
    #[default]
    None,
    StayEmpty,
    /// Those cells are not judged.
    Free,
}

impl SettersSolution {
    pub fn is_matched_by(&self, answer: &Board) -> bool {
        let is_right =
            |(&right, &value): (&u8, &u8)| right == value || (right == 0 && self.gaps == Gaps::Free);
        answer.shape() == self.board.shape() && self.board.cells().iter().zip(answer.cells()).all(is_right)
    }

    /// Returns the repeats that count against `answer`. None do if the solution has some too.
    pub fn conflicts_in(&self, answer: &Board) -> Vec<Conflict> {
        if self.board.is_valid() { answer.conflicts() } else { Vec::new() }
    }

    /// Whether `answer`, which does not match, is wrong rather than unfinished.
    pub fn counts_as_finished(&self, answer: &Board) -> bool {
        answer.is_full() || self.gaps != Gaps::None
    }
}

/// Why the judge cannot tell a right answer to a puzzle from a wrong one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoGrounds {
    #[error(
        "the puzzle has words or drawings, which may hold rules, and its known rules leave several solutions; {REMEDY}"
    )]
    SeveralSolutions,
    #[error(
        "the puzzle has no solution by its known rules, which its words or drawings may change; {REMEDY}"
    )]
    NoSolution,
    #[error(
        "the puzzle has words or drawings, which may hold rules, and the search could not show that its known rules leave one solution; {REMEDY}"
    )]
    Undecided,
    #[error(
        "the puzzle's rows and columns need not hold each value once, so the judge cannot solve it; {REMEDY}"
    )]
    NoRowsOrColumns,
}

const REMEDY: &str = "give the setter's solution with it, or pass --rules-only if the known rules are all";
