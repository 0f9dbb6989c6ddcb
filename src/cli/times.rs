//! Times as people write and read them.

use std::str::FromStr;

use anyhow::Result;
use jiff::{Span, SpanRelativeTo, Timestamp, ZonedDateTime, civil, tz::TimeZone};

use super::failure::bad_input;
use crate::{contest::Moment, format::escape, wire::optional_moment};

#[derive(Debug, Clone, Copy)]
pub(super) enum When {
    At(Moment),
    Now,
    /// Microseconds after a time that the context gives.
    After(i64),
}

impl FromStr for When {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (text, shown) = (text.trim(), escape(text.trim()));
        if text.eq_ignore_ascii_case("now") {
            return Ok(Self::Now);
        }
        if text.starts_with(['+', '-']) {
            let length =
                text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
            let micros = length.ok().and_then(|length| i64::try_from(length.as_micros()).ok());
            return micros
                .map(Self::After)
                .ok_or_else(|| format!("`{shown}` is no length of time, such as +90m, +2h30m or +11w"));
        }
        if text.ends_with(']') {
            // A time that a clock change skips or repeats is refused, not guessed.
            let parser =
                jiff::fmt::temporal::DateTimeParser::new().disambiguation(jiff::tz::Disambiguation::Reject);
            return parser
                .parse_zoned_datetime(text)
                .map(|time| Self::At(time.timestamp().into()))
                .map_err(|error| format!("`{shown}`: {error}"));
        }
        text.parse::<Timestamp>().map(|time| Self::At(time.into())).map_err(|_| {
            match text.parse::<civil::DateTime>() {
                Ok(time) => format!(
                    "`{shown}` has no zone or offset; write {time}Z, {time}+01:00 or {time}[Europe/Berlin]"
                ),
                Err(_) => format!("`{shown}` is no time; write 2027-03-06T10:00:00+01:00, now, or +90m"),
            }
        })
    }
}

impl When {
    pub fn resolve(self, now: Moment, base: Moment) -> Moment {
        match self {
            Self::At(time) => time,
            Self::Now => now,
            Self::After(micros) => Moment(base.0.saturating_add(micros)),
        }
    }

    /// For a flag whose lengths count from now.
    pub fn on_wire(self) -> prost_types::Timestamp {
        self.resolve(now(), now()).into()
    }
}

pub(super) fn now() -> Moment {
    Timestamp::now().into()
}

/// The start of this second, for a contest that starts now.
pub(super) fn this_second() -> Moment {
    Moment(Timestamp::now().as_second() * 1_000_000)
}

pub(super) fn moment(time: Option<prost_types::Timestamp>) -> Result<Moment> {
    crate::wire::required_moment("time", time).map_err(bad_input)
}

/// In the reader's own zone, with its offset.
pub(super) fn show(time: Option<prost_types::Timestamp>) -> String {
    let zoned = optional_moment("time", time)
        .ok()
        .flatten()
        .map(|time| ZonedDateTime::new(time.timestamp(), TimeZone::system()));
    zoned.map(|time| time.strftime("%F %T%:z").to_string()).unwrap_or_default()
}
