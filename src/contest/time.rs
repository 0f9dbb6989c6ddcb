use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

const MICROS_PER_MINUTE: i64 = 60_000_000;

/// An instant, in microseconds since 1970 in UTC.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment(pub i64);

impl Moment {
    /// Whole minutes since `start`, which is not later.
    pub fn minutes_since(self, start: Self) -> u32 {
        u32::try_from((self.0 - start.0) / MICROS_PER_MINUTE).unwrap_or(u32::MAX)
    }

    pub fn plus_minutes(self, minutes: u32) -> Self {
        Self(self.0 + i64::from(minutes) * MICROS_PER_MINUTE)
    }

    pub fn millis_since(self, start: Self) -> i64 {
        (self.0 - start.0).div_euclid(1_000)
    }

    pub fn whole_millisecond(self) -> Self {
        Self(self.0 - self.0.rem_euclid(1_000))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_microsecond(self.0).unwrap_or(Timestamp::MAX)
    }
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

/// A length of time as `H:MM:SS.mmm`.
pub(crate) fn clock_text(millis: i64) -> String {
    let (sign, millis) = (if millis < 0 { "-" } else { "" }, millis.abs());
    format!(
        "{sign}{}:{:02}:{:02}.{:03}",
        millis / 3_600_000,
        millis / 60_000 % 60,
        millis / 1_000 % 60,
        millis % 1_000
    )
}
