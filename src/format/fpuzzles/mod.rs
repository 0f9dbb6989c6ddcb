//! The f-puzzles format, in which a variant has its rules. It is read strictly: what is not understood is refused.

mod cell_names;
mod clues;
mod detect;
mod grid;
mod keys;
mod link;
mod lz;
#[cfg(test)]
mod tests;
mod write;

use serde_json::{Map, Value};

use self::link::Link;
pub(crate) use self::{detect::is_fpuzzles, write::write};
use super::{Fault, ReadError, Spot, escape};
use crate::{
    limits::{MAX_FPUZZLES_BYTES, MAX_NAME_CHARS, MAX_NOTE_CHARS},
    sudoku::{Board, Puzzle},
};

/// Settings of the editor, which say nothing of the puzzle.
const SETTINGS: [&str; 3] = ["highlightConflicts", "disabledlogic", "truecandidatesoptions"];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
const DESCRIBING_KEYS: [&str; 6] = ["size", "grid", "title", "author", "ruleset", "solution"];

/// What the setter says of a puzzle.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Caption {
    pub title: String,
    pub author: String,
    pub ruleset: String,
}

/// One file or link.
#[derive(Debug)]
pub(crate) struct Document {
    pub puzzle: Puzzle,
    pub caption: Caption,
    /// The setter's own, unchecked.
    pub solution: Option<Board>,
    /// The kinds of drawing that it has, which may stand for rules.
    drawings: Vec<&'static str>,
}

impl Document {
    pub fn warning(&self) -> Option<String> {
        let kinds = self.drawings.join(", ");
        (!kinds.is_empty())
            .then(|| format!("the puzzle has drawings ({kinds}), which are neither judged nor shown"))
    }
}

/// The only puzzle of `text`.
pub(crate) fn read_one(text: &str) -> Result<Document, ReadError> {
    let mut documents = Documents::new(text);
    let first =
        documents.next().ok_or_else(|| Spot::START.error("no puzzle found").of_kind(Fault::NoBoard))??;
    match documents.next().transpose()? {
        None => Ok(first),
        Some(_) => {
            Err(documents.spot.error("a second puzzle, where one is expected").of_kind(Fault::SeveralBoards))
        }
    }
}

/// The objects and links of a text. Other lines, such as titles, are passed over. It ends after its first error.
pub(crate) struct Documents<'a> {
    rest: &'a str,
    /// The line that `rest` starts in.
    line: usize,
    /// Where the last document began.
    spot: Spot,
}

impl<'a> Documents<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, spot: Spot::START }
    }

    fn pass(&mut self, bytes: usize) {
        self.line += self.rest[..bytes].matches('\n').count();
        self.rest = &self.rest[bytes..];
    }

    fn next_json(&mut self) -> Option<Result<Value, String>> {
        loop {
            let is_filler = |letter: char| letter.is_whitespace() || "\u{feff}[],".contains(letter);
            self.pass(self.rest.find(|letter| !is_filler(letter))?);
            self.spot = Spot { line: self.line, column: 1 };
            if self.rest.starts_with('{') {
                return Some(self.take_object());
            }
            let line = &self.rest[..self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())];
            self.pass(line.len());
            if let Some(link) = Link::find(line) {
                let parse = |json: String| serde_json::from_str(&json).map_err(|_| link::BROKEN.to_owned());
                return Some(link.unpack().and_then(parse));
            }
        }
    }

    fn take_object(&mut self) -> Result<Value, String> {
        let start = &self.rest[..self.rest.floor_char_boundary(MAX_FPUZZLES_BYTES)];
        let mut values = serde_json::Deserializer::from_str(start).into_iter();
        let value = values.next().unwrap_or(Ok(Value::Null)).map_err(|error| {
            self.spot = Spot { line: self.line + error.line().max(1) - 1, column: error.column().max(1) };
            if error.is_eof() && start.len() < self.rest.len() {
                return format!("the puzzle is past the limit of {MAX_FPUZZLES_BYTES} bytes");
            }
            format!("bad JSON: {}", error.to_string().split(" at line").next().unwrap_or_default())
        })?;
        self.pass(values.byte_offset());
        Ok(value)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let document = self.next_json()?.and_then(|json| read_object(&json));
        Some(document.map_err(|cause| {
            self.rest = "";
            self.spot.error(cause)
        }))
    }
}

/// An editor writes keys that it does not use as `false`, `null` or empty.
fn has_content(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        Value::Bool(true) | Value::Number(_) => true,
    }
}

/// It may be written as a string.
fn read_number(value: &Value) -> Result<u32, String> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_u64().and_then(|number| number.try_into().ok()),
    };
    number.ok_or_else(|| format!("`{}` is no whole number", escape(value.to_string().trim_matches('"'))))
}

/// Nothing counts as an empty list.
fn read_list<'a>(value: &'a Value, what: &str) -> Result<&'a [Value], String> {
    match value {
        Value::Array(items) => Ok(items),
        _ if has_content(value) => Err(format!("`{what}` is no list")),
        _ => Ok(&[]),
    }
}

fn read_object(json: &Value) -> Result<Document, String> {
    let object = json.as_object().ok_or("the puzzle is no JSON object")?;
    if !object.contains_key("grid") && object.contains_key("cells") {
        return Err(link::ONLY_DRAWINGS.to_owned());
    }
    let grid = grid::read(&json["size"], &json["grid"])?;
    let mut constraints = grid.constraints;
    let mut drawings = Vec::from_iter(grid.has_colours.then_some("coloured cells"));
    let side = grid.givens.shape().side();
    for (key, value) in object.iter().filter(|(_, value)| has_content(value)) {
        if let Some(&kind) = DRAWINGS.iter().find(|&kind| kind == key) {
            drawings.extend((!draws_only_known_rules(value, object)).then_some(kind));
        } else if !SETTINGS.contains(&&**key) && !DESCRIBING_KEYS.contains(&&**key) {
            let read = clues::read(key, value, side)?;
            constraints.extend(read.constraints);
            if read.has_blank_clue && !drawings.contains(&"clues with no number") {
                drawings.push("clues with no number");
            }
        }
    }
    let text = |key: &str, max_chars: usize| {
        json[key].as_str().unwrap_or_default().trim().chars().take(max_chars).collect()
    };
    let caption = Caption {
        title: text("title", MAX_NAME_CHARS),
        author: text("author", MAX_NAME_CHARS),
        ruleset: text("ruleset", MAX_NOTE_CHARS),
    };
    let puzzle = Puzzle::new(grid.givens, constraints)?;
    let solution = grid::read_solution(&json["solution"], puzzle.givens().shape())?;
    Ok(Document { puzzle, caption, solution, drawings })
}

/// The scripts that add rules to the editor repeat each as a drawing, for sites that do not know the rule.
fn draws_only_known_rules(drawings: &Value, object: &Map<String, Value>) -> bool {
    let has_lines = object.iter().any(|(key, value)| keys::is_of_lines(key) && has_content(value));
    let is_repeat =
        |drawing: &Value| has_content(&drawing["isNewConstraint"]) || has_content(&drawing["fromConstraint"]);
    has_lines && drawings.as_array().is_some_and(|all| all.iter().all(is_repeat))
}
