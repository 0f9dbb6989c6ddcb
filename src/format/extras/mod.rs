//! Removes the extras from a text: whatever it holds besides its boards, since that may give away their answer.

mod harmless;
mod line;

use itertools::Itertools;

use self::{harmless::Harmless, line::Line};
use super::{Column, ReadOptions, Reader, style::places_of_cells};
use crate::{limits::MIN_SIDE, sudoku::Board};

/// Each JSON member that is tried costs one run of the reader.
const MAX_MEMBERS_TRIED: usize = 64;
const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];
const CLOSING_BRACKETS: [char; 3] = [']', '}', ')'];

/// A text, with the options that read it.
#[derive(Clone)]
pub(crate) struct ReadableText {
    pub text: String,
    pub options: ReadOptions,
}

pub(crate) enum Screened {
    HasOnlyBoards,
    /// The text without its extras, in as much of its layout as could be kept.
    Trimmed(ReadableText),
    /// The extras cannot be told from the boards' own layout.
    Inseparable,
}

/// Looks for extras in `text` and removes them. `boards` must be the result of reading `text` with `options`.
pub(crate) fn screen(text: &str, options: &ReadOptions, boards: &[Board]) -> Screened {
    let trimmed = match trim(text, options, boards) {
        Some(trimmed) if trimmed.text == text => return Screened::HasOnlyBoards,
        trimmed => trimmed,
    };
    let rewritten = trimmed.iter().flat_map(Trimmed::well_formed_texts);
    // The options are kept when tests are replaced, so prefer a text that still has the stated column.
    let in_column = trimmed
        .iter()
        .filter_map(Trimmed::bare_cells)
        .zip(&options.column)
        .flat_map(|(cells, column)| put_in_column(cells, column));
    let mut without_column = options.clone();
    without_column.column = None;
    let candidates =
        single_members(text).chain(rewritten.clone()).chain(in_column).map(|text| (text, options));
    let mut candidates = candidates.chain(rewritten.map(|text| (text, &without_column)));
    match candidates
        .find(|(text, options)| trim(text, options, boards).is_some_and(|again| again.text == *text))
    {
        Some((text, options)) => Screened::Trimmed(ReadableText { text, options: options.clone() }),
        None => Screened::Inseparable,
    }
}

/// Splits a JSON object into objects of one member each, and skips members that are too short to be a board.
fn single_members(text: &str) -> impl Iterator<Item = String> + use<> {
    let members: serde_json::Map<_, _> = serde_json::from_str(text).unwrap_or_default();
    let may_be_board = |(_, value): &(_, serde_json::Value)| value.to_string().len() >= MIN_SIDE * MIN_SIDE;
    let members = members.into_iter().filter(may_be_board).take(MAX_MEMBERS_TRIED);
    members.map(|member| format!("{}\n", serde_json::Value::from_iter([member])))
}

/// Returns the ways to rewrite `text`, which has one board on each line, so that the boards are in `column`.
fn put_in_column(text: &str, column: &Column) -> Vec<String> {
    let for_each_line =
        |write: &dyn Fn(&str) -> String| text.lines().map(|line| write(line) + "\n").collect();
    match column {
        Column::Name(name) => {
            vec![
                format!("{name}\n{text}"),
                for_each_line(&|line| serde_json::json!({ name: line }).to_string()),
            ]
        }
        Column::Number(number) => {
            vec![for_each_line(&|line| "puzzle,".repeat((number.get() - 1).min(line.len())) + line)]
        }
    }
}

#[derive(Default)]
struct Trimmed {
    text: String,
    /// Only the lines that have cells, with nothing round those.
    cell_lines: String,
    /// Whether a line with cells has lost something.
    has_cut_line: bool,
}

impl Trimmed {
    /// Returns the trimmed texts that a program could parse, which rules out an array that has lost brackets or commas.
    fn well_formed_texts(&self) -> Vec<String> {
        let opened = self.text.matches(OPENING_BRACKETS).count();
        let closed = self.text.matches(CLOSING_BRACKETS).count();
        let is_whole = opened == closed && !self.has_cut_line;
        let is_plain = !has_array_syntax(&self.text);
        let text = (is_whole || is_plain).then_some(self.text.as_str());
        text.into_iter().chain(self.bare_cells()).map(str::to_owned).collect()
    }

    fn bare_cells(&self) -> Option<&str> {
        Some(self.cell_lines.as_str()).filter(|cells| !has_array_syntax(cells))
    }
}

fn has_array_syntax(text: &str) -> bool {
    text.contains(OPENING_BRACKETS) || text.contains(CLOSING_BRACKETS) || text.contains(['"', '\''])
}

/// Cuts each line that has extras down to its cells. Returns `None` unless the text reads as `boards`.
fn trim(text: &str, options: &ReadOptions, boards: &[Board]) -> Option<Trimmed> {
    // A cell in a JSON string gets its true spot only if the string has one line. So escapes become spaces,
    // which moves no character.
    let unescaped = text.replace("\\n", "  ").replace("\\r", "  ").replace("\\t", "  ");
    let mut reader = Reader::of_text(unescaped.as_bytes(), &options.clone().noting_cell_spots());
    let found: Vec<_> = reader.found().take(boards.len() + 1).collect::<Result<_, _>>().ok()?;
    if !found.iter().map(|found| &found.board).eq(boards) {
        return None;
    }
    let mut spots: Vec<_> = found.into_iter().flat_map(|found| found.cell_spots).collect();
    // A blank cell of a drawing has the spot of its row's start.
    spots.sort_by_key(|spot| (spot.line, spot.column));
    let characters: Vec<char> = text.chars().collect();
    let readable: Vec<char> = unescaped.chars().collect();
    let mut places = places_of_cells(&readable, &spots)?;
    // Where cells are single characters, the last cell of a row must not extend into the text after it.
    if places.iter().tuple_windows().any(|(cell, next)| cell.len() == 1 && cell.end == next.start) {
        places.iter_mut().for_each(|place| place.end = place.end.min(place.start + 1));
    }

    let is_array = text.contains(OPENING_BRACKETS);
    let harmless = Harmless { shape: boards.first()?.shape(), board_count: boards.len(), is_array, options };
    let mut trimmed = Trimmed::default();
    let (mut start, mut cells_before) = (0, 0);
    for characters in characters.split_inclusive(|&character| character == '\n') {
        let end = start + characters.len();
        let cells = places[cells_before..].iter().take_while(|place| place.start < end);
        let cells = cells.map(|place| place.start - start..place.end - start).collect();
        let line = Line::new(readable.get(start..end)?, cells, cells_before);
        let only_cells = line.span_of_cells().and_then(|span| characters.get(span));
        let only_cells = only_cells.map(|cells| String::from_iter(cells) + "\n").unwrap_or_default();
        trimmed.cell_lines += &only_cells;
        if harmless.holds_all_of(&line) {
            trimmed.text.extend(characters);
        } else {
            trimmed.has_cut_line |= !only_cells.is_empty();
            trimmed.text += &only_cells;
        }
        (start, cells_before) = (end, cells_before + line.cell_count());
    }
    Some(trimmed)
}
