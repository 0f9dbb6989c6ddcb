//! A JSON object with boards in one of its members. The scanner in `array` finds such objects.

use std::sync::{Arc, OnceLock};

use super::{
    NestedReader,
    members::{all_leaves, choose_path},
    plain_line,
};
use crate::{
    format::{
        Fault, Found, ReadError, ReadOptions, Result, Spot, escape,
        further_rules::{self, member_with_rules},
        path,
        text::{
            Lines,
            columns::{self, Chosen},
            fold::FOREIGN,
        },
    },
    limits::MAX_JSON_OBJECT_BYTES,
    sudoku::Board,
};

const QUOTES: [char; 2] = ['"', '\''];

/// Whether the brace at `index` of the next line opens an object, and not a list as C writes one.
pub(super) fn starts_at(lines: &mut Lines, index: usize) -> Result<bool> {
    match lines.ahead()[0].text[index + 1..].trim_start() {
        "" => Ok(lines.peek(1)?.is_some_and(|next| starts_with_member_name(next.text.trim_start()))),
        inside => Ok(starts_with_member_name(inside)),
    }
}

fn starts_with_member_name(text: &str) -> bool {
    let after_name = QUOTES.into_iter().find_map(|quote| text.strip_prefix(quote)?.split_once(quote));
    after_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Remembers which member held the boards in a text's first object. All later objects must use the same member, so
/// the text's arrays share this value.
#[derive(Clone, Default)]
pub(crate) struct Objects {
    member: Arc<OnceLock<Chosen>>,
}

impl Objects {
    /// Reads the boards of the object at `position` of the next line. Afterwards, the next line is the one with the
    /// closing brace, and `position` is just after that brace.
    pub(super) fn read(
        &self,
        lines: &mut Lines,
        position: &mut usize,
        options: &ReadOptions,
        nested: NestedReader,
    ) -> Result<Vec<Found>> {
        let origin = lines.ahead()[0].spot(*position);
        let json = python_to_json(gather(lines, position, origin)?);
        let members = path::members(&json).map_err(|error| bad_json(&error, origin))?;
        let member = match self.member.get() {
            Some(member) => member,
            None => {
                let path = choose_path(&members, origin, options)?;
                self.member.get_or_init(|| Chosen::new(path, options))
            }
        };
        member.refuse_rival(|| all_leaves(&members), origin)?;
        let path = &member.name;
        let missing = || columns::no_column(path, &all_leaves(&members), origin);
        // Each step down has parsed the value again, so each counts towards the limit on nesting.
        let options = path.split('.').try_fold(options.clone(), |options, _| options.nested(origin))?;
        let rules = member_with_rules(&members, path);
        let mut boards = Vec::new();
        // The values come in order, so each spot is counted from the previous one.
        let mut passed = 0;
        let mut value_origin = origin;
        for value in path::select(&members, path).ok_or_else(missing)?.values() {
            let start = value.as_ptr().addr() - json.as_ptr().addr();
            value_origin = Spot::after(&json[passed..start]).within(value_origin);
            passed = start;
            let may_have_cells =
                value.contains(|c: char| c.is_ascii_digit() || c == '[') || options.expects_letters();
            if !may_have_cells && !columns::is_meant_as_board(value) {
                let cause = format!("`{}` holds no board", escape(path));
                return Err(value_origin.error(cause).of_kind(Fault::NoBoard));
            }
            // Inside brackets, any value is an array, whether it is a string or a list.
            let outer_spot = |spot| without_added_bracket(spot).within(value_origin);
            let all = (nested.read_array)(format!("[{value}]").as_bytes(), &options);
            for mut found in all.map_err(|error| error.moved(outer_spot))? {
                for spot in found.cell_spots.iter_mut().chain([&mut found.spot]) {
                    *spot = outer_spot(*spot);
                }
                further_rules::check(&found.board, rules.as_deref(), origin, &options)?;
                boards.push(found);
            }
        }
        Ok(boards)
    }

    /// The shortcut for a line that is one object, whose board is a string of 81 plain cells.
    pub fn read_plain(&self, line: &str) -> Option<Board> {
        let json = line.strip_suffix(',').unwrap_or(line).trim_start();
        let members = path::members(json).ok().filter(|_| json.starts_with('{'))?;
        let member =
            self.member.get().filter(|member| member_with_rules(&members, &member.name).is_none())?;
        member.refuse_rival(|| all_leaves(&members), Spot::START).ok()?;
        let path::Selection::One(string) = path::select(&members, &member.name)? else { return None };
        plain_line::read_field(string.strip_prefix('"')?.strip_suffix('"')?)
    }
}

/// Converts a spot in `[value]` to one in `value`. The bracket is in no text, so it maps to the value's start.
fn without_added_bracket(spot: Spot) -> Spot {
    if spot.line == 1 { Spot { column: spot.column.saturating_sub(1).max(1), ..spot } } else { spot }
}

/// The text of an object, from brace to brace.
fn gather(lines: &mut Lines, position: &mut usize, origin: Spot) -> Result<String> {
    let mut text = String::new();
    let mut open_braces = 0;
    let mut is_in_string = false;
    while let Some(line) = lines.peek(0)? {
        let mut bytes = line.text.bytes().enumerate().skip(*position);
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'\\' if is_in_string => _ = bytes.next(),
                b'"' => is_in_string = !is_in_string,
                b'{' if !is_in_string => open_braces += 1,
                b'}' if !is_in_string => open_braces -= 1,
                _ => {}
            }
            if open_braces == 0 {
                text += &line.text[*position..=index];
                *position = index + 1;
                // `FOREIGN` is a control character, which JSON does not allow in a string.
                return Ok(text.replace(char::from(FOREIGN), "@"));
            }
        }
        text += &line.text[*position..];
        if text.len() > MAX_JSON_OBJECT_BYTES {
            let cause =
                format!("the object is past the limit of {MAX_JSON_OBJECT_BYTES} bytes; use an array");
            return Err(origin.error(cause));
        }
        text.push('\n');
        *position = 0;
        lines.advance(1);
    }
    Err(origin.error("this brace is never closed; is the text cut off?"))
}

/// A text with no double quote is taken for a dict as Python prints it. Each replacement has the length of
/// what it replaces, so that no column moves.
fn python_to_json(text: String) -> String {
    if text.contains('"') {
        return text;
    }
    text.replace('\'', "\"").replace("None", "null").replace("True", "true").replace("False", "false")
}

fn bad_json(error: &serde_json::Error, origin: Spot) -> ReadError {
    let spot = Spot { line: error.line().max(1), column: error.column().max(1) };
    // The parser's message ends with a place that is counted from the object's start, so that is cut off.
    let message = error.to_string();
    let cause = message.split(" at line").next().unwrap_or_default();
    spot.within(origin).error(format!("bad JSON: {cause}"))
}
