//! JSON as the editors write it.

use std::{borrow::Cow, fmt};

use serde::de::{self, Deserialize, Deserializer, MapAccess};
use serde_json::{Map, Value};

use crate::format::{drawing::Colour, escape};

/// Far beyond any real picture, and small enough that sums of lengths stay exact.
const MAX_LENGTH: f32 = 10_000.0;
/// One length or colour may be read again for each of many shapes.
const MAX_CHARS_OF_STYLE: usize = 64;

/// A whole file. A repeated key is an error, since the second value would silently replace the first.
pub(super) struct File(pub Value);

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FileVisitor)
    }
}

struct FileVisitor;

impl<'de> de::Visitor<'de> for FileVisitor {
    type Value = File;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<File, A::Error> {
        let mut members = Map::new();
        while let Some((key, value)) = entries.next_entry::<String, Value>()? {
            if members.contains_key(&key) {
                return Err(de::Error::custom(format!("`{}` is given twice", escape(&key))));
            }
            members.insert(key, value);
        }
        Ok(File(members.into()))
    }
}

/// Returns the members that pass `has_content`, or nothing if `json` is not an object.
pub(super) fn members_with_content(json: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let members = json.as_object().into_iter().flatten();
    members.filter(|(_, value)| has_content(value)).map(|(key, value)| (key.as_str(), value))
}

/// An editor writes keys that it does not use as `false`, `null` or empty.
pub(super) fn has_content(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        Value::Bool(true) | Value::Number(_) => true,
    }
}

/// Reads a whole number, which may be written as a string.
pub(super) fn read_number(value: &Value) -> Result<u32, String> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_u64().and_then(|number| number.try_into().ok()),
    };
    number.ok_or_else(|| format!("`{}` is no whole number", escape(value.to_string().trim_matches('"'))))
}

/// Reads a list. A value with no content, such as `null`, counts as an empty list.
pub(super) fn read_list<'a>(value: &'a Value, what: &str) -> Result<&'a [Value], String> {
    match value {
        Value::Array(items) => Ok(items),
        _ if has_content(value) => Err(format!("`{what}` is no list")),
        _ => Ok(&[]),
    }
}

/// Returns the items of a list, or nothing for any other value.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Returns a string, or a number as it is written. Any other value gives an empty text.
pub(super) fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Number(number) => number.to_string().into(),
        _ => "".into(),
    }
}

/// Reads a length, a place or an angle of a drawing, which may be written as a string such as `2px`.
pub(super) fn length_of(value: &Value) -> Option<f32> {
    let length = match value {
        Value::String(text) if text.len() <= MAX_CHARS_OF_STYLE => {
            text.trim().trim_end_matches("px").parse().ok()?
        }
        _ => value.as_f64()? as f32,
    };
    (!length.is_nan()).then(|| length.clamp(-MAX_LENGTH, MAX_LENGTH))
}

pub(super) fn colour_of(value: &Value) -> Option<Colour> {
    Colour::parse(value.as_str().filter(|text| text.len() <= MAX_CHARS_OF_STYLE)?.trim())
}
