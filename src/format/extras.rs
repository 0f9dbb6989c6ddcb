//! Takes out of a text whatever it holds beside its boards, since that may be their answer.
//!
//! Nobody can list the ways to write an answer. So this lists what is harmless, and takes all else for an extra.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Column, ReadOptions, Reader,
    style::places_of_cells,
    text::{
        columns::PUZZLE_NAMES,
        fold::{FOREIGN, fold, is_invisible},
    },
};
use crate::sudoku::{Board, Shape};

/// The words of arrays' syntax, and of the code fences round them.
const SYNTAX_WORDS: &[&str] = &[
    "array", "np", "numpy", "tensor", "torch", "dtype", "int", "uint8", "int8", "int32", "int64", "float32",
    "float64", "char", "const", "let", "var", "json", "python", "text", "txt", "csv",
];
/// Like a puzzle's name, one of these makes a heading with a number.
const HEADING_WORDS: &[&str] = &["case", "test"];
const LABEL_WORDS: &[&str] = &["row", "r", "column", "col", "c"];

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

/// `boards` are those that `options` have read from `text`.
pub(crate) fn screen(text: &str, options: &ReadOptions, boards: &[Board]) -> Screened {
    let trimmed = match trim(text, options, boards) {
        Some(trimmed) if trimmed.text == text => return Screened::HasOnlyBoards,
        trimmed => trimmed,
    };
    // Replacing tests keeps their options, so a text that still has the stated column is the better one.
    let in_column = trimmed
        .iter()
        .zip(&options.column)
        .flat_map(|(trimmed, column)| put_in_column(&trimmed.cell_lines, column));
    let trimmed = trimmed.as_ref().map(|trimmed| trimmed.text.clone());
    let mut without_column = options.clone();
    without_column.column = None;
    let candidates = single_members(text).chain(trimmed.clone()).chain(in_column).map(|text| (text, options));
    let mut candidates = candidates.chain(trimmed.map(|text| (text, &without_column)));
    match candidates
        .find(|(text, options)| trim(text, options, boards).is_some_and(|again| again.text == *text))
    {
        Some((text, options)) => Screened::Trimmed(ReadableText { text, options: options.clone() }),
        None => Screened::Inseparable,
    }
}

/// If `text` is a JSON object, an object for each of its members.
fn single_members(text: &str) -> impl Iterator<Item = String> + use<> {
    let members: serde_json::Map<_, _> = serde_json::from_str(text).unwrap_or_default();
    members.into_iter().map(|member| format!("{}\n", serde_json::Value::from_iter([member])))
}

/// The ways to write boards that have a line each, so that they are in `column`.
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
            vec![for_each_line(&|line| "-,".repeat((number.get() - 1).min(line.len())) + line)]
        }
    }
}

#[derive(Default)]
struct Trimmed {
    text: String,
    /// Only the lines that have cells, with nothing round those.
    cell_lines: String,
}

/// Drops each line that has extras, except for its cells. It gives `None` unless the text reads as `boards`.
fn trim(text: &str, options: &ReadOptions, boards: &[Board]) -> Option<Trimmed> {
    // A cell in a JSON string has its true place only if the string has one line. No character moves by this.
    let unescaped = text.replace("\\n", "  ");
    let found = Reader::of_text(unescaped.as_bytes(), &options.clone().noting_cell_spots()).found();
    let found: Vec<_> = found.take(boards.len() + 1).collect::<Result<_, _>>().ok()?;
    if !found.iter().map(|found| &found.board).eq(boards) {
        return None;
    }
    let characters: Vec<char> = text.chars().collect();
    let mut spots: Vec<_> = found.into_iter().flat_map(|found| found.cell_spots).collect();
    // A blank cell of a drawing has the spot of its row's start.
    spots.sort_by_key(|spot| (spot.line, spot.column));
    let mut places = places_of_cells(&characters, &spots)?;
    // Where cells are single characters, the last of a row must not take in what follows.
    if places.iter().tuple_windows().any(|(cell, next)| cell.len() == 1 && cell.end == next.start) {
        places.iter_mut().for_each(|place| place.end = place.end.min(place.start + 1));
    }

    let harmless = Harmless { shape: boards.first()?.shape(), board_count: boards.len(), options };
    let mut trimmed = Trimmed::default();
    let (mut start, mut cells_before) = (0, 0);
    for characters in characters.split_inclusive(|&character| character == '\n') {
        let end = start + characters.len();
        let cells = places[cells_before..].iter().take_while(|place| place.start < end);
        let cells = cells.map(|place| place.start - start..place.end - start).collect();
        let line = Line { characters, cells, cells_before };
        let only_cells =
            line.cells_in_their_brackets().map(|cells| String::from_iter(cells) + "\n").unwrap_or_default();
        trimmed.cell_lines += &only_cells;
        trimmed.text +=
            &if harmless.holds_all_of(&line) { String::from_iter(characters) } else { only_cells };
        (start, cells_before) = (end, cells_before + line.cells.len());
    }
    Some(trimmed)
}

