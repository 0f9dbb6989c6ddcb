//! Points in time, and lengths of time as text.

use std::fmt;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Invalid;

const MICROS_PER_MINUTE: i64 = 60_000_000;
const START_OF_YEAR_9999_MICROS: i64 = 253_370_764_800 * 1_000_000;

/// An instant, in microseconds since 1970 in UTC.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment(pub i64);

impl Moment {
    /// The time that the request's `field` states, rounded down to a microsecond.
    pub fn from_unix_time(field: &str, seconds: i64, nanos: i32) -> Result<Self, Invalid> {
        if !(0..1_000_000_000).contains(&nanos) {
            return Err(out_of_range(field));
        }
        Self(seconds.saturating_mul(1_000_000).saturating_add(i64::from(nanos / 1_000))).checked(field)
    }

    pub(super) fn checked(self, field: &str) -> Result<Self, Invalid> {
        if (0..START_OF_YEAR_9999_MICROS).contains(&self.0) { Ok(self) } else { Err(out_of_range(field)) }
    }

    pub fn require_not_after(self, field: &str, now: Self) -> Result<(), Invalid> {
        if self > now {
            return Err(Invalid::new(field, format!("{self} is in the future; the server's time is {now}")));
        }
        Ok(())
    }

    pub fn plus(self, length: Length) -> Self {
        Self(self.0.saturating_add(length.0))
    }

    pub fn since(self, start: Self) -> Length {
        Length(self.0 - start.0)
    }

    /// Whole minutes since `start`, which must not be later than this.
    pub fn minutes_since(self, start: Self) -> u32 {
        u32::try_from((self.0 - start.0) / MICROS_PER_MINUTE).unwrap_or(u32::MAX)
    }

    pub fn plus_minutes(self, minutes: u32) -> Self {
        self.plus(Length::from_minutes(minutes))
    }

    pub fn plus_duration(self, duration: std::time::Duration) -> Self {
        self.plus_millis(duration.as_millis() as i64)
    }

    pub fn plus_millis(self, millis: i64) -> Self {
        Self(self.0 + millis * 1_000)
    }

    pub fn millis_since(self, start: Self) -> i64 {
        self.since(start).millis()
    }

    pub fn whole_millisecond(self) -> Self {
        Self(self.0 - self.0.rem_euclid(1_000))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_microsecond(self.0).unwrap_or(Timestamp::MAX)
    }
}

fn out_of_range(field: &str) -> Invalid {
    Invalid::new(field, "is not a time from 1970 to 9998")
}

impl From<Timestamp> for Moment {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_microsecond())
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}", self.timestamp())
    }
}

/// A length of time, in microseconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Length(pub i64);

impl Length {
    pub fn from_minutes(minutes: u32) -> Self {
        Self(i64::from(minutes) * MICROS_PER_MINUTE)
    }

    pub(super) fn from_days(days: i64) -> Self {
        Self(days * 24 * 60 * MICROS_PER_MINUTE)
    }

    pub fn millis(self) -> i64 {
        self.0.div_euclid(1_000)
    }
}

/// Writes the length as in `1h 30m`.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", SignedDuration::from_micros(self.0))
    }
}

/// A length of time as `H:MM:SS.mmm`.
pub(crate) fn clock_text(millis: i64) -> String {
    let sign = if millis < 0 { "-" } else { "" };
    let millis = millis.abs();
    format!(
        "{sign}{}:{:02}:{:02}.{:03}",
        millis / 3_600_000,
        millis / 60_000 % 60,
        millis / 1_000 % 60,
        millis % 1_000
    )
}
