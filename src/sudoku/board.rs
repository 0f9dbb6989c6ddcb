//! A board.

use smallvec::SmallVec;

use super::{Position, Shape};

/// A sudoku board. Every cell is 0 (empty) or a value up to the side; the values may break the rules.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    // Boards up to 9x9 are stored inline, so that streaming them allocates nothing.
    cells: SmallVec<[u8; 81]>,
}

/// Why some numbers are not a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// Too few or too many cells for the shape.
    #[error("{found} cells, where a {side}x{side} board has {}", side * side)]
    CellCount {
        /// Cells given.
        found: usize,
        /// The shape's side.
        side: usize,
    },
    /// A value above the side.
    #[error("{value} at {position} is too large for a {side}x{side} board")]
    Value {
        /// The cell.
        position: Position,
        /// The cell's value.
        value: u32,
        /// The shape's side.
        side: usize,
    },
}

impl Board {
    /// A board from its cells in reading order, 0 for empty.
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Self, BoardError> {
        Self::from_numbers(shape, cells)
    }

    pub(crate) fn from_numbers<N: Copy + Into<u32>>(shape: Shape, cells: &[N]) -> Result<Self, BoardError> {
        let side = shape.side();
        if cells.len() != shape.cell_count() {
            return Err(BoardError::CellCount { found: cells.len(), side });
        }
        let values = cells.iter().map(|&value| value.into());
        if let Some((index, value)) = values.clone().enumerate().find(|&(_, value)| value > side as u32) {
            return Err(BoardError::Value { position: Position::of_index(index, shape), value, side });
        }
        Ok(Self { shape, cells: values.map(|value| value as u8).collect() })
    }

    /// A board with `value_at(index)` in each cell. No value may be above the side, and that is not checked
    /// in a release build.
    pub(crate) fn from_fn(shape: Shape, value_at: impl FnMut(usize) -> u8) -> Self {
        let cells: SmallVec<_> = (0..shape.cell_count()).map(value_at).collect();
        debug_assert!(cells.iter().all(|&value| usize::from(value) <= shape.side()));
        Self { shape, cells }
    }

    /// A 9x9 board. The caller must see to it that no value is above 9.
    #[inline]
    pub(crate) fn classic(cells: [u8; 81]) -> Self {
        debug_assert!(cells.iter().all(|&value| value <= 9));
        Self { shape: Shape::CLASSIC, cells: SmallVec::from_buf(cells) }
    }

    /// A copy of this board with one cell changed. The value must not be above the side.
    pub(crate) fn with(&self, cell: usize, value: u8) -> Self {
        Self::from_fn(self.shape, |index| if index == cell { value } else { self.cells[index] })
    }

    /// The same cells, in another shape of the same side.
    pub(crate) fn in_shape(self, shape: Shape) -> Self {
        debug_assert_eq!(shape.side(), self.shape.side());
        Self { shape, ..self }
    }

    /// Returns `None` for an empty cell.
    #[inline]
    pub(crate) fn value_at(&self, cell: Position) -> Option<i32> {
        self.cells.get(cell.index(self.shape)).filter(|&&value| value != 0).map(|&value| value.into())
    }

    /// The cells of a 9x9 board with boxes, which the kernels take.
    #[inline]
    pub(super) fn classic_cells(&self) -> Option<&[u8; 81]> {
        self.cells().try_into().ok().filter(|_| self.shape.has_boxes())
    }

    /// The board's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order, 0 for empty.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.shape.side())
    }

    /// Whether no cell is empty.
    #[inline]
    pub fn is_full(&self) -> bool {
        // Unlike `all`, a fold does not stop early, so the compiler can vectorise it.
        self.cells.iter().fold(true, |full, &value| full & (value != 0))
    }

    /// The cells where `puzzle` has a given and this board has something else. Both must have the same side.
    pub(crate) fn changed_givens(&self, puzzle: &Board) -> impl Iterator<Item = Position> {
        let pairs = puzzle.cells.iter().zip(&self.cells).enumerate();
        pairs
            .filter(|&(_, (&given, &value))| given != 0 && given != value)
            .map(|(index, _)| Position::of_index(index, self.shape))
    }
}

#[cfg(test)]
impl Board {
    /// A board of the default shape, from a text with one character for each cell.
    pub(crate) fn literal(text: &str) -> Self {
        let cells: Vec<u8> = text.chars().map(|c| c.to_digit(36).unwrap_or(0) as u8).collect();
        Self::new(Shape::for_cell_count(cells.len()).unwrap(), &cells).unwrap()
    }
}
