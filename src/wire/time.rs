use prost_types::Timestamp;

use crate::contest::{Invalid, Moment};

/// The start of the year 9999, in seconds.
const LATEST: i64 = 253_370_764_800;

impl From<Moment> for Timestamp {
    fn from(Moment(micros): Moment) -> Self {
        Self { seconds: micros.div_euclid(1_000_000), nanos: micros.rem_euclid(1_000_000) as i32 * 1_000 }
    }
}

/// Nanoseconds are rounded down to microseconds.
pub(crate) fn optional_moment(field: &str, time: Option<Timestamp>) -> Result<Option<Moment>, Invalid> {
    let convert = |Timestamp { seconds, nanos }| match (seconds, nanos) {
        (0..LATEST, 0..1_000_000_000) => Ok(Moment(seconds * 1_000_000 + i64::from(nanos / 1_000))),
        _ => Err(Invalid::new(field, "is not a time from 1970 to 9998")),
    };
    time.map(convert).transpose()
}

pub(crate) fn required_moment(field: &str, time: Option<Timestamp>) -> Result<Moment, Invalid> {
    super::required(field, optional_moment(field, time)?)
}
