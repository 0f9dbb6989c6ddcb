//! Reads a problem's statement from its file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::file_names::has_extension;
use crate::{
    cli::terminal::{failure::bad_file, input::read_text},
    contest::checked_text,
    limits::{MAX_STATEMENT_CHARS, MAX_TEST_INPUT_BYTES},
    wire::v1,
};

/// A problem need not have a statement.
pub(super) fn find_statement(problem_folder: &Path) -> Option<PathBuf> {
    ["statement.md", "statement.txt"]
        .into_iter()
        .map(|name| problem_folder.join(name))
        .find(|path| path.is_file())
}

/// Gives `problem` the statement in this file, which is Markdown if its name says so.
pub(crate) fn read_statement(path: &Path, problem: &mut v1::Problem) -> Result<()> {
    let text = read_text(path, MAX_TEST_INPUT_BYTES)?;
    problem.statement =
        checked_text("statement", text, MAX_STATEMENT_CHARS).map_err(|error| bad_file(path, error))?;
    let is_markdown = has_extension(path, "md") || has_extension(path, "markdown");
    problem.set_statement_format(if is_markdown {
        v1::StatementFormat::Markdown
    } else {
        v1::StatementFormat::Plain
    });
    Ok(())
}
