//! From the marks in a text's cells to a board: symbols, shape and range.

use super::{Found, ReadError, ReadOptions, Setting, Symbols, error::Spot, lines::Line, options::Purpose};
use crate::{
    limits::MAX_SIDE,
    sudoku::{Board, Shape},
};

const LETTER_X: u8 = b'x' - b'a';
const LETTER_O: u8 = b'o' - b'a';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// Nothing is written.
    Blank,
    /// `.` or the like.
    Empty,
    Number(u32),
    /// From 0 for A.
    Letter(u8),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub mark: Mark,
    pub spot: Spot,
}

pub(super) fn is_empty_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?')
}

pub(super) fn is_empty_word(word: &str) -> bool {
    ["-1", "-1.", "-1.0", "..", "--", "__", "null", "none", "nil", "nan", "na"]
        .iter()
        .any(|empty| word.eq_ignore_ascii_case(empty))
}

impl Mark {
    pub fn of_byte(byte: u8) -> Option<Self> {
        match byte {
            b'0'..=b'9' => Some(Self::Number((byte - b'0').into())),
            b'a'..=b'z' | b'A'..=b'Z' => Some(Self::Letter(byte.to_ascii_lowercase() - b'a')),
            _ => is_empty_mark(byte).then_some(Self::Empty),
        }
    }

    /// A word that is one cell: a symbol, or a whole number however a program printed it.
    pub fn of_word(word: &str) -> Option<Self> {
        let word = word.trim_matches([' ', '\t', '"', '\'', '`']);
        let word = word.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(word);
        match word.as_bytes() {
            [] => Some(Self::Blank),
            [byte] => Self::of_byte(*byte),
            _ if is_empty_word(word) => Some(Self::Empty),
            [b'0', b'0'..=b'9', _, ..] => None,
            [b'0'..=b'9', ..] => {
                let number =
                    word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number < 1e9)?;
                Some(Self::Number(number as u32))
            }
            _ => None,
        }
    }
}

impl Cell {
    /// The cell that `word`, a slice of `line`, is.
    pub fn of_word(line: &Line, word: &str) -> Result<Self, ReadError> {
        let word = word.trim();
        let spot = line.spot_of(word);
        let mark =
            Mark::of_word(word).ok_or_else(|| spot.error(format!("`{}` is not a cell", line.quote(word))))?;
        Ok(Self { mark, spot })
    }

    /// The cells of `run`, a slice of `line` with one character a cell.
    pub fn of_run<'a>(line: &'a Line, run: &'a str) -> impl Iterator<Item = Result<Self, ReadError>> + 'a {
        (0..run.len()).map(move |at| {
            let (symbol, spot) = (&run[at..=at], line.spot_of(&run[at..]));
            let not_a_cell = || spot.error(format!("`{}` is not a cell", line.quote(symbol)));
            Ok(Self { mark: Mark::of_byte(run.as_bytes()[at]).ok_or_else(not_a_cell)?, spot })
        })
    }
}

/// Whether `cells` spell out their empty ones. Beside letters, a 0 may be a value.
pub(super) fn marks_empties<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    let has = |test: fn(Mark) -> bool| cells.clone().any(|cell| test(cell.mark));
    has(|mark| mark == Mark::Empty)
        || (has(|mark| mark == Mark::Number(0)) && !has(|mark| matches!(mark, Mark::Letter(_))))
}

/// Whether these could be the cells of a 4x4 board.
pub(super) fn fits_four(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| !matches!(cell.mark, Mark::Number(5..) | Mark::Letter(4..LETTER_X)))
}

pub(super) fn four_or_sixteen(spot: Spot) -> ReadError {
    spot.error("ambiguous: these sixteen rows could be one 16x16 board or sixteen 4x4 boards")
        .settled_by(Setting::Side)
}

/// Says why `count` cells are no board.
pub(super) fn wrong_count(spot: Spot, count: usize, options: &ReadOptions) -> ReadError {
    let sides = (0..=MAX_SIDE).filter(|&side| Shape::for_side(side).is_ok());
    let nearest = sides.min_by_key(|side| {
        (side * side).abs_diff(count) * if *side == 9 { 1 } else { 20 }
            / if count > 120 && *side > 9 { 20 } else { 1 }
    });
    let side = options.stated_side().or(nearest).unwrap_or(9);
    spot.error(format!("{count} cells, where a {side}x{side} board has {}", side.saturating_mul(side)))
}

