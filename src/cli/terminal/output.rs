//! Prints results to standard output, as text, tables or JSON, and messages to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::Result;

use crate::wire::to_json;

/// How results are printed: as text, or as JSON with `--json`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Style {
    Text,
    Json,
}

impl Style {
    /// Prints a message of the API, either as JSON or as the text that `describe` makes of it.
    pub fn print<M: prost::Name>(self, message: M, describe: impl FnOnce(M) -> String) -> Result<()> {
        match self {
            Self::Json => json(&to_json(&message)?),
            Self::Text => line(describe(message)),
        }
    }
}

pub(crate) fn bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()?;
    Ok(())
}

pub(crate) fn line(text: impl Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

pub(crate) fn json(value: &impl serde::Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(value)?)
}

/// Prints a message to standard error, apart from the results.
pub(crate) fn note(text: impl Display) {
    // If standard error cannot be written, there is nowhere left to report that.
    _ = writeln!(io::stderr(), "{text}");
}

/// Makes somebody else's text safe to print. A terminal would obey the control characters in it.
pub(crate) fn escape_controls(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

const SPACES_BETWEEN_COLUMNS: u16 = 2;

/// Formats a table with one line for each row, and makes its cells safe to print.
pub(crate) fn table<Heading: Display, Row: IntoIterator<Item = String>>(
    headings: impl IntoIterator<Item = Heading>,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_header(headings.into_iter().map(|heading| heading.to_string()));
    for row in rows {
        table.add_row(row.into_iter().map(|cell| escape_controls(&cell).replace(['\n', '\t'], " ")));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, SPACES_BETWEEN_COLUMNS));
    }
    table.trim_fmt()
}
