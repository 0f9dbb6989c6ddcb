use super::{OnWire, decode_enum, v1};
use crate::{
    contest::{Invalid, checked_text},
    format::ReadOptions,
    limits::{MAX_CONFLICT_CELLS_PER_REPLY, MAX_NAME_CHARS},
    sudoku::{Board, Conflict, Position, Shape, Solutions, Unit},
};

fn stated_shape(box_rows: u32, box_columns: u32) -> Result<Option<Shape>, Invalid> {
    let shape =
        (box_rows != 0 || box_columns != 0).then(|| Shape::new(box_rows as usize, box_columns as usize));
    shape.transpose().map_err(|error| Invalid::new("box_rows", error))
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

impl From<&Solutions> for v1::SolveResult {
    fn from(solutions: &Solutions) -> Self {
        let count = match solutions {
            Solutions::None => v1::SolutionCount::None,
            Solutions::One(_) => v1::SolutionCount::One,
            Solutions::Many(_) => v1::SolutionCount::Many,
            Solutions::Undecided => v1::SolutionCount::Undecided,
        };
        Self { count: count.into(), solution: solutions.board().map(Into::into) }
    }
}

/// `answer` gives a board's word, and whether that is a yes.
pub(crate) fn check_results(
    boards: &[Board],
    answer: impl Fn(&Board) -> (&'static str, bool),
) -> Vec<v1::CheckResult> {
    let mut room = MAX_CONFLICT_CELLS_PER_REPLY;
    let result = |board: &Board| {
        let ((word, ok), conflicts_omitted) = (answer(board), room == 0 && !board.is_valid());
        let conflicts = if conflicts_omitted { Vec::new() } else { board.conflicts() };
        room = room.saturating_sub(conflicts.iter().map(|conflict| conflict.cells.len()).sum());
        v1::CheckResult {
            answer: word.to_owned(),
            ok,
            conflicts: conflicts.iter().map(Into::into).collect(),
            conflicts_omitted,
        }
    };
    boards.iter().map(result).collect()
}

pub(crate) fn read_options(stated: Option<v1::ReadOptions>) -> Result<ReadOptions, Invalid> {
    let convert = |stated: v1::ReadOptions| {
        let size = (stated.size != 0).then(|| Shape::for_side(stated.size as usize)).transpose();
        Ok(ReadOptions::stated(
            size.map_err(|error| Invalid::new("size", error))?.map(Shape::side),
            stated_shape(stated.box_rows, stated.box_columns)?,
            decode_enum("symbols", stated.symbols)?,
            Some(&checked_text("column", stated.column, MAX_NAME_CHARS)?),
        ))
    };
    convert(stated.unwrap_or_default()).map_err(|error: Invalid| error.under("read_options"))
}

/// None if they settle nothing.
pub(crate) fn write_options(options: &ReadOptions) -> Option<v1::ReadOptions> {
    (*options != ReadOptions::default()).then(|| v1::ReadOptions {
        size: options.side.unwrap_or(0) as u32,
        box_rows: options.shape.map_or(0, Shape::box_rows) as u32,
        box_columns: options.shape.map_or(0, Shape::box_columns) as u32,
        symbols: options.symbols.map_or(0, OnWire::number),
        column: options.column.as_ref().map(ToString::to_string).unwrap_or_default(),
    })
}
