//! Disguises of a board that keep its solutions' number and its difficulty.

use super::{Board, Shape};

/// A relabelling of the values, with moves of rows, bands, columns and stacks.
pub(crate) struct Transform {
    values: Vec<usize>,
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Transform {
    /// Draws a transform, where `below(n)` gives a number under `n`.
    ///
    /// Personal puzzles are stored as the seed of `below` alone, so the order of draws may never change.
    pub fn draw(shape: Shape, below: &mut impl FnMut(usize) -> usize) -> Self {
        Self {
            values: permutation(shape.side(), below),
            rows: lines(shape.box_columns(), shape.box_rows(), below),
            columns: lines(shape.box_rows(), shape.box_columns(), below),
        }
    }

    /// `board` has the shape that the transform was drawn for.
    pub fn apply(&self, board: &Board) -> Board {
        let side = self.values.len();
        Board::from_fn(board.shape(), |cell| {
            match board.cells()[self.rows[cell / side] * side + self.columns[cell % side]] {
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

/// An order of `groups` times `size` lines that keeps each group together.
fn lines(groups: usize, size: usize, below: &mut impl FnMut(usize) -> usize) -> Vec<usize> {
    let order = permutation(groups, below);
    order
        .into_iter()
        .flat_map(|group| permutation(size, below).into_iter().map(move |line| group * size + line))
        .collect()
}
