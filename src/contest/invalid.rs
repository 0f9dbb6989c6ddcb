use std::fmt::Display;

use crate::limits::NAME_CHARS;

/// A field of a request that breaks a rule.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {problem}")]
pub(crate) struct Invalid {
    /// Its path, such as `tests[2].input`.
    pub field: String,
    pub problem: String,
}

impl Invalid {
    pub fn new(field: impl Into<String>, problem: impl Display) -> Self {
        Self { field: field.into(), problem: problem.to_string() }
    }

    /// The same fault, seen from the message that holds this one as `parent`.
    pub fn under(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

pub(crate) fn checked_text(field: &str, text: String, most_chars: usize) -> Result<String, Invalid> {
    match text.chars().count() {
        count if count > most_chars => {
            Err(Invalid::new(field, format!("{count} characters is past the limit of {most_chars}")))
        }
        _ => Ok(text),
    }
}

/// A title or a display name, which is `id` if left empty.
pub(crate) fn checked_name(field: &str, name: String, id: &str) -> Result<String, Invalid> {
    checked_text(field, if name.trim().is_empty() { id.to_owned() } else { name }, NAME_CHARS)
}
