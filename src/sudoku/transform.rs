//! Disguises a board without changing its number of solutions or its difficulty.

use super::{Board, Shape};

/// A relabelling of the values, with a reordering of the rows and columns that keeps each box together.
pub(crate) struct Transform {
    /// The new value for each old value. Both count from 0 here.
    values: Vec<usize>,
    /// For each row of the result, the row of the original that it is taken from.
    rows: Vec<usize>,
    /// For each column of the result, the column of the original that it is taken from.
    columns: Vec<usize>,
}

impl Transform {
    /// Draws a random transform, where `below(n)` gives a random number under `n`.
    ///
    /// A personal puzzle is stored only as the seed of `below`, so the order of the draws must never change.
    pub fn draw(shape: Shape, below: &mut impl FnMut(usize) -> usize) -> Self {
        let values = permutation(shape.side(), below);
        let rows = grouped_permutation(shape.side(), shape.box_rows(), below);
        let columns = grouped_permutation(shape.side(), shape.box_columns(), below);
        Self { values, rows, columns }
    }

    /// For each row of the result, the index of the row that it is taken from.
    pub fn row_origins(&self) -> &[usize] {
        &self.rows
    }

    pub fn column_origins(&self) -> &[usize] {
        &self.columns
    }

    /// `board` must have the shape that the transform was drawn for.
    pub fn apply(&self, board: &Board) -> Board {
        let side = self.values.len();
        Board::from_fn(board.shape(), |cell| {
            let row = self.rows[cell / side];
            let column = self.columns[cell % side];
            match board.cells()[row * side + column] {
                0 => 0,
                value => self.values[usize::from(value - 1)] as u8 + 1,
            }
        })
    }
}

fn permutation(length: usize, below: &mut impl FnMut(usize) -> usize) -> Vec<usize> {
    let mut items: Vec<_> = (0..length).collect();
    for last in (1..length).rev() {
        items.swap(last, below(last + 1));
    }
    items
}

/// A permutation in which each group of `group_size` neighbouring lines stays together.
fn grouped_permutation(
    length: usize,
    group_size: usize,
    below: &mut impl FnMut(usize) -> usize,
) -> Vec<usize> {
    let mut lines = Vec::with_capacity(length);
    for group in permutation(length / group_size, below) {
        for line_in_group in permutation(group_size, below) {
            lines.push(group * group_size + line_in_group);
        }
    }
    lines
}
