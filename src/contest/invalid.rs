use std::fmt::Display;

use crate::{limits::MAX_NAME_CHARS, sudoku::EulerFault};

/// A field of a request that breaks a rule.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {problem}")]
pub(crate) struct Invalid {
    /// Its path, such as `tests[2].input`.
    pub field: String,
    pub problem: String,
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
    pub fn new(field: impl Into<String>, problem: impl Display) -> Self {
        Self { field: field.into(), problem: problem.to_string(), flaw: Flaw::Other }
    }

    /// `limit` is a number with its unit, such as `100 problems a contest`.
    pub fn past_limit(field: impl Into<String>, limit: impl Display) -> Self {
        Self::new(field, format!("past the limit of {limit}")).of(Flaw::PastLimit)
    }

    pub fn of(self, flaw: Flaw) -> Self {
        Self { flaw, ..self }
    }

    /// The same fault, seen from the message that holds this one as `parent`.
    pub fn under(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

pub(crate) fn checked_text(field: &str, text: String, most_chars: usize) -> Result<String, Invalid> {
    match text.chars().count() <= most_chars {
        true => Ok(text),
        false => Err(Invalid::past_limit(field, format!("{most_chars} characters"))),
    }
}

/// A title or a display name, which is `id` if left empty.
pub(crate) fn checked_name(field: &str, name: String, id: &str) -> Result<String, Invalid> {
    checked_text(field, if name.trim().is_empty() { id.to_owned() } else { name }, MAX_NAME_CHARS)
}
