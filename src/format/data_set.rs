//! CSV or TSV with a header, a record a line and the boards in one column.

use std::io::Read;

use super::{
    Found, ReadError, ReadOptions, Setting,
    classify::Kind,
    escape,
    lines::{Line, Lines},
    one_line, read_single,
};
use crate::limits::MAX_LINE_BYTES;

/// What the puzzle's column or JSON member is usually called, best first.
const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "quiz", "quizze", "givens", "question", "board", "grid", "sudoku", "input", "problem",
    "mission",
];
const SOLUTION_NAMES: [&str; 2] = ["solution", "answer"];

fn is_named(name: &str, known: &str) -> bool {
    let name = name.trim().to_lowercase();
    name == known || name.strip_suffix('s') == Some(known)
}

/// The column to read, of those that `holds_board`: the one asked for, the puzzle's by name, or the only one.
pub(super) fn choose_column(
    names: &[&str],
    holds_board: impl Fn(usize) -> bool,
    options: &ReadOptions,
) -> Result<usize, String> {
    let listed = || escape(&names.join(", "));
    if let Some(column) = &options.column {
        return column
            .find(names.iter().copied())
            .ok_or_else(|| format!("no column {} among {}", column.quoted(), listed()));
    }
    let boards: Vec<_> = (0..names.len()).filter(|&index| holds_board(index)).collect();
    let named = |known: &&str| boards.iter().find(|&&index| is_named(names[index], known));
    let not_solution = |index: &&usize| !SOLUTION_NAMES.iter().any(|known| is_named(names[**index], known));
    let others: Vec<_> = boards.iter().filter(not_solution).collect();
    // A puzzle column that is empty or damaged in the first record is still the puzzle column.
    let damaged = names
        .iter()
        .position(|name| PUZZLE_NAMES.iter().any(|known| is_named(name, known)))
        .filter(|_| !options.is_answer());
    match (&boards[..], &others[..], PUZZLE_NAMES.iter().find_map(named), damaged) {
        ([_, _, ..], ..) if options.is_answer() => Err(format!("more than one board among {}", listed())),
        (_, _, Some(&index), _) | (_, _, _, Some(index)) | (_, &[&index], ..) | (&[index], ..) => Ok(index),
        ([], ..) => Err(format!("no board among {}", listed())),
        _ => Err(format!("more than one board among {}", listed())),
    }
}

pub(super) struct DataSet {
    delimiter: u8,
    header: String,
    width: usize,
    column: usize,
}

fn split(text: &str, delimiter: u8) -> Vec<String> {
    if !text.contains('"') {
        // Setting up a CSV reader costs far more than a line without quotes does.
        return text.split(char::from(delimiter)).map(str::to_owned).collect();
    }
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.has_headers(false).delimiter(delimiter).buffer_capacity(512).from_reader(text.as_bytes());
    reader
        .records()
        .flatten()
        .next()
        .map_or_else(Vec::new, |record| record.iter().map(str::to_owned).collect())
}

/// Whether `text` is a board, or meant as one, in any layout.
pub(super) fn is_meant_as_board(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['\'', '=', '"']).trim_end_matches('"');
    let is_spread =
        || text.bytes().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).count() >= 16;
    let is_wordless = || {
        text.split(|c: char| !c.is_ascii_alphabetic())
            .all(|word| word.len() <= 1 || super::cells::is_empty_word(word))
    };
    one_line::is_board(text)
        || one_line::is_near_board(text)
        || (text.contains([' ', ',', '\n']) && is_spread() && is_wordless())
}

/// The record that starts `offset` lines ahead, and how many lines it takes.
fn record<R: Read>(lines: &mut Lines<R>, offset: usize) -> Result<Option<(String, usize)>, ReadError> {
    let (mut text, mut count, mut quotes) = (String::new(), 0, 0);
    while let Some(line) = lines.peek(offset + count)? {
        text.extend([if count > 0 { "\n" } else { "" }, &line.text]);
        (count, quotes) = (count + 1, quotes + line.text.matches('"').count());
        if quotes % 2 == 0 || text.len() > MAX_LINE_BYTES || count > 200 {
            break;
        }
    }
    Ok((count > 0).then_some((text, count)))
}

impl DataSet {
    /// Takes the next line as a header, if it is one and a record with a board follows.
    pub fn open<R: Read>(lines: &mut Lines<R>, options: &ReadOptions) -> Result<Option<Self>, ReadError> {
        let mut is_header = true;
        let skipped = lines.count_while(8, |line| {
            std::mem::take(&mut is_header) || matches!(line.kind, Kind::Blank | Kind::Rule)
        })?;
        let Some((first, _)) = record(lines, skipped)? else { return Ok(None) };
        let header = &lines.ahead()[0];
        for delimiter in [b'\t', b',', b';', b'|'] {
            let (names, fields) = (split(header.original(), delimiter), split(&first, delimiter));
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            let holds_board = |index: usize| fields.get(index).is_some_and(|field| is_meant_as_board(field));
            let is_asked_for =
                options.column.as_ref().and_then(|column| column.find(names.iter().copied())).is_some()
                    && !header.text.contains(['\t', ',', ';', '|']);
            let is_table =
                (names.len() > 1 || is_asked_for) && (names.len()..=names.len() + 1).contains(&fields.len());
            if is_table && (0..names.len()).any(holds_board) {
                let column = choose_column(&names, holds_board, options)
                    .map_err(|cause| header.start().error(cause).settled_by(Setting::Column))?;
                let set = Self { delimiter, header: header.text.clone(), width: fields.len(), column };
                lines.advance(1);
                return Ok(Some(set));
            }
        }
        Ok(None)
    }

    fn is_filler(&self, line: &Line) -> bool {
        // An id such as `#12` does not make a record a comment.
        let is_record = || {
            line.text.matches(char::from(self.delimiter)).count() + 1 >= self.width
                && !line.text.starts_with("# ")
        };
        matches!(line.kind, Kind::Blank | Kind::Rule)
            || (line.kind == Kind::Comment && !is_record())
            || line.text == self.header
    }

    pub fn next<R: Read>(
        &self,
        lines: &mut Lines<R>,
        options: &ReadOptions,
    ) -> Result<Option<Found>, ReadError> {
        while lines.peek(0)?.is_some_and(|line| self.is_filler(line)) {
            lines.advance(1);
        }
        let Some((text, count)) = record(lines, 0)? else { return Ok(None) };
        let line = &lines.ahead()[0];
        let fields = split(&text, self.delimiter);
        let field = fields.get(self.column).map_or("", |field| field.trim());
        if field.is_empty() {
            return Err(line.start().error(format!("the record has no board in column {}", self.column + 1)));
        }
        let filled = fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1);
        if count > 1 && text.matches('"').count() % 2 == 1 || filled > self.width {
            return Err(line
                .start()
                .error("the record does not fit the header; is a quote or a line end missing?"));
        }
        let before: usize = fields[..self.column].iter().map(String::len).sum::<usize>() + self.column;
        let at = line.text.get(before..).and_then(|rest| rest.find(field)).map(|at| before + at);
        let found = match at.filter(|_| one_line::is_board(field)) {
            Some(at) => one_line::read_field(line, &line.text[at..at + field.len()], options)?,
            None => {
                let origin = line.spot(at.unwrap_or(before));
                let found = read_single(field.as_bytes(), &options.within_column().nested(origin)?);
                Found { spot: origin, ..found.map_err(|error| error.within(origin))? }
            }
        };
        lines.advance(count);
        Ok(Some(found))
    }
}
