//! Puzzles with constraints, and what a board breaks of them.

use super::{OnWire, decode_enum, v1};
use crate::{
    contest::{Invalid, convert_each, required},
    format::published::write_fpuzzles,
    sudoku::{Board, Constraint, Position, Puzzle, Shape, Violation},
};

impl v1::Puzzle {
    pub(crate) fn read(self) -> Result<Puzzle, Invalid> {
        let has_regions = self.constraints.iter().any(|constraint| constraint.rule() == v1::Rule::Region);
        let givens = required("givens", self.givens)?;
        let givens = match Shape::without_boxes(givens.cells.len().isqrt()).filter(|_| has_regions) {
            Some(shape) => {
                Board::from_numbers(shape, &givens.cells).map_err(|error| Invalid::new("cells", error))
            }
            None => givens.read_with_or_without_boxes(),
        };
        let givens = givens.map_err(|error| error.under("givens"))?;
        let constraints = convert_each("constraints", self.constraints, read_constraint)?;
        Puzzle::new(givens, constraints).map_err(|error| Invalid::new("constraints", error))
    }

    /// As an f-puzzles file, for the requests whose puzzles are kept as text.
    pub(super) fn into_text(self) -> Result<String, Invalid> {
        Ok(write_fpuzzles(&self.read()?.into()))
    }
}

fn read_constraint(constraint: v1::Constraint) -> Result<Constraint, Invalid> {
    let read_cell = |cell: v1::Position| match (cell.row.try_into(), cell.column.try_into()) {
        (Ok(row), Ok(column)) => Ok(Position { row, column }),
        _ => Err(Invalid::new("row", format!("r{}c{} is outside the grid", cell.row, cell.column))),
    };
    Ok(Constraint {
        rule: required("rule", decode_enum("rule", constraint.rule)?)?,
        cells: convert_each("cells", constraint.cells, read_cell)?,
        other_cells: convert_each("other_cells", constraint.other_cells, read_cell)?,
        numbers: constraint.numbers,
    })
}

impl From<&Puzzle> for v1::Puzzle {
    fn from(puzzle: &Puzzle) -> Self {
        let write = |constraint: &Constraint| v1::Constraint {
            rule: constraint.rule.number(),
            cells: constraint.cells.iter().map(Into::into).collect(),
            other_cells: constraint.other_cells.iter().map(Into::into).collect(),
            numbers: constraint.numbers.clone(),
        };
        Self {
            givens: Some(puzzle.givens().into()),
            constraints: puzzle.constraints().iter().map(write).collect(),
        }
    }
}

impl From<Violation> for v1::Violation {
    fn from(violation: Violation) -> Self {
        Self {
            rule: violation.rule.number(),
            cells: violation.cells.iter().map(Into::into).collect(),
            message: violation.to_string(),
        }
    }
}
