//! Parses each type of value in a package's settings, and fills in its constants. Errors are messages for the user.

use std::collections::HashMap;

use serde_json::Value;

use crate::limits::{MAX_NAME_CHARS, MAX_POINTS_PER_PROBLEM};

/// Whether a value is empty. Templates leave keys such as `author:` with nothing after them.
pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Reads text. Numbers and booleans are accepted too, so that they need no quotes.
pub(super) fn text(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.trim().to_owned()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => Err("text is expected".to_owned()),
    }
}

pub(super) fn name(value: &Value) -> Result<String, String> {
    let name = text(value)?;
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(format!("it is past the limit of {MAX_NAME_CHARS} characters"));
    }
    Ok(name)
}

/// Reads a list of words. The legacy format separates them with spaces, and later formats use a YAML list.
pub(super) fn words(value: &Value) -> Result<Vec<String>, String> {
    match value {
        Value::Array(items) => items.iter().map(text).collect(),
        _ => Ok(text(value)?.split_whitespace().map(str::to_owned).collect()),
    }
}

fn number(value: &Value) -> Option<f64> {
    text(value).ok()?.parse().ok()
}

pub(super) fn seconds_as_ms(value: &Value) -> Result<u32, String> {
    let ms = number(value).map(|seconds| (seconds * 1000.0).round());
    ms.and_then(positive_integer)
        .ok_or_else(|| "a number of seconds above 0, such as 1.5, is expected".to_owned())
}

pub(super) fn multiplier(value: &Value) -> Result<f64, String> {
    number(value)
        .filter(|number| (1.0..=1_000.0).contains(number))
        .ok_or_else(|| "a number from 1 to 1000 is expected".to_owned())
}

pub(super) fn mebibytes(value: &Value) -> Result<u32, String> {
    number(value)
        .and_then(positive_integer)
        .ok_or_else(|| "a whole number of MiB above 0 is expected".to_owned())
}

fn positive_integer(number: f64) -> Option<u32> {
    let fits = (1.0..=f64::from(u32::MAX)).contains(&number) && number.fract() == 0.0;
    fits.then_some(number as u32)
}

pub(super) fn score(value: &Value) -> Result<f64, String> {
    let score = number(value).filter(|score| (0.0..=f64::from(MAX_POINTS_PER_PROBLEM)).contains(score));
    score.ok_or_else(|| format!("a number from 0 to {MAX_POINTS_PER_PROBLEM} is expected"))
}

/// Real names are short. Without a bound, each `{{` would start a search through the rest of the text.
const MAX_CONSTANT_NAME_BYTES: usize = 200;

/// The `constants` of `problem.yaml`, which statements and the groups' settings refer to as `name` or `name.variant`.
#[derive(Default)]
pub(super) struct Constants(HashMap<String, String>);

impl Constants {
    pub fn from_yaml(value: &Value) -> Result<Self, String> {
        let mut texts = HashMap::new();
        for (name, constant) in value.as_object().ok_or("a map of names to values is expected")? {
            // No text can refer to a name this long, and copying it for each variant would waste memory.
            if name.len() > MAX_CONSTANT_NAME_BYTES {
                continue;
            }
            if let Value::Object(variants) = constant {
                for (variant, value) in variants {
                    texts.insert(format!("{name}.{variant}"), text(value)?);
                }
            }
            let filling = text(constant.get("value").unwrap_or(constant))?;
            texts.insert(format!("{name}.value"), filling.clone());
            texts.insert(name.clone(), filling);
        }
        Ok(Self(texts))
    }

    /// Replaces each `{{name}}`.
    pub fn fill_in(&self, text: &str, max_bytes: usize) -> Result<String, String> {
        self.replace(text, "{{", "}}", max_bytes)
    }

    /// Replaces each `\constant{name}`.
    pub fn fill_in_latex(&self, text: &str, max_bytes: usize) -> Result<String, String> {
        self.replace(text, "\\constant{", "}", max_bytes)
    }

    /// Replaces each constant between `opening` and `closing`. An unknown name is left as written, as the format says.
    fn replace(&self, text: &str, opening: &str, closing: &str, max_bytes: usize) -> Result<String, String> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once(opening) {
            filled.push_str(before);
            let nearby = &after[..after.floor_char_boundary(MAX_CONSTANT_NAME_BYTES)];
            if let Some((name, _)) = nearby.split_once(closing)
                && let Some(value) = self.0.get(name)
            {
                filled.push_str(value);
                rest = &after[name.len() + closing.len()..];
            } else {
                filled.push_str(opening);
                rest = after;
            }
            if filled.len() + rest.len() > max_bytes {
                return Err(format!("with its constants it is past the limit of {max_bytes} bytes"));
            }
        }
        Ok(filled + rest)
    }
}
