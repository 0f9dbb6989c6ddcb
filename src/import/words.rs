//! Words and short values, as people write them in `contest.toml`, in rosters and in flags.

use itertools::Itertools;

use crate::{
    contest::{Word, built_in_language_names, find_built_in_language},
    format::escape,
    sudoku::Shape,
};

/// Parses a keyword in any letter case, with `_` or a space allowed in place of `-`.
pub(super) fn parse_word<W: Word>(text: &str) -> Result<W, String> {
    W::from_word(&text.trim().replace(['_', ' '], "-").to_ascii_lowercase())
        .ok_or_else(|| format!("`{}` is none of {}", escape(text), W::all().map(W::word).join(", ")))
}

/// Warns of each language that is not built in. A mistyped name would leave its programs pending for ever.
pub(crate) fn warnings_of_unknown_languages(names: &[String]) -> Vec<String> {
    let built_in = built_in_language_names().join(", ");
    let unknown = names.iter().filter(|name| find_built_in_language(name).is_none());
    unknown
        .map(|name| format!("`{name}` is none of {built_in}, so runners need a file that describes it"))
        .collect()
}

/// Splits a comma-separated list of names. An empty text has none.
pub(crate) fn split_names(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// Parses a size such as `9` or `9x9`, and returns the usual shape for that side.
pub(crate) fn parse_size(text: &str) -> Result<Shape, String> {
    let side = match text.split_once('x') {
        Some((rows, columns)) if rows == columns => rows,
        _ => text,
    };
    let side = side.parse().map_err(|_| "write a side as a number, such as 9")?;
    Shape::for_side(side).map_err(|error| error.to_string())
}
