//! Times and lengths of time, as people write them in `contest.toml` and in flags.

use std::str::FromStr;

use jiff::{
    Span, SpanRelativeTo, Timestamp, civil,
    fmt::temporal::DateTimeParser,
    tz::{Disambiguation, TimeZone},
};

use crate::{
    contest::{ContestTimes, Length, Moment},
    format::escape,
};

/// Zone names that mean an offset of zero, everywhere and all year.
const NAMES_OF_UTC: [&str; 3] = ["UTC", "GMT", "Z"];
const MAX_ABBREVIATION_LETTERS: usize = 5;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum When {
    At(Moment),
    #[default]
    Now,
    /// A length such as `+90m` or `-5m`. What it counts from depends on the flag or key.
    Relative(Length),
}

impl When {
    /// Returns the absolute time. A relative time counts from `base`.
    pub fn resolve(self, now: Moment, base: Moment) -> Moment {
        match self {
            Self::At(time) => time,
            Self::Now => now,
            Self::Relative(length) => base.plus(length),
        }
    }
}

/// A contest's times, as its manifest has them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct WrittenTimes {
    pub start: When,
    pub end: When,
    pub freeze: Option<When>,
}

impl WrittenTimes {
    /// A relative end or freeze counts from `start`.
    pub fn resolve(self, now: Moment, start: Moment) -> ContestTimes {
        let freeze = self.freeze.map(|freeze| freeze.resolve(now, start));
        ContestTimes { start, end: self.end.resolve(now, start), freeze }
    }
}

impl FromStr for When {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("now") {
            Ok(Self::Now)
        } else if text.starts_with(['+', '-']) {
            parse_length(text).map(Self::Relative)
        } else {
            let time = in_standard_form(text).and_then(|standard| parse_standard_form(&standard));
            time.map(|time| Self::At(time.into())).map_err(|fault| format!("`{}` {fault}", escape(text)))
        }
    }
}

pub(crate) fn parse_length(text: &str) -> Result<Length, String> {
    let text = text.trim();
    let fault = || format!("`{}` is no length of time, such as +90m, +2h30m or +11w", escape(text));
    let span: Span = text.parse().map_err(|_| fault())?;
    let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).map_err(|_| fault())?;
    i64::try_from(length.as_micros()).map(Length).map_err(|_| fault())
}

/// Rewrites the offset or zone in the form of RFC 9557: `+01:00`, `[Europe/Berlin]`, or both.
fn in_standard_form(text: &str) -> Result<String, String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_standard = text.parse::<Timestamp>().is_ok() || text.parse::<civil::DateTime>().is_ok();
    let (local_time, zone) = text.split_at(end_of_time_of_day(&text));
    if is_standard || local_time.parse::<civil::DateTime>().is_err() {
        return Ok(text);
    }
    // Text that is copied from a web page often has a true minus sign.
    let zone = zone.replace('\u{2212}', "-").replace(['(', ')', '[', ']'], " ");
    let mut words: Vec<&str> = zone.split_whitespace().collect();
    if words.iter().any(|word| is_half_of_day(word)) {
        return Err("has AM or PM; write the time on the 24-hour clock".to_owned());
    }
    // `UTC +1` says the same as `+1`.
    if matches!(words[..], [first, second] if is_utc(first) && second.starts_with(['+', '-'])) {
        words.remove(0);
    }
    let offset = words.first().and_then(|word| standard_offset(word));
    match (offset, &words[..]) {
        (Some(offset), [_]) => Ok(format!("{local_time}{offset}")),
        // An abbreviation after a numeric offset only repeats it, as in `+0100 CET`.
        (Some(offset), [first, name]) if !is_utc(first) && is_abbreviation(name) => {
            Ok(format!("{local_time}{offset}"))
        }
        (Some(offset), [_, name]) if !is_abbreviation(name) => Ok(format!("{local_time}{offset}[{name}]")),
        (None, [name]) if is_abbreviation(name) => Err(format!(
            "has the abbreviation {name}, which can mean more than one offset; \
             write an offset such as +01:00, or a zone such as Europe/Berlin"
        )),
        (None, [name]) if name.starts_with(char::is_alphabetic) => Ok(format!("{local_time}[{name}]")),
        _ => Err("does not end in one offset or zone, such as +01:00, UTC or Europe/Berlin".to_owned()),
    }
}

/// Returns the index just past the time of day, which is found by the first colon, or 0 if there is no colon.
fn end_of_time_of_day(text: &str) -> usize {
    let Some(colon) = text.find(':') else {
        return 0;
    };
    let rest = text[colon..].trim_start_matches(|next: char| next.is_ascii_digit() || ":.,".contains(next));
    text.len() - rest.len()
}

fn is_utc(word: &str) -> bool {
    NAMES_OF_UTC.iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn is_half_of_day(word: &str) -> bool {
    matches!(word.replace('.', "").to_ascii_uppercase().as_str(), "AM" | "PM")
}

fn is_abbreviation(word: &str) -> bool {
    if word.len() > MAX_ABBREVIATION_LETTERS || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    match TimeZone::get(word) {
        // The zone database lists a few abbreviations as zones, but they mislead: its CET has summer time and its EST
        // has none. Its other short names, such as Japan, are not all capitals.
        Ok(zone) => !zone.iana_name().is_some_and(|name| name.contains(char::is_lowercase)),
        Err(_) => word == word.to_ascii_uppercase() || word == word.to_ascii_lowercase(),
    }
}

/// Reads `UTC`, `+1`, `+0100`, `GMT+5:30` and their like. A plus always means ahead of UTC.
fn standard_offset(word: &str) -> Option<String> {
    if is_utc(word) {
        return Some("+00:00".to_owned());
    }
    let (name, signed_number) = word.split_at(word.find(['+', '-'])?);
    let (sign, number) = signed_number.split_at(1);
    let is_number = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
    if !is_number || !(name.is_empty() || is_utc(name)) {
        return None;
    }
    let has_one_digit_for_hours = number.find(':').unwrap_or(number.len()) == 1;
    let padding = if has_one_digit_for_hours { "0" } else { "" };
    Some(format!("{sign}{padding}{number}"))
}

fn parse_standard_form(text: &str) -> Result<Timestamp, String> {
    if text.ends_with(']') {
        return parse_with_zone(text);
    }
    if let Ok(time) = text.parse::<Timestamp>() {
        return Ok(time);
    }
    match text.parse::<civil::DateTime>() {
        Ok(time) => {
            Err(format!("has no zone or offset; write {time}Z, {time}+01:00 or {time}[Europe/Berlin]"))
        }
        Err(_) => Err("is no time; write 2027-03-06T10:00:00+01:00, now, or +90m".to_owned()),
    }
}

/// Parses a time in a named zone. A time that a clock change skips or repeats is refused, not guessed.
fn parse_with_zone(text: &str) -> Result<Timestamp, String> {
    let parse_as = |choice| {
        let parser = DateTimeParser::new().disambiguation(choice);
        parser.parse_zoned_datetime(text).map_err(|error| format!("cannot be read: {error}"))
    };
    let earlier = parse_as(Disambiguation::Earlier)?;
    let later = parse_as(Disambiguation::Later)?;
    if earlier.timestamp() == later.timestamp() {
        Ok(earlier.timestamp())
    } else if earlier.datetime() == later.datetime() {
        Err(format!(
            "is ambiguous, because it comes twice when the clocks go back; write the offset {} or {}",
            earlier.strftime("%:z"),
            later.strftime("%:z")
        ))
    } else {
        Err("does not exist, because it is skipped when the clocks go forward".to_owned())
    }
}
