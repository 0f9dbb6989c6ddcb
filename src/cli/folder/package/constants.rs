//! The `constants` of `problem.yaml`, which statements and the groups' settings refer to by name.

use std::collections::HashMap;

use serde_json::Value;

use super::values;

/// Real names are short. Without a bound, each `{{` would start a search through the rest of the text.
const MAX_NAME_BYTES: usize = 200;

/// The text for each `name` and each `name.variant`.
#[derive(Default)]
pub(super) struct Constants(HashMap<String, String>);

impl Constants {
    pub fn from_yaml(value: &Value) -> Result<Self, String> {
        let mut texts = HashMap::new();
        for (name, constant) in value.as_object().ok_or("a map of names to values is expected")? {
            // No text can refer to so long a name, and each variant would get a copy of it.
            if name.len() > MAX_NAME_BYTES {
                continue;
            }
            if let Value::Object(variants) = constant {
                for (variant, value) in variants {
                    texts.insert(format!("{name}.{variant}"), values::text(value)?);
                }
            }
            let text = values::text(constant.get("value").unwrap_or(constant))?;
            texts.insert(format!("{name}.value"), text.clone());
            texts.insert(name.clone(), text);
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

    /// A name that is no constant stays as it is written, as the format says.
    fn replace(&self, text: &str, opening: &str, closing: &str, max_bytes: usize) -> Result<String, String> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once(opening) {
            filled.push_str(before);
            let nearby = &after[..after.floor_char_boundary(MAX_NAME_BYTES)];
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
