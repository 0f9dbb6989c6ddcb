//! A message from the jury to everybody in a contest.

use super::{Invalid, Moment, invalid::checked_note};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Announcement {
    /// Counts from 1 in each contest.
    pub number: u32,
    pub time: Moment,
    pub text: String,
}

impl Announcement {
    pub fn new(number: u32, time: Moment, text: String) -> Result<Self, Invalid> {
        Ok(Self { number, time, text: checked_note("text", text)? })
    }
}
