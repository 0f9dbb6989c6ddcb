//! What a caller can tell the reader about a text.

use std::{convert::Infallible, fmt, num::NonZeroUsize, str::FromStr, sync::Arc};

use super::{
    error::{Result, Spot},
    path::after_name,
};
use crate::{
    limits::MAX_NESTING_DEPTH,
    sudoku::{Shape, ShapeError},
};

/// Settles what a text leaves ambiguous. The default settles nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(crate) side: Option<usize>,
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) column: Option<Column>,
    pub(crate) order: Option<CellOrder>,
    pub(crate) rules_only: bool,
    pub(super) purpose: Purpose,
    /// Set if the text answers several tests, which may differ in shape and symbols.
    expected: Option<ExpectedBoards>,
    /// How many fields, strings or objects the text is inside.
    depth: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Puzzles,
    /// Reads a puzzle as usual, and also records each cell's spot, which takes too much memory to do always.
    CellSpots,
    /// An answer takes the stated shape whatever is drawn, and may not have a second board beside it.
    Answer {
        /// The symbols of the test.
        symbols: Symbols,
    },
}

/// What a test expects of a board that answers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ExpectedBoard {
    pub shape: Shape,
    pub symbols: Symbols,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct ExpectedBoards {
    boards: Arc<[ExpectedBoard]>,
    /// Whether any of `boards` is in letters.
    has_letters: bool,
    /// The index of the board that `expect_next_board` takes next.
    next: usize,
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

    /// The cells of every board are in this order, however they are grouped.
    #[must_use]
    pub fn with_order(self, order: CellOrder) -> Self {
        Self { order: Some(order), ..self }
    }

    /// The rules that the judge knows are all of a puzzle's rules, whatever words or drawings it has.
    #[must_use]
    pub fn with_rules_only(self, rules_only: bool) -> Self {
        Self { rules_only, ..self }
    }

    /// The options that a command's flags or a request's fields state. An empty column counts as none.
    pub(crate) fn stated(
        side: Option<usize>,
        shape: Option<Shape>,
        symbols: Option<Symbols>,
        column: Option<&str>,
    ) -> Self {
        let column = column.filter(|column| !column.is_empty()).and_then(|column| column.parse().ok());
        Self { side, shape, symbols, column, ..Self::default() }
    }

    /// The options for reading the answer to a test that has this shape and these symbols.
    pub(crate) fn answer_to(shape: Shape, symbols: Symbols) -> Self {
        Self { shape: Some(shape), purpose: Purpose::Answer { symbols }, ..Self::default() }
    }

    /// The options for reading a text that holds these boards in order.
    pub(crate) fn answers_to(boards: &[ExpectedBoard]) -> Self {
        let has_letters = boards.iter().any(|board| board.symbols == Symbols::Letters);
        let expected = ExpectedBoards { boards: boards.into(), has_letters, next: 0 };
        let mut options = Self { expected: Some(expected), ..Self::default() };
        options.expect_next_board();
        options
    }

    /// Takes the shape and the symbols of the next board that is expected, if there is one.
    pub(super) fn expect_next_board(&mut self) {
        if let Some(expected) = &mut self.expected
            && let Some(board) = expected.boards.get(expected.next)
        {
            self.shape = Some(board.shape);
            self.purpose = Purpose::Answer { symbols: board.symbols };
            expected.next += 1;
        }
    }

    pub(super) fn noting_cell_spots(self) -> Self {
        Self { purpose: Purpose::CellSpots, ..self }
    }

    /// The symbols that are stated, or else those of the test that the text answers.
    #[inline]
    pub(super) fn known_symbols(&self) -> Option<Symbols> {
        match self.purpose {
            Purpose::Answer { symbols } => self.symbols.or(Some(symbols)),
            Purpose::Puzzles | Purpose::CellSpots => self.symbols,
        }
    }

    /// Whether a board of the text is known to be in letters, or answers a test that is.
    pub(super) fn expects_letters(&self) -> bool {
        self.known_symbols() == Some(Symbols::Letters)
            || self.expected.as_ref().is_some_and(|expected| expected.has_letters)
    }

    pub(super) fn stated_side(&self) -> Option<usize> {
        self.side.or(self.shape.map(Shape::side))
    }

    /// The shape of a board with this side. The answer to a jigsaw may have a side that no boxes fit.
    pub(super) fn shape_with_side(&self, side: usize) -> Result<Shape, ShapeError> {
        Shape::for_side(side).or_else(|error| self.shape.filter(|shape| shape.side() == side).ok_or(error))
    }

    pub(super) fn shape_with_cells(&self, count: usize) -> Option<Shape> {
        self.shape_with_side(count.isqrt()).ok().filter(|shape| shape.cell_count() == count)
    }

    /// Whether 81 digits mean the same as they would with no options, so that a shortcut may read them.
    #[inline]
    pub(super) fn allows_plain_lines(&self) -> bool {
        matches!(self.side, None | Some(9))
            && matches!(self.shape, None | Some(Shape::CLASSIC))
            && matches!(self.known_symbols(), None | Some(Symbols::FromOne))
            && self.order.is_none()
            && self.expected.is_none()
            && self.purpose != Purpose::CellSpots
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self.purpose, Purpose::Answer { .. })
    }

    /// The options for a text that is nested at `spot` of another, where no column is left to choose.
    pub(super) fn nested(&self, spot: Spot) -> Result<Self> {
        if self.depth >= MAX_NESTING_DEPTH {
            return Err(spot.error(format!("the text is nested past the limit of {MAX_NESTING_DEPTH}")));
        }
        Ok(Self { depth: self.depth + 1, column: None, ..self.clone() })
    }
}

/// The order in which a text gives a board's cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellOrder {
    /// Row after row.
    Rows,
    /// Box after box, and each box row after row.
    Boxes,
}

/// How values are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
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

impl Symbols {
    /// Returns a text that parses as these symbols.
    pub(crate) fn flag_value(self) -> &'static str {
        match self {
            Self::FromOne => "1-9A-G",
            Self::FromZero => "0-F",
            Self::Letters => "letters",
        }
    }
}

impl FromStr for Symbols {
    type Err = UnknownSymbols;

    /// A range is recognised by its first symbol, so `1-9A-P` and `A-Y` are accepted too.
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
    /// The column with this heading, in any letter case, or at a path such as `messages.-1.content`.
    Name(String),
    /// The column at this position, from 1.
    Number(NonZeroUsize),
}

impl Column {
    /// The index of this column among those with these `headings`, and the path that is left inside it.
    pub(crate) fn find_among(&self, headings: &[impl AsRef<str>]) -> Option<(usize, &str)> {
        match self {
            Self::Name(path) => {
                let place = |index: usize| Some((index, after_name(path, headings[index].as_ref())?));
                let differs_in_case = |index: usize| !path.starts_with(headings[index].as_ref());
                (0..headings.len())
                    .filter_map(place)
                    .min_by_key(|&(index, rest)| (rest.len(), differs_in_case(index)))
            }
            Self::Number(number) => (number.get() <= headings.len()).then_some((number.get() - 1, "")),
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
