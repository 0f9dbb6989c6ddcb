//! What a problem asks of each of its tests.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ProblemKind {
    /// A solution of the puzzle.
    Solve,
    /// Whether the board is solved.
    Solved,
    /// Whether the board's filled cells keep the rules.
    Valid,
    /// Project Euler 96's sum over a list of puzzles.
    Euler,
    /// The words of the jury's answer, to an input that need not be a sudoku.
    Text,
}

impl ProblemKind {
    /// Whether the answer is a yes or a no.
    pub fn asks_for_words(self) -> bool {
        matches!(self, Self::Solved | Self::Valid)
    }

    /// How this kind says yes or no.
    pub fn yes_or_no(self, yes: bool) -> &'static str {
        match (self, yes) {
            (Self::Valid, true) => "true",
            (Self::Valid, false) => "false",
            (_, true) => "YES",
            (_, false) => "NO",
        }
    }
}
