//! Finds the square that is to be solved in a file's grid, which may have a border of cells for clues.

use itertools::{Itertools, MinMaxResult};

use super::digits::Digits;
use crate::{
    format::drawing::{CELL, Point},
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::Position,
};

/// A cell of a file's whole grid, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct FileCell {
    pub row: usize,
    pub column: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct FileSize {
    pub rows: usize,
    pub columns: usize,
}

impl FileSize {
    pub fn checked(self) -> Result<Self, String> {
        let is_allowed = |length| (MIN_SIDE..=2 * MAX_SIDE).contains(&length);
        if is_allowed(self.rows) && is_allowed(self.columns) { Ok(self) } else { Err(self.refusal()) }
    }

    pub fn cell_count(self) -> usize {
        self.rows * self.columns
    }

    pub fn cell(self, index: usize) -> FileCell {
        FileCell { row: index / self.columns, column: index % self.columns }
    }

    fn refusal(self) -> String {
        let Self { rows, columns } = self;
        format!("the grid is {rows}x{columns}, and not one square with a side of {MIN_SIDE} to {MAX_SIDE}")
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    pub file: FileSize,
    top_left: FileCell,
    pub side: usize,
}

impl Window {
    pub fn whole(side: usize) -> Self {
        Self { file: FileSize { rows: side, columns: side }, top_left: FileCell { row: 0, column: 0 }, side }
    }

    /// Takes the square that even regions cover, if the solution has only one filler outside it. Failing that, takes
    /// the square that the solution fills, the one that the regions span, or the whole grid. A solution with gaps must
    /// lie within the square.
    pub fn find(
        file: FileSize,
        regions: &[Vec<FileCell>],
        solution: Option<&Digits>,
    ) -> Result<Self, String> {
        if let Some(solution) = solution.filter(|solution| solution.len() != file.cell_count()) {
            return Err(format!(
                "`solution` has {} cells, and the grid {}",
                solution.len(),
                file.cell_count()
            ));
        }
        let all = || (0..file.cell_count()).map(|index| file.cell(index));
        let filled = all().zip(solution.into_iter().flatten()).filter(|(_, digit)| digit.is_some());
        let filled: Vec<_> = filled.map(|(cell, _)| cell).collect();
        let [of_solution, of_regions, whole] =
            [&filled, &regions.concat(), &all().collect()].map(|cells| Self::round(file, cells));
        let has_only_filler_outside = |window: &Self| {
            let cells = all().zip(solution.into_iter().flatten());
            cells.filter(|&(cell, _)| window.position(cell).is_none()).map(|(_, digit)| digit).all_equal()
        };
        let is_covered = |window: &Self| {
            regions.len() == window.side && regions.iter().all(|cells| cells.len() == window.side)
        };
        if let Some(window) = of_regions.filter(is_covered).filter(has_only_filler_outside) {
            return Ok(window);
        }
        let is_full = |window: &Self| solution.is_none_or(|solution| !window.cut(solution).contains(&None));
        let holds_solution = |window: &Self| filled.iter().all(|&cell| window.position(cell).is_some());
        let full = [of_solution, of_regions, whole].into_iter().flatten().find(is_full);
        full.or(whole).or(of_regions.filter(holds_solution)).ok_or_else(|| file.refusal())
    }

    /// Returns the box round `cells`, if that box is a square of an allowed size.
    fn round(file: FileSize, cells: &[FileCell]) -> Option<Self> {
        let MinMaxResult::MinMax(top, bottom) = cells.iter().map(|cell| cell.row).minmax() else {
            return None;
        };
        let MinMaxResult::MinMax(left, right) = cells.iter().map(|cell| cell.column).minmax() else {
            return None;
        };
        let is_square = bottom < file.rows && right < file.columns && bottom - top == right - left;
        let side = is_square.then(|| bottom - top + 1).filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side))?;
        Some(Self { file, top_left: FileCell { row: top, column: left }, side })
    }

    pub fn is_whole(self) -> bool {
        self.side * self.side == self.file.cell_count()
    }

    /// Returns `None` for a cell outside the window.
    pub fn position(self, cell: FileCell) -> Option<Position> {
        let number = |place: usize, first| place.checked_sub(first).filter(|&index| index < self.side);
        let (row, column) =
            (number(cell.row, self.top_left.row)?, number(cell.column, self.top_left.column)?);
        Some(Position { row: row as u8 + 1, column: column as u8 + 1 })
    }

    pub fn positions(self, cells: &[FileCell]) -> Vec<Position> {
        cells.iter().filter_map(|&cell| self.position(cell)).collect()
    }

    /// Converts a place that is measured in cells from the top left corner of the file's grid.
    pub fn point(self, across: f32, down: f32) -> Point {
        Point {
            x: (across - self.top_left.column as f32) * CELL,
            y: (down - self.top_left.row as f32) * CELL,
        }
    }

    pub fn middle_of(self, cell: FileCell) -> Point {
        self.point(cell.column as f32 + 0.5, cell.row as f32 + 0.5)
    }

    /// Takes an item for each of the file's cells, and returns those that lie in the window.
    pub fn cut<T: Copy>(self, items: &[T]) -> Vec<T> {
        let inside =
            items.iter().enumerate().filter(|&(index, _)| self.position(self.file.cell(index)).is_some());
        inside.map(|(_, &item)| item).collect()
    }
}
