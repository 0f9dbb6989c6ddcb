//! Results go to standard output, and messages and progress to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::wire::to_json;

const BUFFER_BYTES: usize = 64 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Text,
    Json,
}

impl Style {
    /// Prints `message` as JSON, or what `describe` makes of it.
    pub fn show<M: prost::Name>(self, message: M, describe: impl FnOnce(M) -> String) -> Result<()> {
        match self {
            Self::Json => json(&to_json(&message)?),
            Self::Text => line(describe(message)),
        }
    }
}

pub(super) fn bytes(bytes: &[u8]) -> Result<()> {
    let mut output = io::stdout().lock();
    Ok(output.write_all(bytes).and_then(|()| output.flush())?)
}

pub(super) fn line(text: impl Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

pub(super) fn json(value: &impl serde::Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(value)?)
}

pub(super) fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}"); // there is nowhere left to report a failure
}

/// Somebody's text, with nothing in it that a terminal would obey.
pub(super) fn harmless(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            c.escape_default().collect()
        } else {
            String::from(c)
        }
    };
    text.replace("\r\n", "\n").chars().map(escape).collect()
}

pub(super) fn table<H: Display, R: IntoIterator<Item = String>>(
    headings: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = R>,
) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::NOTHING)
        .set_header(headings.into_iter().map(|heading| heading.to_string()));
    for row in rows {
        table.add_row(row.into_iter().map(|cell| harmless(&cell).replace(['\n', '\t'], " ")));
    }
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt()
}

/// A bar that is drawn only on a terminal, and gone when it is dropped.
pub(super) fn progress(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// A stream of results: lines, or the items of one JSON array.
pub(super) struct Items {
    output: BufWriter<Stdout>,
    style: Style,
    any: bool,
}

impl Items {
    pub fn new(style: Style) -> Self {
        Self { output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()), style, any: false }
    }

    /// Writes whole lines, each an item.
    #[inline]
    pub fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        if self.style == Style::Text {
            return self.output.write_all(lines);
        }
        for item in lines.split(|&byte| byte == b'\n').filter(|item| !item.is_empty()) {
            self.output.write_all(if std::mem::replace(&mut self.any, true) { b",\n" } else { b"[\n" })?;
            self.output.write_all(item)?;
        }
        Ok(())
    }

    /// Not called after an error, so that a cut-off array does not pass for a whole one.
    pub fn finish(mut self) -> Result<()> {
        if self.style == Style::Json {
            self.output.write_all(if self.any { b"\n]\n" } else { b"[]\n" })?;
        }
        Ok(self.output.flush()?)
    }
}
