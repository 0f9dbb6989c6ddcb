//! Words and short values, as people write them in `contest.toml`, in rosters and in flags.

use itertools::Itertools;

use crate::{contest::Word, format::escape, sudoku::Shape};

/// Takes any letter case, and `_` or a space in place of `-`.
pub(super) fn parse_word<W: Word>(text: &str) -> Result<W, String> {
    W::from_word(&text.trim().replace(['_', ' '], "-").to_ascii_lowercase())
        .ok_or_else(|| format!("`{}` is none of {}", escape(text), W::all().map(W::word).join(", ")))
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