struct Line<'a> {
    characters: &'a [char],
    /// Where in `characters` its cells are.
    cells: Vec<Range<usize>>,
    /// Those of all the earlier lines.
    cells_before: usize,
}

impl Line<'_> {
    /// The runs of letters and digits outside its cells, in lower case. A foreign character counts as a letter.
    fn words(&self) -> Vec<String> {
        let fold_visible = |&character: &char| if is_invisible(character) { ' ' } else { fold(character) };
        let mut rest: Vec<char> = self.characters.iter().map(fold_visible).collect();
        for cell in &self.cells {
            rest.get_mut(cell.clone()).unwrap_or_default().fill(' ');
        }
        // A JSON string writes its line ends so.
        words_of(&String::from_iter(rest).replace("\\n", " "))
    }

    fn cells_in_their_brackets(&self) -> Option<&[char]> {
        let (start, end) = (self.cells.first()?.start, self.cells.last()?.end);
        let before =
            self.characters.get(..start)?.iter().rev().take_while(|&&character| "[({|".contains(character));
        let after = self.characters.get(end..)?.iter().take_while(|&&character| "])}|".contains(character));
        self.characters.get(start - before.count()..end + after.count())
    }
}

fn words_of(text: &str) -> Vec<String> {
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || character == char::from(FOREIGN);
    text.split(|character| !is_in_word(character))
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// What could stand beside any boards of this shape and number.
struct Harmless<'a> {
    shape: Shape,
    board_count: usize,
    options: &'a ReadOptions,
}

impl Harmless<'_> {
    fn holds_all_of(&self, line: &Line) -> bool {
        let all_words = line.words();
        let words: Vec<&str> =
            all_words.iter().map(String::as_str).filter(|word| !self.is_syntax(word)).collect();
        let side = self.shape.side();
        let boards_before = line.cells_before / self.shape.cell_count();
        let is_before_a_board =
            boards_before < self.board_count && line.cells_before.is_multiple_of(side * side);
        let is_size_or_count = |word: &&str| self.is_size(word) || word.parse() == Ok(self.board_count);
        let has_name = words.len() < all_words.len();
        match line.cells.len() {
            _ if words.is_empty() => true,
            0 if is_column_labels(&words, side) => true,
            0 if is_before_a_board => {
                words.iter().all(|word| self.is_size(word))
                    || (boards_before == 0 && words.iter().all(is_size_or_count))
                    || is_heading(&words, has_name)
            }
            count if count == side => {
                words.iter().all(|word| is_label(word, line.cells_before / side % side))
            }
            _ => false,
        }
    }

    fn is_syntax(&self, word: &str) -> bool {
        let is_stated_column = |column: &Column| match column {
            Column::Name(name) => {
                words_of(&name.chars().map(fold).collect::<String>()).iter().any(|part| part == word)
            }
            Column::Number(_) => false,
        };
        SYNTAX_WORDS.contains(&word)
            || PUZZLE_NAMES.iter().any(|name| word == *name || word.strip_suffix('s') == Some(name))
            || self.options.column.as_ref().is_some_and(is_stated_column)
    }

    /// Such as `9`, `3` or `2x3`.
    fn is_size(&self, word: &str) -> bool {
        let sizes = [self.shape.side(), self.shape.box_rows(), self.shape.box_columns()];
        word.splitn(2, 'x').all(|part| part.parse().is_ok_and(|number| sizes.contains(&number)))
    }
}

/// Such as `Grid 01` or `Case #2:`. `words` lack a puzzle's name, if the line has one.
fn is_heading(words: &[&str], has_name: bool) -> bool {
    match words {
        [number] => has_name && number.parse::<u16>().is_ok(),
        [word, number] => HEADING_WORDS.contains(word) && number.parse::<u16>().is_ok(),
        _ => false,
    }
}

fn is_column_labels(words: &[&str], side: usize) -> bool {
    let labels: Vec<&str> =
        words.iter().copied().filter(|word| words.len() == side || !LABEL_WORDS.contains(word)).collect();
    let is_spaced =
        labels.len() == side && labels.iter().enumerate().all(|(index, label)| is_label(label, index));
    let packed = labels.concat();
    let is_packed = packed.len() == side
        && packed.char_indices().all(|(index, label)| is_label(&label.to_string(), index));
    is_spaced || is_packed
}

/// Whether `word` names the row or column with this index from 0, or is a part of such a name.
fn is_label(word: &str, index: usize) -> bool {
    let number = LABEL_WORDS.iter().find_map(|start| word.strip_prefix(start)).unwrap_or(word);
    LABEL_WORDS.contains(&word)
        || number.parse().is_ok_and(|number: usize| number == index || number == index + 1)
        || word.as_bytes() == [b'a' + index as u8]
}
