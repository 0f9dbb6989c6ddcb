//! Works out which value each mark of a board stands for.

use super::{
    Cell, Mark,
    marks::{LETTER_O, LETTER_X},
};
use crate::format::{ReadOptions, Result, Setting, Spelling, Spot, Symbols};

/// Fewer numbers than this that look like lists of candidates are taken for typing errors.
const MIN_CELLS_WITH_PENCIL_MARKS: usize = 3;

/// Infers the symbols from which marks occur, and never from whether the board would keep the rules.
pub(super) fn infer(cells: &[Cell], side: usize, options: &ReadOptions) -> Result<Symbols> {
    let marks = || cells.iter().map(|cell| cell.mark);
    let test_symbols = options.known_symbols();
    let has_positive_number = marks().any(|mark| matches!(mark, Mark::Number(1..)));
    // After the digits 1 to 9, a board needs only this many letters.
    let letters_after_digits = side.saturating_sub(9);
    let is_in_letters =
        test_symbols == Some(Symbols::Letters) || has_letter_from(cells, letters_after_digits);
    if !has_positive_number && is_in_letters {
        return Ok(Symbols::Letters);
    }

    let has_largest_value = || marks().any(|mark| is_largest_value_from_one(mark, side));
    let zero = || cells.iter().find(|cell| cell.mark == Mark::Number(0));
    match test_symbols {
        Some(Symbols::FromOne) => return Ok(Symbols::FromOne),
        // A solution that counts from 1 has the largest value and no 0, so it cannot be mistaken.
        Some(Symbols::FromZero) if has_largest_value() && zero().is_none() => return Ok(Symbols::FromOne),
        Some(Symbols::FromZero) => return Ok(Symbols::FromZero),
        Some(Symbols::Letters) | None => {}
    }
    if side <= 9 || has_largest_value() {
        return Ok(Symbols::FromOne);
    }
    let Some(zero) = zero() else { return Ok(Symbols::FromOne) };

    let looks_hexadecimal = side == 16 && has_letter_from(cells, 0);
    let has_other_empty_cells =
        marks().any(|mark| matches!(mark, Mark::Blank | Mark::Empty | Mark::Letter(LETTER_X)));
    if looks_hexadecimal && has_other_empty_cells {
        Ok(Symbols::FromZero)
    } else if !looks_hexadecimal && !has_other_empty_cells {
        Ok(Symbols::FromOne)
    } else {
        Err(zero.spot.error("ambiguous: 0 could be a value or an empty cell").settled_by(Setting::Symbols))
    }
}

/// How `cells` write the values past 9, or would have to if they had any.
pub(super) fn spelling(cells: &[Cell], side: usize) -> Spelling {
    if side <= 9 {
        return Spelling::Numbers;
    }
    // A number of two digits would not fit where the cells have nothing between them.
    let touch = |[left, right]: &[Cell; 2]| {
        !left.is_blank() && right.spot == Spot { column: left.spot.column + 1, ..left.spot }
    };
    let has_characters = has_letter_from(cells, 0) || cells.array_windows().any(touch);
    if has_characters { Spelling::Characters } else { Spelling::Numbers }
}

/// Whether a cell holds the letter `first` (0 for A) or a later one. An X does not count.
fn has_letter_from(cells: &[Cell], first: usize) -> bool {
    cells.iter().any(|cell| match cell.mark {
        Mark::Letter(letter) => letter != LETTER_X && usize::from(letter) >= first,
        _ => false,
    })
}

/// Whether `mark` is the side itself, such as 16 or G, which a board that counts from 0 cannot hold.
fn is_largest_value_from_one(mark: Mark, side: usize) -> bool {
    match mark {
        Mark::Number(number) => number as usize == side,
        Mark::Letter(letter) => usize::from(letter) + 10 == side,
        Mark::Blank | Mark::Empty => false,
    }
}

/// The value of each cell, with 0 for an empty one.
pub(super) fn values(cells: &[Cell], side: usize, symbols: Symbols) -> Result<Vec<u8>> {
    let refuse = |cell: &Cell| cell.spot.error(why_no_value(cell.mark, cells, side, symbols));
    cells.iter().map(|cell| value_of(cell.mark, side, symbols).ok_or_else(|| refuse(cell))).collect()
}

fn value_of(mark: Mark, side: usize, symbols: Symbols) -> Option<u8> {
    let offset = u32::from(symbols == Symbols::FromZero);
    let value = match (mark, symbols) {
        (Mark::Letter(letter), Symbols::Letters) if usize::from(letter) < side => u32::from(letter) + 1,
        (Mark::Blank | Mark::Empty | Mark::Letter(LETTER_X), _) | (Mark::Number(0), Symbols::Letters) => 0,
        (_, Symbols::Letters) => return None,
        (Mark::Number(number), _) => number + offset,
        (Mark::Letter(letter), _) => u32::from(letter) + 10 + offset,
    };
    (value as usize <= side).then_some(value as u8)
}

fn why_no_value(mark: Mark, board: &[Cell], side: usize, symbols: Symbols) -> String {
    let candidate_lists = board.iter().filter(|cell| is_list_of_candidates(cell.mark, side)).count();
    if candidate_lists >= MIN_CELLS_WITH_PENCIL_MARKS {
        return "pencil marks: cells hold lists of candidates, and a lone candidate looks like a placed value"
            .to_owned();
    }
    let board = format!("a {side}x{side} board");
    match (mark, symbols) {
        (Mark::Letter(LETTER_O), _) => format!("the letter O is no value of {board}; is a zero meant?"),
        (Mark::Letter(letter), _) => {
            format!("the letter {} is no value of {board}", char::from(b'A' + letter))
        }
        (Mark::Number(number), Symbols::FromZero) => {
            format!("{number} is too large for {board} that counts from 0")
        }
        (Mark::Number(number), Symbols::FromOne) => format!("{number} is too large for {board}"),
        _ => "a digit in a board of letters".to_owned(),
    }
}

/// Whether `mark` is a number such as 1479, which is too large to be a value and whose digits ascend.
fn is_list_of_candidates(mark: Mark, side: usize) -> bool {
    let Mark::Number(number) = mark else { return false };
    let is_too_large = number as usize > side.max(9);
    // A spreadsheet may show each row's sum, and the digits of 45 ascend too.
    let is_sum_of_a_row = number as usize == side * (side + 1) / 2;
    is_too_large && !is_sum_of_a_row && number.to_string().as_bytes().is_sorted_by(|a, b| a < b)
}
