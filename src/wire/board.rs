//! Boards, their conflicts and solutions, and the options for reading them.

use super::{OnWire, decode_enum, v1};
use crate::{
    contest::Invalid,
    format::ReadOptions,
    sudoku::{Board, Conflict, Position, Rating, SearchResult, Shape, Unit, Unrated},
};

fn stated_shape(box_rows: u32, box_columns: u32) -> Result<Option<Shape>, Invalid> {
    if box_rows == 0 && box_columns == 0 {
        return Ok(None);
    }
    Shape::new(box_rows as usize, box_columns as usize)
        .map(Some)
        .map_err(|error| Invalid::new("box_rows", error))
}

impl v1::Board {
    pub(crate) fn read(&self) -> Result<Board, Invalid> {
        let count = self.cells.len();
        let shape = stated_shape(self.box_rows, self.box_columns)?.or_else(|| Shape::for_cell_count(count));
        let shape = shape.ok_or_else(|| {
            Invalid::new("cells", format!("no board has {count} cells; a 9x9 board has 81"))
        })?;
        Board::from_numbers(shape, &self.cells).map_err(|error| Invalid::new("cells", error))
    }

    /// Also accepts the board of a jigsaw.
    pub(crate) fn read_with_or_without_boxes(&self) -> Result<Board, Invalid> {
        match Shape::without_boxes(self.box_columns as usize).filter(|_| self.box_rows == 1) {
            Some(shape) => {
                Board::from_numbers(shape, &self.cells).map_err(|error| Invalid::new("cells", error))
            }
            None => self.read(),
        }
    }
}

impl From<&Board> for v1::Board {
    fn from(board: &Board) -> Self {
        Self {
            cells: board.cells().iter().map(|&value| value.into()).collect(),
            box_rows: board.shape().box_rows() as u32,
            box_columns: board.shape().box_columns() as u32,
        }
    }
}

impl From<&Position> for v1::Position {
    fn from(position: &Position) -> Self {
        Self { row: position.row.into(), column: position.column.into() }
    }
}

impl From<&v1::Position> for Position {
    fn from(position: &v1::Position) -> Self {
        Self { row: position.row as u8, column: position.column as u8 }
    }
}

impl From<&Conflict> for v1::Conflict {
    fn from(conflict: &Conflict) -> Self {
        let (unit, number) = match conflict.unit {
            Unit::Row(number) => (v1::Unit::Row, number),
            Unit::Column(number) => (v1::Unit::Column, number),
            Unit::Box(number) => (v1::Unit::Box, number),
        };
        let cells = conflict.cells.iter().map(Into::into).collect();
        Self { unit: unit.into(), number: number.into(), value: conflict.value.into(), cells }
    }
}

impl From<&SearchResult> for v1::SolveResult {
    fn from(solutions: &SearchResult) -> Self {
        let count = match solutions {
            SearchResult::None => v1::SolutionCount::None,
            SearchResult::One(_) => v1::SolutionCount::One,
            SearchResult::Many(_) => v1::SolutionCount::Many,
            SearchResult::AtLeastOne(_) | SearchResult::Undecided => v1::SolutionCount::Undecided,
        };
        Self { count: count.into(), solution: solutions.board().map(Into::into) }
    }
}

impl From<Result<Rating, Unrated>> for v1::RateResult {
    fn from(rating: Result<Rating, Unrated>) -> Self {
        let count = match rating {
            Ok(_) => v1::SolutionCount::One,
            Err(Unrated::NoSolution) => v1::SolutionCount::None,
            Err(Unrated::SeveralSolutions) => v1::SolutionCount::Many,
            Err(Unrated::Undecided) => v1::SolutionCount::Undecided,
        };
        Self {
            count: count.into(),
            rating: rating.map_or(0.0, |rating| rating.looks),
            hardest_step: rating.map_or(0, |rating| rating.hardest_step.number()),
            difficulty: rating.map_or(0, |rating| rating.difficulty.number()),
        }
    }
}

pub(crate) fn read_options(stated: Option<v1::ReadOptions>) -> Result<ReadOptions, Invalid> {
    convert_options(stated.unwrap_or_default()).map_err(|error| error.under("read_options"))
}

fn convert_options(stated: v1::ReadOptions) -> Result<ReadOptions, Invalid> {
    let side = match stated.size {
        0 => None,
        size => Some(Shape::for_side(size as usize).map_err(|error| Invalid::new("size", error))?.side()),
    };
    let shape = stated_shape(stated.box_rows, stated.box_columns)?;
    let symbols = decode_enum("symbols", stated.symbols)?;
    Ok(ReadOptions::stated(side, shape, symbols, Some(&stated.column)).with_rules_only(stated.rules_only))
}

/// Options that state nothing are left out.
pub(crate) fn write_options(options: &ReadOptions) -> Option<v1::ReadOptions> {
    (*options != ReadOptions::default()).then(|| v1::ReadOptions {
        size: options.side.unwrap_or(0) as u32,
        box_rows: options.shape.map_or(0, Shape::box_rows) as u32,
        box_columns: options.shape.map_or(0, Shape::box_columns) as u32,
        symbols: options.symbols.map_or(0, OnWire::number),
        column: options.column.as_ref().map(ToString::to_string).unwrap_or_default(),
        rules_only: options.rules_only,
    })
}
