//! Reads the names of programming languages, as people type them.

use std::convert::Infallible;

use crate::{contest::usual_language_name, import::split_names};

pub(crate) fn parse_language(text: &str) -> Result<String, Infallible> {
    Ok(usual_language_name(text))
}

/// Parses a comma-separated list of languages. An empty text has none.
pub(crate) fn parse_language_list(text: &str) -> Result<Vec<String>, Infallible> {
    Ok(split_names(text).iter().map(|name| usual_language_name(name)).collect())
}
