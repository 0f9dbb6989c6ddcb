//! Reads the names of programming languages, as people type them.

use crate::runner::Languages;

/// Gives the built-in name for `C++`, `Python` or `js`. Any other name is left for a runner's own table.
pub(crate) fn parse_language(text: &str) -> Result<String, String> {
    let languages = Languages::built_in().map_err(|error| error.to_string())?;
    Ok(languages.find(text.trim()).unwrap_or(text.trim()).to_owned())
}

/// Reads names that are parted by commas. An empty text has none.
pub(crate) fn parse_language_list(text: &str) -> Result<Vec<String>, String> {
    text.split(',').filter(|name| !name.trim().is_empty()).map(parse_language).collect()
}

/// A mistyped name would leave its programs pending for ever.
pub(crate) fn warnings_of_unknown_languages(names: &[String]) -> Vec<String> {
    let Ok(languages) = Languages::built_in() else { return Vec::new() };
    let built_in = languages.names().join(", ");
    let unknown = names.iter().filter(|name| languages.find(name).is_none());
    unknown
        .map(|name| format!("`{name}` is none of {built_in}, so runners need a file that describes it"))
        .collect()
}
