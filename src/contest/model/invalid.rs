//! A request's field that breaks a rule, and the checks that many fields share.

use std::fmt::Display;

use crate::{
    format::ReadOptions,
    limits::{MAX_NAME_CHARS, MAX_NOTE_CHARS},
    sudoku::EulerFault,
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {message}")]
pub(crate) struct Invalid {
    /// The field's path, such as `tests[2].input`.
    pub field: String,
    pub message: String,
    pub flaw: Flaw,
}

/// The kinds of [`Invalid`] that a program may want to tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    Other,
    PastLimit,
    UnreadableText,
    NoSolution,
    SeveralSolutions,
    Undecided,
    AnswerDisagrees,
}

impl From<EulerFault> for Flaw {
    fn from(fault: EulerFault) -> Self {
        match fault {
            EulerFault::NotClassic => Self::Other,
            EulerFault::NoSolution => Self::NoSolution,
            EulerFault::SeveralSolutions => Self::SeveralSolutions,
            EulerFault::Undecided => Self::Undecided,
        }
    }
}

impl Invalid {
    pub fn new(field: impl Into<String>, message: impl Display) -> Self {
        Self { field: field.into(), message: message.to_string(), flaw: Flaw::Other }
    }

    pub fn missing(field: impl Into<String>) -> Self {
        Self::new(field, "is required")
    }

    pub fn unchangeable(field: impl Into<String>) -> Self {
        Self::new(field, "cannot be changed by an update")
    }

    /// `limit` is a number with its unit, such as `100 problems a contest`.
    pub fn past_limit(field: impl Into<String>, limit: impl Display) -> Self {
        Self::new(field, format!("past the limit of {limit}")).with_flaw(Flaw::PastLimit)
    }

    pub fn with_flaw(self, flaw: Flaw) -> Self {
        Self { flaw, ..self }
    }

    /// Puts `parent` before the field's path: `title` under `contest` is `contest.title`.
    pub fn under(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

pub(crate) fn required<T>(field: &str, value: Option<T>) -> Result<T, Invalid> {
    value.ok_or_else(|| Invalid::missing(field))
}

/// Converts each item of the list `field`. An error's path says which item failed.
pub(crate) fn convert_each<T, U>(
    field: &str,
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(T) -> Result<U, Invalid>,
) -> Result<Vec<U>, Invalid> {
    items
        .into_iter()
        .enumerate()
        .map(|(index, item)| convert(item).map_err(|error| error.under(format!("{field}[{index}]"))))
        .collect()
}

pub(crate) fn checked_text(field: &str, text: String, max_chars: usize) -> Result<String, Invalid> {
    if text.chars().count() > max_chars {
        return Err(Invalid::past_limit(field, format!("{max_chars} characters")));
    }
    Ok(text)
}

pub(crate) fn check_read_options(options: &ReadOptions) -> Result<(), Invalid> {
    if let Some(column) = &options.column {
        checked_text("read_options.column", column.to_string(), MAX_NAME_CHARS)?;
    }
    Ok(())
}

/// Checks a title or a display name. A blank name becomes `id`.
pub(super) fn checked_name(field: &str, name: String, id: &str) -> Result<String, Invalid> {
    let name = if name.trim().is_empty() { id.to_owned() } else { name };
    checked_text(field, name, MAX_NAME_CHARS)
}

/// Checks an announcement or a reason, which may not be blank.
pub(super) fn checked_note(field: &str, note: String) -> Result<String, Invalid> {
    if note.trim().is_empty() {
        return Err(Invalid::missing(field));
    }
    checked_text(field, note, MAX_NOTE_CHARS)
}
