//! One of a SudokuMaker puzzle's elements, such as all its thermometers, and the ways in which it names cells.

use serde_json::Value;

use crate::{
    format::{
        drawing::Point,
        published::{
            json::{items, read_number},
            window::{FileCell, Window},
        },
    },
    sudoku::Position,
};

/// The numbers are the file's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub(super) enum Kind {
    Givens = 0,
    Regions = 1,
    FallingDiagonal = 10,
    RisingDiagonal = 11,
    AntiKing = 12,
    AntiKnight = 13,
    DisjointGroups = 14,
    NonConsecutive = 15,
    GlobalEntropy = 16,
    Even = 100,
    Odd = 101,
    Maximum = 102,
    Minimum = 103,
    Difference = 200,
    Ratio = 201,
    Xv = 202,
    Thermometers = 300,
    KillerCages = 301,
    Clones = 302,
    Quadruples = 303,
    LookAndSayCages = 304,
    ExtraRegion = 305,
    Renban = 400,
    Whispers = 401,
    Palindromes = 402,
    BetweenLines = 403,
    RegionSumLines = 404,
    SequenceLines = 405,
    EntropyLines = 406,
    LockoutLines = 407,
    Arrows = 408,
    DoubleArrows = 409,
    LittleKillers = 500,
    Sandwiches = 501,
    XSums = 502,
    Skyscrapers = 503,
    NumberedRooms = 504,
    RowIndexers = 600,
    ColumnIndexers = 601,
    Code = 1000,
    DrawnLines = 2000,
    DrawnCages = 2001,
    DrawnSymbols = 2002,
    RowsAndColumns = 2003,
    FogLights = 4000,
    FogTriggers = 4001,
}

impl Kind {
    pub fn of(json: &Value) -> Option<Self> {
        Self::from_repr(read_number(&json["type"]).ok()?)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub kind: Kind,
    pub json: &'a Value,
    pub window: Window,
}

/// A clue outside the grid, and the way that it looks.
pub(super) struct OuterClue {
    /// Counted from 1 in the file's grid, so 0 lies before it.
    pub place: Position,
    pub down: i32,
    pub right: i32,
}

impl<'a> Element<'a> {
    pub fn list(self, key: &str) -> &'a [Value] {
        items(&self.json[key])
    }

    /// The ids count the cells row by row.
    pub fn cells(self, ids: &Value) -> Vec<FileCell> {
        let ids = items(ids).iter().filter_map(|id| read_number(id).ok());
        ids.map(|id| self.window.file.cell(id as usize)).collect()
    }

    /// Returns `None` if a cell lies outside the square that is solved.
    pub fn positions(self, cells: &[FileCell]) -> Option<Vec<Position>> {
        cells.iter().map(|&cell| self.window.position(cell)).collect()
    }

    pub fn middles(self, ids: &Value) -> Vec<Point> {
        self.cells(ids).into_iter().map(|cell| self.window.middle_of(cell)).collect()
    }

    /// Each row has ids for the left sides of its cells, and then for their lower sides.
    pub fn cells_at_edge(self, clue: &Value) -> Option<[FileCell; 2]> {
        let FileCell { row: half_row, column } =
            self.window.file.cell(read_number(&clue["edge"]).ok()? as usize);
        let cell = FileCell { row: half_row / 2, column };
        Some(match half_row % 2 {
            0 => [FileCell { column: column.checked_sub(1)?, ..cell }, cell],
            _ => [cell, FileCell { row: cell.row + 1, ..cell }],
        })
    }

    /// Returns the cell whose top left corner the clue is at.
    pub fn cell_at_corner(self, clue: &Value) -> Option<FileCell> {
        let (id, corners_per_row) =
            (read_number(&clue["corner"]).ok()? as usize, self.window.file.columns + 1);
        Some(FileCell { row: id / corners_per_row, column: id % corners_per_row })
    }

    /// The ids count the cells of a grid that is one cell larger on each side.
    pub fn outer_clue(self, clue: &Value) -> Option<OuterClue> {
        let file = self.window.file;
        let id = read_number(&clue["outerCell"]).ok()? as usize;
        let (row, column) = (id / (file.columns + 2), id % (file.columns + 2));
        let inwards = |place: usize, length: usize| i32::from(place == 0) - i32::from(place > length);
        let (mut down, mut right) = (inwards(row, file.rows), inwards(column, file.columns));
        if self.kind == Kind::LittleKillers {
            // A diagonal of 1 rises to the right.
            let slope = if clue["diagonal"] == 1 { -1 } else { 1 };
            (down, right) = if down == 0 { (slope * right, right) } else { (down, slope * down) };
        }
        Some(OuterClue { place: Position { row: row.try_into().ok()?, column: column as u8 }, down, right })
    }
}
