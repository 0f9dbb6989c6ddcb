//! A contestant's own start, and the time that the jury has added for them.

use super::{Invalid, Length, Moment};
use crate::limits::MAX_WINDOW_DAYS;

/// What a contestant's window is made from, in a contest that has a duration.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct OwnClock {
    pub start: Option<Moment>,
    /// The end that was promised at the start, without any extension. The bonus counts to it.
    pub bonus_end: Option<Moment>,
    /// What the jury has added to the duration.
    pub extension: Length,
}

impl OwnClock {
    /// A negative `length` takes an earlier extension back.
    pub fn extended_by(self, length: Length) -> Result<Self, Invalid> {
        let extension = Length(self.extension.0.saturating_add(length.0));
        if extension < Length::default() {
            return Err(Invalid::new("length", "takes back more time than has been added"));
        }
        Ok(Self { extension: check_window_length("length", extension)?, ..self })
    }
}

pub(super) fn check_window_length(field: &str, length: Length) -> Result<Length, Invalid> {
    if length > Length::from_days(MAX_WINDOW_DAYS) {
        return Err(Invalid::past_limit(field, format!("{MAX_WINDOW_DAYS} days")));
    }
    Ok(length)
}
