//! Cells as the format names them: `R1C1`.

use serde_json::Value;

use crate::{
    format::{escape, published::json::read_list},
    sudoku::Position,
};

/// Parses a name such as `R1C1`. The cell may lie outside the grid.
pub(super) fn read_cell(name: &Value) -> Result<Position, String> {
    let parse = |name: &str| {
        let (row, column) = name.trim().strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some(Position { row: row.parse().ok()?, column: column.parse().ok()? })
    };
    let refusal =
        || format!("`{}` is no cell; write one as R1C1", escape(name.to_string().trim_matches('"')));
    name.as_str().and_then(parse).ok_or_else(refusal)
}

pub(super) fn read_cells(names: &Value) -> Result<Vec<Position>, String> {
    let names = read_list(names, "cells")
        .map_err(|_| format!("`{}` is no list of cells", escape(&names.to_string())))?;
    names.iter().map(read_cell).collect()
}

pub(super) fn write_cell(cell: Position) -> Value {
    format!("R{}C{}", cell.row, cell.column).into()
}

pub(super) fn write_cells(cells: &[Position]) -> Value {
    cells.iter().copied().map(write_cell).collect()
}
