//! A JSON object with boards in one of its members. The scanner in `array` finds such objects.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::NestedReader;
use crate::{
    format::{
        error::{ReadError, Spot},
        options::ReadOptions,
        text::{board::Found, columns, fold::FOREIGN, lines::Lines},
    },
    limits::MAX_JSON_OBJECT_BYTES,
};

const QUOTES: [char; 2] = ['"', '\''];

pub(super) struct Object {
    pub boards: Vec<Found>,
    /// The index after the closing brace, in that brace's line.
    pub end: usize,
}

/// Whether the brace at `index` of the next line opens an object, and not a list as C writes one.
pub(super) fn starts_at(lines: &mut Lines, index: usize) -> Result<bool, ReadError> {
    lines.peek(1)?;
    let mut inside = lines.ahead()[0].text[index + 1..].trim_start();
    if inside.is_empty()
        && let Some(next) = lines.ahead().get(1)
    {
        inside = next.text.trim_start();
    }
    Ok(starts_with_member_name(inside))
}

fn starts_with_member_name(text: &str) -> bool {
    let Some(after_quote) = text.strip_prefix(QUOTES) else { return false };
    let Some((_name, after_name)) = after_quote.split_once(QUOTES) else { return false };
    after_name.trim_start().starts_with(':')
}

/// Reads the object at `index` of the next line. Afterwards, the line where it ends is the next line.
pub(super) fn read(
    lines: &mut Lines,
    index: usize,
    options: &ReadOptions,
    nested: NestedReader,
) -> Result<Object, ReadError> {
    let origin = lines.ahead()[0].spot(index);
    let gathered = gather(lines, origin)?;
    let json = python_to_json(gathered.text);
    let members = parse_members(&json, origin)?;
    let choice = choose_member(&members, origin, options)?;

    // Inside brackets, any value is an array, whether it is a string, a list or another object.
    let array = format!("[{}]", choice.value);
    let value_origin = spot_of(choice.value, &json).within(origin);
    let outer_spot = |spot| without_added_bracket(spot).within(value_origin);
    let mut boards = (nested.read_array)(array.as_bytes(), &choice.options.nested(origin)?)
        .map_err(|error| error.moved(outer_spot))?;
    for found in &mut boards {
        found.spot = outer_spot(found.spot);
        for spot in &mut found.cell_spots {
            *spot = outer_spot(*spot);
        }
    }
    Ok(Object { boards, end: gathered.end })
}

/// The spot at which `value`, a slice of `json`, starts.
fn spot_of(value: &str, json: &str) -> Spot {
    let before = &json[..value.as_ptr().addr() - json.as_ptr().addr()];
    let line_start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
    Spot { line: before.matches('\n').count() + 1, column: before.len() - line_start + 1 }
}

/// Converts a spot in `[value]` to one in `value`. The bracket is in no text, so it maps to the value's start.
fn without_added_bracket(spot: Spot) -> Spot {
    if spot.line == 1 { Spot { column: spot.column.saturating_sub(1).max(1), ..spot } } else { spot }
}

/// The text of an object, from brace to brace.
struct Gathered {
    text: String,
    /// The index after the closing brace, in that brace's line.
    end: usize,
}

fn gather(lines: &mut Lines, origin: Spot) -> Result<Gathered, ReadError> {
    let mut text = String::new();
    let mut start = origin.column - 1;
    let mut braces = Braces::default();
    while let Some(line) = lines.peek(0)? {
        for (index, byte) in line.text.bytes().enumerate().skip(start) {
            braces.pass(byte);
            // `FOREIGN` is a control character, which JSON does not allow in a string.
            text.push(if byte == FOREIGN { '@' } else { byte.into() });
            if braces.depth == 0 {
                return Ok(Gathered { text, end: index + 1 });
            }
        }
        if text.len() > MAX_JSON_OBJECT_BYTES {
            let cause =
                format!("the object is past the limit of {MAX_JSON_OBJECT_BYTES} bytes; use an array");
            return Err(origin.error(cause));
        }
        text.push('\n');
        start = 0;
        lines.advance(1);
    }
    Err(origin.error("this brace is never closed; is the text cut off?"))
}

/// Counts the braces that are open, leaving out those inside strings.
#[derive(Default)]
struct Braces {
    depth: usize,
    is_in_string: bool,
    is_after_backslash: bool,
}

impl Braces {
    fn pass(&mut self, byte: u8) {
        if self.is_after_backslash {
            self.is_after_backslash = false;
            return;
        }
        match byte {
            b'\\' if self.is_in_string => self.is_after_backslash = true,
            b'"' => self.is_in_string = !self.is_in_string,
            b'{' if !self.is_in_string => self.depth += 1,
            b'}' if !self.is_in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

/// A text with no double quote is taken for a dict as Python prints it. Each replacement has the length of
/// what it replaces, so that no column moves.
fn python_to_json(text: String) -> String {
    if text.contains('"') {
        return text;
    }
    text.replace('\'', "\"").replace("None", "null").replace("True", "true").replace("False", "false")
}

struct Member<'a> {
    name: String,
    /// The value's JSON, which is a slice of the object's.
    value: &'a str,
}

impl Member<'_> {
    fn holds_board(&self) -> bool {
        columns::is_meant_as_board(&self.value.replace("\\n", "\n"))
    }

    fn holds_objects(&self) -> bool {
        self.value.contains('{')
    }
}

fn parse_members(json: &str, origin: Spot) -> Result<Vec<Member<'_>>, ReadError> {
    let mut parser = serde_json::Deserializer::from_str(json);
    parser.deserialize_map(MembersVisitor).map_err(|error| bad_json(&error, origin))
}

fn bad_json(error: &serde_json::Error, origin: Spot) -> ReadError {
    let spot = Spot { line: error.line().max(1), column: error.column().max(1) };
    // The parser's message ends with a place that is counted from the object's start, so that is cut off.
    let message = error.to_string();
    let cause = message.split(" at line").next().unwrap_or_default();
    spot.within(origin).error(format!("bad JSON: {cause}"))
}

/// Unlike a map, this keeps the members in order, keeps repeated names, and leaves the values unparsed.
struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            members.push(Member { name, value: value.get() });
        }
        Ok(members)
    }
}

/// The value that holds the boards, and the options to read it with.
struct Choice<'a> {
    value: &'a str,
    options: ReadOptions,
}

fn choose_member<'a>(
    members: &[Member<'a>],
    origin: Spot,
    options: &ReadOptions,
) -> Result<Choice<'a>, ReadError> {
    let names: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
    let column = columns::choose(&names, |index| members[index].holds_board(), origin, options);
    let is_settled = match column {
        Ok(index) => options.column.is_some() || !members[index].holds_objects(),
        Err(_) => false,
    };
    if !is_settled && let Some(wrapper) = only_wrapper(members, options) {
        // The column has yet to be found, among the members of the objects inside.
        return Ok(Choice { value: wrapper.value, options: options.clone() });
    }
    Ok(Choice { value: members[column?].value, options: options.within_column() })
}

/// The member that merely wraps the real records, as in `{"data": [{"puzzle": ...}], "count": 1}`.
fn only_wrapper<'a, 'json>(members: &'a [Member<'json>], options: &ReadOptions) -> Option<&'a Member<'json>> {
    let (wrappers, others): (Vec<_>, Vec<_>) = members.iter().partition(|member| member.holds_objects());
    let [wrapper] = wrappers[..] else { return None };
    let has_rival = options.column.is_none() && others.iter().any(|member| member.holds_board());
    if has_rival { None } else { Some(wrapper) }
}
