//! Reads a problem's statement from its file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{encoding::ContestEncoding, file_names::has_extension};
use crate::{
    cli::terminal::failure::bad_file,
    contest::checked_text,
    format::{latex::without_latex_comments, markdown::without_comments},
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
pub(crate) fn read_statement(
    path: &Path,
    encoding: ContestEncoding,
    problem: &mut v1::Problem,
) -> Result<()> {
    let is_markdown = has_extension(path, "md") || has_extension(path, "markdown");
    let text = encoding.read_or_guess(path, MAX_TEST_INPUT_BYTES)?;
    let text = if is_markdown {
        without_comments(&text)
    } else if has_extension(path, "tex") {
        without_latex_comments(&text)
    } else {
        text
    };
    problem.statement =
        checked_text("statement", text, MAX_STATEMENT_CHARS).map_err(|error| bad_file(path, error))?;
    problem.set_statement_format(if is_markdown {
        v1::StatementFormat::Markdown
    } else {
        v1::StatementFormat::Plain
    });
    Ok(())
}
