//! Works out which digits a puzzle is written in.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::json::{has_content, text_of};
use crate::{
    format::{Symbols, escape},
    sudoku::{Board, Shape},
};

const LETTER_A: u32 = 10;

/// A digit as a file writes it. The letters count on from 10.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Digit(pub u32);

/// A digit or none for each cell, row by row.
pub(super) type Digits = Vec<Option<Digit>>;

impl Digit {
    /// Returns `None` for an empty cell.
    pub fn read(value: &Value) -> Result<Option<Self>, String> {
        let text = text_of(value);
        let text = text.trim().trim_end_matches(".0");
        if !has_content(value) || [".", "?", "_", "-"].contains(&text) {
            return Ok(None);
        }
        let letter = || text.chars().exactly_one().ok()?.to_digit(36);
        let number = text.parse().ok().or_else(letter);
        number.map(|number| Some(Self(number))).ok_or_else(|| format!("`{}` is no digit", escape(text)))
    }
}

/// A solution for a file's whole grid, with an item for each cell in both lists.
pub(super) struct FileSolution {
    pub digits: Digits,
    /// Whether the cell is a `?`, which SudokuPad does not judge.
    pub is_free: Vec<bool>,
}

impl FileSolution {
    pub fn read(json: &Value, cell_count: usize) -> Result<Self, String> {
        let cells = cells_of(json, cell_count);
        let digits: Result<Digits, String> = cells.iter().map(Digit::read).collect();
        Ok(Self {
            digits: digits.map_err(|fault| format!("`solution`: {fault}"))?,
            is_free: cells.iter().map(|cell| text_of(cell).trim() == "?").collect(),
        })
    }

    pub fn without_free_cells(digits: Digits) -> Self {
        Self { is_free: vec![false; digits.len()], digits }
    }
}

/// Splits a list of values or of rows, or a text with a character for each cell or with commas between the cells.
fn cells_of(json: &Value, cell_count: usize) -> Vec<Value> {
    fn row_or_value(item: &Value) -> &[Value] {
        item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice)
    }
    let text = text_of(json);
    // A space is an empty cell, unless it only pads the text.
    let text = if text.chars().count() == cell_count { &text } else { text.trim() };
    match json {
        Value::Array(items) => items.iter().flat_map(row_or_value).cloned().collect(),
        _ if text.contains(',') => text.split(',').map(Value::from).collect(),
        _ => text.chars().map(|cell| cell.to_string().into()).collect(),
    }
}

fn first_digit(symbols: Symbols) -> u32 {
    match symbols {
        Symbols::FromOne => 1,
        Symbols::FromZero => 0,
        Symbols::Letters => LETTER_A,
    }
}

/// Returns the symbols that have room for all these `digits`.
pub(super) fn symbols_for(digits: impl Iterator<Item = Digit>, side: usize) -> Result<Symbols, String> {
    let digits: BTreeSet<u32> = digits.map(|digit| digit.0).collect();
    let fits = |&symbols: &Symbols| {
        let first = first_digit(symbols);
        digits.iter().all(|digit| (first..first + side as u32).contains(digit))
    };
    [Symbols::FromOne, Symbols::FromZero, Symbols::Letters].into_iter().find(fits).ok_or_else(|| {
        format!(
            "the puzzle has the digits {}, and a {side}x{side} grid takes only 1 to {side}, 0 to {}, or {side} letters from A",
            escape(&digits.iter().join(" ")),
            side - 1
        )
    })
}

pub(super) fn to_board(digits: &Digits, shape: Shape, symbols: Symbols) -> Result<Board, String> {
    let value = |Digit(number)| {
        number.checked_sub(first_digit(symbols)).map_or(u32::MAX, |index| index.saturating_add(1))
    };
    let values: Vec<u32> = digits.iter().map(|digit| digit.map_or(0, value)).collect();
    Board::from_numbers(shape, &values).map_err(|error| error.to_string())
}
