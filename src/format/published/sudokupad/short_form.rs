//! Expands the short form in which SudokuPad packs its JSON: keys of a letter or two, and little punctuation.

use serde_json::Value;

const LONG_KEYS: [(&str, &str); 22] = [
    ("a", "arrows"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("ct", "center"),
    ("fs", "fontSize"),
    ("h", "height"),
    ("hl", "headLength"),
    ("l", "lines"),
    ("o", "overlays"),
    ("r", "rounded"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("th", "thickness"),
    ("u", "underlays"),
    ("v", "value"),
    ("w", "width"),
    ("wp", "wayPoints"),
];
const PUNCTUATION: [char; 8] = ['{', '}', '[', ']', ',', ':', '\'', '"'];

pub(super) fn lengthen_keys(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(lengthen_keys),
        Value::Object(members) => {
            members.values_mut().for_each(lengthen_keys);
            let long = |key: String| {
                LONG_KEYS.iter().find(|(short, _)| *short == key).map_or(key, |(_, long)| (*long).to_owned())
            };
            *members = std::mem::take(members).into_iter().map(|(key, value)| (long(key), value)).collect();
        }
        _ => {}
    }
}

/// Puts back the quotes, the empty objects and the words that the short form leaves out.
pub(in crate::format::published) fn to_json(short: &str) -> String {
    let mut json = String::new();
    let mut rest = short.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => copy_string(rest, first, &mut json),
            _ if PUNCTUATION.contains(&first) => {
                if matches!(first, ',' | ']') && json.ends_with(['[', ',']) {
                    json += "{}";
                }
                json.push(first);
                1
            }
            _ => {
                let length = rest.find(PUNCTUATION).unwrap_or(rest.len());
                push_word(rest[..length].trim(), rest[length..].starts_with(':'), &mut json);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    json
}

/// Copies the string at the start of `text`, and returns its length there.
fn copy_string(text: &str, quote: char, json: &mut String) -> usize {
    json.push('"');
    let mut letters = text.char_indices().skip(1);
    while let Some((place, letter)) = letters.next() {
        match letter {
            _ if letter == quote => {
                json.push('"');
                return place + 1;
            }
            '\\' => match letters.next() {
                Some((_, '\'')) => json.push('\''),
                Some((_, escaped)) => json.extend(['\\', escaped]),
                None => {}
            },
            '"' => *json += "\\\"",
            _ => json.push(letter),
        }
    }
    text.len()
}

fn push_word(word: &str, is_key: bool, json: &mut String) {
    // Six hexadecimal digits may be a colour or a number. Both are read from a string.
    let may_be_colour = word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    match word {
        _ if is_key => *json += &Value::from(word).to_string(),
        "t" => *json += "true",
        "f" => *json += "false",
        "#0" => *json += "\"#000000\"",
        "#F" => *json += "\"#FFFFFF\"",
        _ if may_be_colour => *json += &Value::from(word).to_string(),
        _ => *json += word,
    }
}
