//! Learns how a text writes its board, so that another board can be written in the same way.
//!
//! A style must reveal nothing of the board that it was learnt from. So cells share their gaps, since the width or
//! quotes of a cell's own gap could show where the givens were. Only syntax may surround the board, because an id, a
//! title or a solution would identify the puzzle.

use std::ops::Range;

use super::{
    error::Spot,
    notation::Notation,
    options::ReadOptions,
    reader::read_single,
    text::{columns::PUZZLE_NAMES, fold::fold, marks::is_empty_mark},
};
use crate::sudoku::{Board, Shape};

/// Room for a 25x25 array that is printed with each cell indented on a line of its own.
const MAX_TEXT_BYTES: usize = 32 * 1024;
/// What separates cells, encloses lists and draws boxes, once it is folded to ASCII.
const PUNCTUATION: &str = " \t,;:\"'[](){}=|!+-/";
/// The words of numpy's syntax.
const ARRAY_CALLS: [&str; 2] = ["array", "np.array"];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// All of a text except the values of its board.
pub(crate) struct Style {
    before: String,
    /// What stands before each cell but the first.
    gaps: Vec<String>,
    after: String,
    cells: CellStyle,
}

impl Style {
    /// The style of `text`, if that is one board, evenly laid out, with nothing but syntax round it.
    pub fn of(text: &str, options: &ReadOptions) -> Option<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return None;
        }
        let found = read_single(text.as_bytes(), &options.clone().noting_cell_spots()).ok()?;
        let board = &found.board;
        let characters: Vec<char> = text.chars().collect();
        let places = places_of_cells(&characters, &found.cell_spots)?;
        let words =
            places.iter().map(|place| part(&characters, place.clone())).collect::<Option<Vec<_>>>()?;
        let widest = places.iter().map(Range::len).max()?;

        // Spaces before a short number are either part of the gap, or padding that lines up the columns.
        [0, widest].into_iter().find_map(|width| {
            let cells = CellStyle::of(&words, board, found.notation, width);
            let style = Self::round_cells(&characters, &places, board.shape(), cells)?;
            (style.has_only_syntax(board.shape()) && style.write(board) == text).then_some(style)
        })
    }

    /// `board` must have the shape of the board that the style was learnt from.
    pub fn write(&self, board: &Board) -> String {
        let gaps = std::iter::once(&self.before).chain(&self.gaps);
        let cells = gaps.zip(board.cells()).map(|(gap, &value)| gap.clone() + &self.cells.write(value));
        cells.chain([self.after.clone()]).collect()
    }

    /// Builds a style that repeats the first gap of each kind. The caller checks that the text's other gaps match.
    fn round_cells(text: &[char], places: &[Range<usize>], shape: Shape, cells: CellStyle) -> Option<Self> {
        let padded_start = |index: usize| {
            let place = places.get(index)?;
            place.end.checked_sub(place.len().max(cells.width))
        };
        // A gap stands between two rows of boxes, two rows, two boxes or two cells.
        let periods = [shape.side() * shape.box_rows(), shape.side(), shape.box_columns(), 1];
        let gap_before = |index: usize| {
            let first = periods.into_iter().find(|&period| index.is_multiple_of(period))?;
            part(text, places.get(first - 1)?.end..padded_start(first)?)
        };
        let gaps = (1..shape.cell_count()).map(gap_before).collect::<Option<_>>()?;
        let before = part(text, 0..padded_start(0)?)?;
        let after = part(text, places.last()?.end..text.len())?;
        Some(Self { before, gaps, after, cells })
    }

    fn has_only_syntax(&self, shape: Shape) -> bool {
        let mut rest = self.gaps.iter().chain([&self.after]);
        is_neutral_opening(&self.before, shape) && rest.all(|text| text.chars().all(is_punctuation))
    }
}

