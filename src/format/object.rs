//! A JSON object with boards in one of its members.

use std::{collections::VecDeque, fmt, io::Read};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Found, ReadError, ReadOptions, Reader, Setting, data_set, error::Spot, lines::Lines};
use crate::limits::MAX_JSON_OBJECT_BYTES;

/// Whether the brace at `at` of the next line opens an object, and not a list as C writes one.
pub(super) fn starts_at<R: Read>(lines: &mut Lines<R>, at: usize) -> Result<bool, ReadError> {
    lines.peek(1)?;
    let ahead = lines.ahead();
    let rest = ahead[0].text[at + 1..].trim_start();
    let rest = if rest.is_empty() { ahead.get(1).map_or("", |next| next.text.trim_start()) } else { rest };
    Ok(rest
        .strip_prefix(['"', '\''])
        .and_then(|key| key.split_once(['"', '\'']))
        .is_some_and(|(_, after)| after.trim_start().starts_with(':')))
}

/// Reads the object at `at` of the next line. It leaves the line where the object ends as the next
/// one, and returns the index after its end.
pub(super) fn read<R: Read>(
    lines: &mut Lines<R>,
    at: usize,
    options: &ReadOptions,
    ready: &mut VecDeque<Found>,
) -> Result<usize, ReadError> {
    let origin = lines.ahead()[0].spot(at);
    let (mut text, end) = gather(lines, origin)?;
    if !text.contains('"') {
        // As Python prints a dict. Each replacement keeps its length, and so every column.
        let twins = [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false")];
        text = twins.into_iter().fold(text, |text, (python, json)| text.replace(python, json));
    }
    let members = serde_json::Deserializer::from_str(&text).deserialize_map(Members).map_err(|error| {
        let spot = Spot { line: error.line().max(1), column: error.column().max(1) };
        let cause = error.to_string();
        spot.within(origin).error(format!("bad JSON: {}", cause.split(" at line").next().unwrap_or_default()))
    })?;
    let names: Vec<_> = members.iter().map(|(name, _)| name.as_str()).collect();
    let is_wrapper = |index: usize| members[index].1.get().contains('{');
    let holds_board =
        |index: usize| data_set::is_meant_as_board(&members[index].1.get().replace("\\n", "\n"));
    let (index, inner) = match data_set::choose_column(&names, holds_board, options) {
        Ok(index) if !is_wrapper(index) => (index, options.within_column()),
        chosen => match (0..names.len()).filter(|&index| is_wrapper(index)).collect::<Vec<_>>()[..] {
            _ if chosen.is_ok() && options.column.is_some() => {
                (chosen.unwrap_or_default(), options.within_column())
            }
            [only] if options.column.is_some() || !(0..names.len()).any(|i| i != only && holds_board(i)) => {
                (only, options.clone())
            }
            _ => (chosen.map_err(|cause| origin.error(cause).settled_by(Setting::Column))?, options.clone()),
        },
    };
    let value = members[index].1.get();
    let before = &text[..value.as_ptr().addr() - text.as_ptr().addr()];
    let column = before.len() - before.rfind('\n').map_or(0, |at| at + 1);
    // The brackets below shift the value's first line by one.
    let start = Spot { line: before.matches('\n').count() + 1, column }.within(origin);
    let wrapped = format!("[{value}]");
    for found in Reader::of_array(wrapped.as_bytes(), inner.nested(origin)?).found() {
        let found = found.map_err(|error| error.within(start))?;
        ready.push_back(Found { spot: found.spot.within(start), ..found });
    }
    Ok(end)
}

/// The text up to the matching brace, and the index after that brace in its line.
fn gather<R: Read>(lines: &mut Lines<R>, origin: Spot) -> Result<(String, usize), ReadError> {
    let (mut text, mut from) = (String::new(), origin.column - 1);
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    while let Some(line) = lines.peek(0)? {
        for (at, byte) in line.text.bytes().enumerate().skip(from) {
            match byte {
                _ if std::mem::take(&mut escaped) => {}
                b'\\' => escaped = quoted,
                b'"' => quoted = !quoted,
                b'{' if !quoted => depth += 1,
                b'}' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            text.push(if byte == super::lines::FOREIGN { '@' } else { byte.into() });
            if depth == 0 {
                return Ok((text, at + 1));
            }
        }
        if text.len() > MAX_JSON_OBJECT_BYTES {
            return Err(origin.error(format!(
                "the object is past the limit of {MAX_JSON_OBJECT_BYTES} bytes; use an array"
            )));
        }
        text.push('\n');
        from = 0;
        lines.advance(1);
    }
    Err(origin.error("this brace is never closed; is the text cut off?"))
}

/// Keeps an object's members in order, repeats too, with their text unparsed.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
