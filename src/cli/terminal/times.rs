//! The clock, and times as people read them.

use anyhow::Result;
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

use super::failure::bad_input;
pub(crate) use crate::import::{When, parse_length};
use crate::{contest::Moment, wire::required_moment};

const MICROS_PER_SECOND: i64 = 1_000_000;

impl When {
    /// Returns the absolute time. A relative time counts from now.
    pub fn resolve_from_now(self) -> prost_types::Timestamp {
        let now = now();
        self.resolve(now, now).into()
    }
}

pub(crate) fn now() -> Moment {
    Timestamp::now().into()
}

/// Returns the current time rounded down to the second, which is when a contest that starts "now" starts.
pub(crate) fn start_of_this_second() -> Moment {
    Moment(Timestamp::now().as_second() * MICROS_PER_SECOND)
}

/// Fails if the time is unset or out of range.
pub(crate) fn from_wire(time: Option<prost_types::Timestamp>) -> Result<Moment> {
    required_moment("time", time).map_err(bad_input)
}

/// Writes a time in the user's own zone, with its offset. An unset time gives an empty text.
pub(crate) fn local_text(time: Option<prost_types::Timestamp>) -> String {
    let Ok(time) = required_moment("time", time) else {
        return String::new();
    };
    ZonedDateTime::new(time.timestamp(), TimeZone::system()).strftime("%F %T%:z").to_string()
}

/// Like [`local_text`], without the seconds and the offset.
pub(crate) fn local_minute_text(time: Option<prost_types::Timestamp>) -> String {
    local_text(time).chars().take("2027-03-06 10:00".len()).collect()
}
