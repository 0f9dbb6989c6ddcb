//! Reads a file's grid: its givens, candidates and regions.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::json::{has_content, read_list, read_number};
use crate::{
    format::escape,
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::{Board, Constraint, Position, Rule, Shape},
};

const READ_KEYS: [&str; 4] = ["value", "given", "givenPencilMarks", "region"];
/// A solver's work in the editor, which is no part of the puzzle.
const SOLVERS_KEYS: [&str; 4] = ["centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"];
const COLOUR_KEYS: [&str; 2] = ["c", "cArray"];

pub(super) struct Grid {
    /// The shape of this board has no boxes. The boxes are in `constraints`, as regions.
    pub givens: Board,
    pub constraints: Vec<Constraint>,
}

struct Cell {
    given: u32,
    candidates: Vec<u32>,
    region: Option<u32>,
    has_colour: bool,
}

pub(super) fn read(size: &Value, grid: &Value, passed_over: &mut BTreeSet<String>) -> Result<Grid, String> {
    let side = read_number(size).map_err(|fault| format!("`size`: {fault}"))? as usize;
    let shape =
        Shape::without_boxes(side).ok_or(format!("`size` is {side}, and not {MIN_SIDE} to {MAX_SIDE}"))?;
    let rows: Vec<&[Value]> =
        read_list(grid, "grid")?.iter().map(|row| read_list(row, "grid")).collect::<Result<_, _>>()?;
    if rows.len() != side || rows.iter().any(|row| row.len() != side) {
        return Err(format!("`grid` is not {side} rows of {side} cells, as `size` says"));
    }
    let usual_boxes = Shape::for_side(side).unwrap_or(shape);
    let mut givens = Vec::new();
    let mut constraints = Vec::new();
    let mut regions: BTreeMap<u32, Vec<Position>> = BTreeMap::new();
    let mut has_values = false;
    for (json, position) in rows.into_iter().flatten().zip(Position::all(shape)) {
        let usual_box = usual_boxes.box_of(usize::from(position.row - 1), usize::from(position.column - 1));
        let cell = read_cell(json, usual_box as u32)
            .map_err(|fault| format!("the cell {}: {fault}", position.short_name()))?;
        givens.push(cell.given);
        if !cell.candidates.is_empty() {
            constraints.push(Constraint::new(Rule::Candidates, vec![position]).with_numbers(cell.candidates));
        }
        if let Some(region) = cell.region {
            regions.entry(region).or_default().push(position);
        }
        has_values |= has_content(&json["value"]) && json["value"] != 0;
        if cell.has_colour {
            passed_over.insert("coloured cells".to_owned());
        }
    }
    // In a grid that has givens, unmarked values are a solver's own work and need no warning.
    if has_values && givens.iter().all(|&given| given == 0) {
        passed_over.insert("values that are not marked `given`".to_owned());
    }
    constraints.extend(regions.into_values().map(|cells| Constraint::new(Rule::Region, cells)));
    let givens = Board::from_numbers(shape, &givens).map_err(|error| error.to_string())?;
    Ok(Grid { givens, constraints })
}

fn read_cell(json: &Value, usual_box: u32) -> Result<Cell, String> {
    let members =
        json.as_object().ok_or(r#"write it as {"value": 5, "given": true}, or as {} if it is empty"#)?;
    let is_known =
        |key: &str| READ_KEYS.iter().chain(&SOLVERS_KEYS).chain(&COLOUR_KEYS).any(|&known| known == key);
    if let Some((key, _)) = members.iter().find(|(key, value)| !is_known(key) && has_content(value)) {
        return Err(format!("`{}` is none of {}", escape(key), READ_KEYS.join(", ")));
    }
    let is_given = has_content(&json["given"]) && has_content(&json["value"]);
    let marks = read_list(&json["givenPencilMarks"], "givenPencilMarks")?;
    Ok(Cell {
        given: if is_given { read_number(&json["value"])? } else { 0 },
        candidates: marks.iter().map(read_number).collect::<Result<_, _>>()?,
        region: match members.get("region") {
            None => Some(usual_box),
            Some(Value::Null) => None,
            Some(region) => Some(read_number(region)?),
        },
        has_colour: COLOUR_KEYS.iter().any(|&key| has_content(&json[key]) && json[key] != 0),
    })
}

fn row_or_value(item: &Value) -> &[Value] {
    item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice)
}

/// Returns `None` for a solution with gaps, which an editor may write.
pub(super) fn read_solution(json: &Value, shape: Shape) -> Result<Option<Board>, String> {
    let value_of =
        |value: &Value| if has_content(value) && value != "." { read_number(value) } else { Ok(0) };
    let values: Result<Vec<u32>, String> = match json {
        Value::String(text) => text.trim().chars().map(|digit| value_of(&digit.to_string().into())).collect(),
        _ => read_list(json, "solution")?.iter().flat_map(row_or_value).map(value_of).collect(),
    };
    let values = values.map_err(|fault| format!("`solution`: {fault}"))?;
    if values.is_empty() || values.contains(&0) {
        return Ok(None);
    }
    Board::from_numbers(shape, &values).map(Some).map_err(|error| format!("`solution`: {error}"))
}
