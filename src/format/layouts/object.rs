//! A JSON object with boards in one of its members. The scanner in `array` finds such objects.

use super::{
    NestedReader,
    members::{all_leaves, choose_path},
    plain_line,
};
use crate::{
    format::{
        error::{Fault, ReadError, Spot, escape},
        options::ReadOptions,
        path,
        text::{board::Found, columns, fold::FOREIGN, lines::Lines},
    },
    limits::MAX_JSON_OBJECT_BYTES,
    sudoku::Board,
};

const QUOTES: [char; 2] = ['"', '\''];

/// Whether the brace at `index` of the next line opens an object, and not a list as C writes one.
pub(super) fn starts_at(lines: &mut Lines, index: usize) -> Result<bool, ReadError> {
    match lines.ahead()[0].text[index + 1..].trim_start() {
        "" => Ok(lines.peek(1)?.is_some_and(|next| starts_with_member_name(next.text.trim_start()))),
        inside => Ok(starts_with_member_name(inside)),
    }
}

fn starts_with_member_name(text: &str) -> bool {
    let after_name = QUOTES.into_iter().find_map(|quote| text.strip_prefix(quote)?.split_once(quote));
    after_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The member that the first object of a text had its boards in. All later objects must have them there.
#[derive(Clone, Default)]
pub(crate) struct Objects {
    path: Option<String>,
    is_last_resort: bool,
}

impl Objects {
    /// Reads the boards of the object at `index` of the next line, and gives the index after its closing brace.
    /// Afterwards, that brace's line is the next line.
    pub(super) fn read(
        &mut self,
        lines: &mut Lines,
        index: usize,
        options: &ReadOptions,
        nested: NestedReader,
        boards: &mut impl Extend<Found>,
    ) -> Result<usize, ReadError> {
        let origin = lines.ahead()[0].spot(index);
        let gathered = gather(lines, origin)?;
        let json = python_to_json(gathered.text);
        let members = path::members(&json).map_err(|error| bad_json(&error, origin))?;
        let path = match &self.path {
            Some(path) => path,
            None => {
                let path = choose_path(&members, origin, options)?;
                self.is_last_resort = columns::is_last_resort(&path, options);
                &*self.path.insert(path)
            }
        };
        if self.is_last_resort {
            columns::refuse_rival(&all_leaves(&members), path, origin)?;
        }
        let missing = || columns::no_column(path, &all_leaves(&members), origin);
        let options = options.within_column().nested(origin)?;
        // The values come in order, so their spots are counted on from one to the next.
        let mut passed = 0;
        let mut value_origin = origin;
        for value in path::select(&members, path).ok_or_else(missing)? {
            let start = value.as_ptr().addr() - json.as_ptr().addr();
            value_origin = spot_after(&json[passed..start]).within(value_origin);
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
                boards.extend([found]);
            }
        }
        Ok(gathered.end)
    }

    /// The shortcut for a line that is one object, whose board is a string of 81 plain cells.
    pub fn read_plain(&self, line: &str) -> Option<Board> {
        let json =
            Some(line.strip_suffix(',').unwrap_or(line).trim_start()).filter(|json| json.starts_with('{'))?;
        let (members, path) = (path::members(json).ok()?, self.path.as_ref()?);
        if self.is_last_resort {
            columns::refuse_rival(&all_leaves(&members), path, Spot::START).ok()?;
        }
        let [string] = path::select(&members, path)?[..] else { return None };
        plain_line::read_field(string.strip_prefix('"')?.strip_suffix('"')?)
    }
}

/// The spot that follows `text`, counted from its start.
fn spot_after(text: &str) -> Spot {
    let line_start = text.rfind('\n').map_or(0, |line_end| line_end + 1);
    Spot { line: text.matches('\n').count() + 1, column: text.len() - line_start + 1 }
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

fn bad_json(error: &serde_json::Error, origin: Spot) -> ReadError {
    let spot = Spot { line: error.line().max(1), column: error.column().max(1) };
    // The parser's message ends with a place that is counted from the object's start, so that is cut off.
    let message = error.to_string();
    let cause = message.split(" at line").next().unwrap_or_default();
    spot.within(origin).error(format!("bad JSON: {cause}"))
}