/// The board of `cells`, in reading order, whose boxes may have been `drawn`.
pub(super) fn build(cells: &[Cell], drawn: Option<Shape>, options: &ReadOptions) -> Result<Found, ReadError> {
    let spot = cells.first().map_or(Spot::START, |cell| cell.spot);
    let default =
        Shape::for_cell_count(cells.len()).ok_or_else(|| wrong_count(spot, cells.len(), options))?;
    let side = default.side();
    if let Some(stated) =
        [options.side, options.shape.map(Shape::side)].into_iter().flatten().find(|&s| s != side)
    {
        return Err(spot.error(format!("a {side}x{side} board, where {stated}x{stated} is expected")));
    }
    let shape = match (options.shape, drawn) {
        (Some(stated), Some(drawn)) if stated != drawn && !options.is_answer() => {
            return Err(spot
                .error(format!("the boxes are drawn {drawn} but stated as {stated}"))
                .settled_by(Setting::Shape));
        }
        (stated, drawn) => stated.or(drawn).unwrap_or(default),
    };
    let symbols = options.symbols.map_or_else(|| infer_symbols(cells, side, options), Ok)?;
    let values = cells.iter().map(|cell| value(cell, side, symbols, cells)).collect::<Result<Vec<_>, _>>()?;
    let board = Board::new(shape, &values).map_err(|error| spot.error(error.to_string()))?;
    Ok(Found { board, symbols, spot })
}

/// Goes by which symbols occur, never by whether the board would keep the rules.
fn infer_symbols(cells: &[Cell], side: usize, options: &ReadOptions) -> Result<Symbols, ReadError> {
    let find = |test: &dyn Fn(Mark) -> bool| cells.iter().find(|cell| test(cell.mark));
    let letter_from = |first: usize| {
        find(&|mark| matches!(mark, Mark::Letter(l) if l != LETTER_X && usize::from(l) >= first))
    };
    if find(&|mark| matches!(mark, Mark::Number(1..))).is_none()
        && letter_from(side.saturating_sub(9)).is_some()
    {
        return Ok(Symbols::Letters);
    }
    let top = |mark| {
        mark == Mark::Number(side as u32) || matches!(mark, Mark::Letter(l) if usize::from(l) + 10 == side)
    };
    let Some(zero) = find(&|mark| mark == Mark::Number(0)).filter(|_| side > 9 && find(&top).is_none())
    else {
        return Ok(Symbols::FromOne);
    };
    let other_empties =
        find(&|mark| matches!(mark, Mark::Blank | Mark::Empty | Mark::Letter(LETTER_X))).is_some();
    match (side == 16 && letter_from(0).is_some(), other_empties) {
        (true, true) => Ok(Symbols::FromZero),
        _ if options.purpose == (Purpose::Answer { symbols: Symbols::FromZero }) => Ok(Symbols::FromZero),
        (false, false) => Ok(Symbols::FromOne),
        _ => Err(zero
            .spot
            .error("ambiguous: 0 could be a value or an empty cell")
            .settled_by(Setting::Symbols)),
    }
}

fn value(cell: &Cell, side: usize, symbols: Symbols, board: &[Cell]) -> Result<u8, ReadError> {
    let value = match (cell.mark, symbols) {
        (Mark::Blank | Mark::Empty, _) | (Mark::Number(0), Symbols::Letters) => 0,
        (Mark::Letter(letter), Symbols::Letters) if usize::from(letter) < side => u32::from(letter) + 1,
        (Mark::Letter(LETTER_X), _) => 0,
        (_, Symbols::Letters) => u32::MAX,
        (Mark::Number(number), _) => number + u32::from(symbols == Symbols::FromZero),
        (Mark::Letter(letter), _) => u32::from(letter) + 10 + u32::from(symbols == Symbols::FromZero),
    };
    if value as usize <= side {
        return Ok(value as u8);
    }
    let is_candidates = |cell: &&Cell| match cell.mark {
        Mark::Number(number) => {
            number as usize > side.max(9)
                && number as usize != side * (side + 1) / 2
                && number.to_string().as_bytes().is_sorted_by(|a, b| a < b)
        }
        _ => false,
    };
    Err(cell.spot.error(match cell.mark {
        _ if board.iter().filter(is_candidates).count() > 2 => {
            "pencil marks: cells hold lists of candidates, and a lone candidate looks like a placed value"
                .to_owned()
        }
        Mark::Letter(LETTER_O) => {
            format!("the letter O is no value of a {side}x{side} board; is a zero meant?")
        }
        Mark::Letter(letter) => {
            format!("the letter {} is no value of a {side}x{side} board", char::from(b'A' + letter))
        }
        Mark::Number(number) if symbols != Symbols::Letters => {
            format!("{number} is too large for a {side}x{side} board")
        }
        _ => "a digit in a board of letters".to_owned(),
    }))
}