struct CellStyle {
    notation: Notation,
    empty: String,
    is_lower_case: bool,
    /// A value is padded with zeros to this many digits, as in `05`.
    min_digits: usize,
    /// What follows a value that is printed as a float, such as `.0`.
    decimals: String,
    /// A cell is padded on the left with spaces to this many characters.
    width: usize,
}

impl CellStyle {
    /// `words` are the cells of `board` as they are written.
    fn of(words: &[String], board: &Board, notation: Notation, width: usize) -> Self {
        let cells = || words.iter().zip(board.cells());
        let givens = || cells().filter(|&(_, &value)| value != 0).map(|(word, _)| word.as_str());
        let empty = cells().find(|&(_, &value)| value == 0).map(|(word, _)| word.clone());
        let has_leading_zeros = givens().any(|word| matches!(word.as_bytes(), [b'0', b'0'..=b'9']));
        let decimals = givens().next().and_then(|word| word.get(word.find('.')?..));
        Self {
            notation,
            empty: empty.unwrap_or_else(|| notation.word(0)),
            is_lower_case: givens().any(|word| word.starts_with(|c: char| c.is_ascii_lowercase())),
            min_digits: if has_leading_zeros { 2 } else { 1 },
            decimals: decimals.unwrap_or_default().to_owned(),
            width,
        }
    }

    fn write(&self, value: u8) -> String {
        let Self { min_digits, decimals, width, .. } = self;
        if value == 0 {
            return format!("{:>width$}", self.empty);
        }
        let mut word = format!("{:0>min_digits$}{decimals}", self.notation.word(value));
        if self.is_lower_case {
            word.make_ascii_lowercase();
        }
        format!("{word:>width$}")
    }
}

fn part(text: &[char], range: Range<usize>) -> Option<String> {
    Some(text.get(range)?.iter().collect())
}

/// Which characters of `text` each cell takes, without its quotes.
pub(super) fn places_of_cells(text: &[char], spots: &[Spot]) -> Option<Vec<Range<usize>>> {
    let line_starts = line_starts(text);
    let index_of = |spot: &Spot| Some(line_starts.get(spot.line - 1)? + spot.column - 1);
    let starts = spots.iter().map(index_of).collect::<Option<Vec<_>>>()?;
    let mut places = Vec::with_capacity(starts.len());
    for (index, &start) in starts.iter().enumerate() {
        let next_start = starts.get(index + 1).copied().unwrap_or(text.len());
        let room = text.get(start..next_start)?;
        let quotes = usize::from(matches!(room.first(), Some('"' | '\'')));
        let length = room[quotes..].iter().take_while(|&&c| may_be_in_cell(c)).count();
        places.push(start + quotes..start + quotes + length);
    }
    Some(places)
}

fn line_starts(text: &[char]) -> Vec<usize> {
    let mut starts = vec![usize::from(text.first() == Some(&BYTE_ORDER_MARK))];
    for (index, &c) in text.iter().enumerate() {
        if c == '\n' || (c == '\r' && text.get(index + 1) != Some(&'\n')) {
            starts.push(index + 1);
        }
    }
    starts
}

fn may_be_in_cell(c: char) -> bool {
    let folded = fold(c);
    // The plus is that of a float such as `5.0e+00`.
    folded.is_ascii_alphanumeric() || is_empty_mark(folded as u8) || c == '+'
}

fn is_punctuation(c: char) -> bool {
    c == BYTE_ORDER_MARK || PUNCTUATION.contains(fold(c))
}

/// Whether `text` could stand before any board of this shape: a line with its side, and a name such as `grid =`.
fn is_neutral_opening(text: &str, shape: Shape) -> bool {
    let side = shape.side().to_string();
    let rest = match text.split_once('\n') {
        Some((first_line, rest)) if first_line.split_whitespace().all(|word| word == side) => rest,
        _ => text,
    };
    let is_name =
        |word: &str| PUZZLE_NAMES.iter().chain(&ARRAY_CALLS).any(|name| word.eq_ignore_ascii_case(name));
    rest.split(is_punctuation).all(|word| word.is_empty() || is_name(word))
}
