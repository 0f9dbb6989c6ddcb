//! Reads the names of programming languages, as people type them.

use crate::{
    import::{LanguageTable, split_names},
    runner::Languages,
};

impl LanguageTable for Languages {
    fn names(&self) -> Vec<&str> {
        Languages::names(self)
    }

    fn find(&self, word: &str) -> Option<&str> {
        Languages::find(self, word)
    }
}

pub(crate) fn parse_language(text: &str) -> Result<String, String> {
    Ok(Languages::built_in().map_err(|error| error.to_string())?.usual_name(text))
}

/// Parses a comma-separated list of languages. An empty text has none.
pub(crate) fn parse_language_list(text: &str) -> Result<Vec<String>, String> {
    split_names(text).iter().map(|name| parse_language(name)).collect()
}

pub(crate) fn warnings_of_unknown_languages(names: &[String]) -> Vec<String> {
    Languages::built_in().map(|languages| languages.warnings_of_unknown(names)).unwrap_or_default()
}
