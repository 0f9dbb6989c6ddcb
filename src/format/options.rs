use std::{convert::Infallible, fmt, num::NonZeroUsize, str::FromStr};

use super::{ReadError, error::Spot};
use crate::{limits::MAX_NESTING_DEPTH, sudoku::Shape};

/// Settles what a text cannot. The default settles nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(crate) side: Option<usize>,
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) column: Option<Column>,
    pub(super) purpose: Purpose,
    /// How many fields, strings or objects the text is inside.
    depth: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Puzzles,
    /// Takes the stated shape whatever is drawn, and may not hold a second board beside the first.
    Answer {
        /// The test's, used where the answer's own are ambiguous.
        symbols: Symbols,
    },
}

impl ReadOptions {
    /// Every board has this side.
    #[must_use]
    pub fn with_side(self, side: usize) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Every board has this shape.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Values are written with these symbols.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// The boards are in this column, JSON member or `.sdk` section.
    #[must_use]
    pub fn with_column(self, column: Column) -> Self {
        Self { column: Some(column), ..self }
    }

    /// From the settings that a flag or a field may give. An empty column is none.
    pub(crate) fn stated(
        side: Option<usize>,
        shape: Option<Shape>,
        symbols: Option<Symbols>,
        column: Option<&str>,
    ) -> Self {
        let column = column.filter(|column| !column.is_empty()).and_then(|column| column.parse().ok());
        Self { side, shape, symbols, column, ..Self::default() }
    }

    /// For the answer to a test of this shape, written with these symbols.
    pub(crate) fn answer_to(shape: Shape, symbols: Symbols) -> Self {
        Self { shape: Some(shape), purpose: Purpose::Answer { symbols }, ..Self::default() }
    }

    pub(super) fn stated_side(&self) -> Option<usize> {
        self.side.or(self.shape.map(Shape::side))
    }

    /// Whether 81 digits mean what they would with no options.
    #[inline]
    pub(super) fn reads_plain_lines(&self) -> bool {
        matches!(
            (self.side, self.shape, self.symbols, &self.column),
            (None | Some(9), None | Some(Shape::CLASSIC), None | Some(Symbols::FromOne), None)
        )
    }

    pub(super) fn is_answer(&self) -> bool {
        self.purpose != Purpose::Puzzles
    }

    /// For the text inside a column that has been picked.
    pub(super) fn within_column(&self) -> Self {
        Self { column: None, ..self.clone() }
    }

    /// For a text that is embedded at `spot` of another.
    pub(super) fn nested(self, spot: Spot) -> Result<Self, ReadError> {
        match self.depth < MAX_NESTING_DEPTH {
            true => Ok(Self { depth: self.depth + 1, ..self }),
            false => Err(spot.error(format!("the text is nested past the limit of {MAX_NESTING_DEPTH}"))),
        }
    }
}

/// How values are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbols {
    /// `1` is the first value, `A` is 10, and `0` is an empty cell.
    #[default]
    FromOne,
    /// `0` is the first value and `A` the eleventh.
    FromZero,
    /// `A` is the first value.
    Letters,
}

/// The text names no set of symbols.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the symbols are 1-9A-G, 0-F or letters")]
pub struct UnknownSymbols;

impl FromStr for Symbols {
    type Err = UnknownSymbols;

    /// Takes a range by its first symbol, so `1-9A-P` and `A-Y` do as well.
    fn from_str(text: &str) -> Result<Self, UnknownSymbols> {
        match text.to_ascii_lowercase().as_bytes() {
            [b'1', b'-', _, ..] => Ok(Self::FromOne),
            [b'0', b'-', _, ..] => Ok(Self::FromZero),
            b"letters" | [b'a', b'-', _] => Ok(Self::Letters),
            _ => Err(UnknownSymbols),
        }
    }
}

/// A column of a data set.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// By its heading, in any letter case.
    Name(String),
    /// By its place, from 1.
    Number(NonZeroUsize),
}

impl Column {
    /// For a message.
    pub(super) fn quoted(&self) -> String {
        match self {
            Self::Name(name) => format!("`{}`", super::escape(name)),
            Self::Number(number) => number.to_string(),
        }
    }

    /// Where this column is among `names`.
    pub(super) fn find<'a>(&self, mut names: impl ExactSizeIterator<Item = &'a str>) -> Option<usize> {
        match self {
            Self::Name(name) => names.position(|other| other.trim().to_lowercase() == name.to_lowercase()),
            Self::Number(number) => Some(number.get() - 1).filter(|&index| index < names.len()),
        }
    }
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Name(text.trim().to_owned()), Self::Number))
    }
}

/// Writes what [`FromStr`] reads.
impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}
