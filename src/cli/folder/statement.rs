//! Reads the statement in a problem's folder.

use std::path::Path;

use anyhow::Result;

use crate::{
    cli::terminal::{failure::bad_file, input::read_text},
    contest::checked_text,
    limits::{MAX_STATEMENT_CHARS, MAX_TEST_INPUT_BYTES},
};

/// A problem need not have a statement.
pub(super) fn read_statement(problem_folder: &Path) -> Result<Option<String>> {
    for name in ["statement.md", "statement.txt"] {
        let path = problem_folder.join(name);
        if path.is_file() {
            let text = read_text(&path, MAX_TEST_INPUT_BYTES)?;
            return checked_text("statement", text, MAX_STATEMENT_CHARS)
                .map(Some)
                .map_err(|error| bad_file(&path, error));
        }
    }
    Ok(None)
}
