//! Words and short values, as people write them in `contest.toml`, in rosters and in flags.

use itertools::Itertools;

use crate::{
    contest::{Feedback, ProblemKind, Role, Scoring, Visibility},
    format::escape,
    sudoku::Shape,
};

pub(super) trait Word: Copy + 'static {
    const ALL: &[Self];

    fn spelling(self) -> &'static str;

    /// Takes any letter case, and `_` or a space in place of `-`.
    fn parse(text: &str) -> Result<Self, String> {
        let hyphenated = text.trim().replace(['_', ' '], "-");
        let found = Self::ALL.iter().find(|word| word.spelling().eq_ignore_ascii_case(&hyphenated));
        found.copied().ok_or_else(|| {
            format!(
                "`{}` is none of {}",
                escape(text),
                Self::ALL.iter().map(|word| word.spelling()).join(", ")
            )
        })
    }
}

macro_rules! words {
    ($($name:ident { $($variant:ident = $spelling:literal),* })*) => {$(
        impl Word for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling),* }
            }
        }
    )*};
}

words! {
    ProblemKind { Solve = "solve", Solved = "solved", Valid = "valid", Euler = "euler", Text = "text" }
    Scoring { Icpc = "icpc", Ioi = "ioi", Puzzle = "puzzle" }
    Visibility { Public = "public", Participants = "participants" }
    Feedback { Full = "full", VerdictOnly = "verdict-only" }
    Role { Contestant = "contestant", Runner = "runner", Jury = "jury" }
}

/// The programming languages that every runner knows.
pub(crate) trait LanguageTable {
    fn names(&self) -> Vec<&str>;

    /// The language that has `word` as its name or as an extension.
    fn find(&self, word: &str) -> Option<&str>;

    /// Gives the built-in name for `C++`, `Python` or `js`. Any other name is left for a runner's own table.
    fn usual_name(&self, word: &str) -> String {
        self.find(word.trim()).unwrap_or(word.trim()).to_owned()
    }

    /// A mistyped name would leave its programs pending for ever.
    fn warnings_of_unknown(&self, names: &[String]) -> Vec<String> {
        let built_in = self.names().join(", ");
        let unknown = names.iter().filter(|name| self.find(name).is_none());
        unknown
            .map(|name| format!("`{name}` is none of {built_in}, so runners need a file that describes it"))
            .collect()
    }
}

/// Reads names that are parted by commas. An empty text has none.
pub(crate) fn split_names(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// Reads a size such as `9` or `9x9`, and gives the usual shape for that side.
pub(crate) fn parse_size(text: &str) -> Result<Shape, String> {
    let side = match text.split_once('x') {
        Some((rows, columns)) if rows == columns => rows,
        _ => text,
    };
    let side = side.parse().map_err(|_| "write a side as a number, such as 9")?;
    Shape::for_side(side).map_err(|error| error.to_string())
}
