//! The rows and columns whose values somebody who solves on paper types in place of the whole board.

use std::{fmt, str::FromStr};

use super::Invalid;
use crate::{
    format::{Notation, escape},
    limits::MAX_MARKED_LINES,
    sudoku::{Board, Transform},
};

/// The lines count from 1, and each list ascends. Their values make the answer key: each row from the left, and then
/// each column from the top.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct MarkedLines {
    rows: Vec<u32>,
    columns: Vec<u32>,
}

impl MarkedLines {
    pub fn new(mut rows: Vec<u32>, mut columns: Vec<u32>) -> Result<Self, Invalid> {
        if rows.len() + columns.len() > MAX_MARKED_LINES {
            return Err(Invalid::past_limit(
                FIELD,
                format!("{MAX_MARKED_LINES} rows and columns in an answer key"),
            ));
        }
        for lines in [&mut rows, &mut columns] {
            lines.sort_unstable();
            if lines.contains(&0) {
                return Err(Invalid::new(FIELD, "the rows and columns of an answer key count from 1"));
            }
            if lines.windows(2).any(|pair| pair[0] == pair[1]) {
                return Err(Invalid::new(FIELD, "the answer key has a row or a column twice"));
            }
        }
        Ok(Self { rows, columns })
    }

    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    pub fn count(&self) -> usize {
        self.rows.len() + self.columns.len()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn check_fits(&self, puzzle: &Board) -> Result<(), Invalid> {
        let side = puzzle.shape().side();
        let fault = if self.rows.iter().chain(&self.columns).any(|&line| line as usize > side) {
            format!("names a line that a {side}x{side} puzzle does not have")
        } else if self.count() >= side {
            "is as long as a whole board, and could not be told from one".to_owned()
        } else if !self.values_in(puzzle).contains(&0) {
            "holds only givens, so nothing would have to be solved".to_owned()
        } else {
            return Ok(());
        };
        Err(Invalid::new(FIELD, format!("the answer key {self} {fault}")))
    }

    /// Returns the values of all the marked lines, in order.
    pub fn values_in(&self, board: &Board) -> Vec<u8> {
        let in_rows = self.rows.iter().filter_map(|&row| board.rows().nth(row as usize - 1)).flatten();
        let in_columns = self
            .columns
            .iter()
            .flat_map(|&column| board.rows().filter_map(move |row| row.get(column as usize - 1)));
        in_rows.chain(in_columns).copied().collect()
    }

    /// Returns the answer key as a contestant would type it, such as `812564937,329748615`.
    pub fn answer_key(&self, solution: &Board, notation: Notation) -> String {
        let words: Vec<String> =
            self.values_in(solution).into_iter().map(|value| notation.word(value)).collect();
        let space = if words.iter().any(|word| word.len() > 1) { " " } else { "" };
        let lines: Vec<String> = words.chunks(solution.shape().side()).map(|line| line.join(space)).collect();
        lines.join(&format!(",{space}"))
    }

    /// Returns the lines to which `disguise` moves these, so that every personal puzzle's answer key is equally hard.
    pub fn after(&self, disguise: &Transform) -> Self {
        let moved = |lines: &[u32], origins: &[usize]| {
            let places = (1..).zip(origins);
            places
                .filter(|(_, origin)| lines.contains(&(**origin as u32 + 1)))
                .map(|(line, _)| line)
                .collect()
        };
        Self {
            rows: moved(&self.rows, disguise.row_origins()),
            columns: moved(&self.columns, disguise.column_origins()),
        }
    }
}

const FIELD: &str = "marked_lines";

/// Reads `R3,R7` or `r3 c5`. The word `none` marks nothing.
impl FromStr for MarkedLines {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut rows = Vec::new();
        let mut columns = Vec::new();
        let lower_case = text.trim().to_ascii_lowercase();
        for word in lower_case.split([',', ';', ' ']).filter(|word| !word.is_empty() && lower_case != "none")
        {
            let fault = || format!("`{}` is no row or column; write them as R3,C7", escape(word));
            let (lines, number) = match word.split_at_checked(1) {
                Some(("r", number)) => (&mut rows, number),
                Some(("c", number)) => (&mut columns, number),
                _ => return Err(fault()),
            };
            lines.push(number.parse().map_err(|_| fault())?);
        }
        Self::new(rows, columns).map_err(|error| error.message)
    }
}

/// Writes the lines as in `R3,C7`.
impl fmt::Display for MarkedLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows.iter().map(|row| format!("R{row}"));
        let names: Vec<String> = rows.chain(self.columns.iter().map(|column| format!("C{column}"))).collect();
        f.write_str(&names.join(","))
    }
}
