//! Places in a picture, measured from the grid's top left corner.

use std::{collections::BTreeSet, fmt};

use crate::sudoku::Position;

/// The side of a cell. SudokuPad has the same, so its widths and font sizes need no scaling.
pub(crate) const CELL: f32 = 64.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn middle_of(cell: Position) -> Self {
        Self { x: (f32::from(cell.column) - 0.5) * CELL, y: (f32::from(cell.row) - 0.5) * CELL }
    }

    /// Returns the centre of the cells' bounding box, which is where adjacent cells meet.
    pub fn among(cells: &[Position]) -> Self {
        let middle_of = |place: fn(&Position) -> u8| {
            let places = || cells.iter().map(place);
            (f32::from(places().min().unwrap_or(0) + places().max().unwrap_or(0)) / 2.0 - 0.5) * CELL
        };
        Self { x: middle_of(|cell| cell.column), y: middle_of(|cell| cell.row) }
    }

    pub fn plus(self, x: f32, y: f32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// Returns the point that lies `ahead` from here towards `target`, and `aside` at a right angle to that direction.
    pub fn towards(self, target: Self, ahead: f32, aside: f32) -> Self {
        let length = (target.x - self.x).hypot(target.y - self.y).max(1.0);
        let (x, y) = ((target.x - self.x) / length, (target.y - self.y) / length);
        self.plus(x * ahead - y * aside, y * ahead + x * aside)
    }
}

/// Writes the point as a path in SVG does.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.x, self.y].map(|length| (length * 10.0).round() / 10.0 + 0.0);
        write!(f, "{x} {y}")
    }
}

/// The edges of the area that `cells` cover, moved inwards by `inset`.
pub(crate) fn outline(cells: &[Position], inset: f32) -> Vec<[Point; 2]> {
    let cells: BTreeSet<Position> = cells.iter().copied().collect();
    let mut edges = Vec::new();
    for &cell in &cells {
        let has = |down: i32, right: i32| {
            cell.moved(down, right, usize::MAX).is_some_and(|other| cells.contains(&other))
        };
        for (down, right) in
            [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&(down, right)| !has(down, right))
        {
            // The edge is perpendicular to `(down, right)`. It ends early at an outer corner, and late at an inner one.
            let end = |way: i32| {
                let (along_down, along_right) = (right * way, down * way);
                let reach = match (has(along_down, along_right), has(along_down + down, along_right + right))
                {
                    (false, _) => CELL / 2.0 - inset,
                    (true, false) => CELL / 2.0,
                    (true, true) => CELL / 2.0 + inset,
                };
                let out = CELL / 2.0 - inset;
                Point::middle_of(cell).plus(
                    right as f32 * out + along_right as f32 * reach,
                    down as f32 * out + along_down as f32 * reach,
                )
            };
            edges.push([end(-1), end(1)]);
        }
    }
    edges
}
