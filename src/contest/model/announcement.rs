//! A message from the jury to everybody in a contest.

use super::{ContestSettings, Invalid, Moment, invalid::checked_note};

/// When a message to everybody reaches a contestant. This is fixed when the message is posted, since the start may move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Delivery {
    AtOnce,
    /// Windows were running, so the message may speak of a problem.
    AtOwnStart,
}

impl Delivery {
    pub fn of_message_at(time: Moment, contest: &ContestSettings) -> Self {
        if contest.duration.is_some() && time >= contest.start { Self::AtOwnStart } else { Self::AtOnce }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Announcement {
    /// Counts from 1 in each contest.
    pub number: u32,
    pub time: Moment,
    pub text: String,
    pub delivery: Delivery,
}

impl Announcement {
    pub fn new(number: u32, time: Moment, text: String, contest: &ContestSettings) -> Result<Self, Invalid> {
        Ok(Self {
            number,
            time,
            text: checked_note("text", text)?,
            delivery: Delivery::of_message_at(time, contest),
        })
    }
}
