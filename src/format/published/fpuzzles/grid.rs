//! Reads a file's grid: its givens, candidates, regions and colours.

use std::collections::BTreeMap;

use serde_json::Value;

use super::drawings::draw_colours;
use crate::{
    format::{
        escape,
        published::{
            contents::Contents,
            digits::{Digit, Digits},
            json::{has_content, read_list, read_number},
        },
    },
    limits::{MAX_SIDE, MIN_SIDE},
    sudoku::{Constraint, Position, Rule, Shape},
};

const READ_KEYS: [&str; 6] = ["value", "given", "givenPencilMarks", "region", "c", "cArray"];
/// A solver's work in the editor, which is no part of the puzzle.
const SOLVERS_KEYS: [&str; 6] =
    ["centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray", "parity"];

struct Cell {
    value: Option<Digit>,
    candidates: Vec<u32>,
    region: Option<u32>,
}

pub(super) fn read_side(size: &Value) -> Result<usize, String> {
    let side = read_number(size).map_err(|fault| format!("`size`: {fault}"))? as usize;
    Shape::without_boxes(side)
        .map(Shape::side)
        .ok_or(format!("`size` is {side}, and not {MIN_SIDE} to {MAX_SIDE}"))
}

/// Returns the value of each cell, whether it is a given or not.
pub(super) fn read(grid: &Value, contents: &mut Contents) -> Result<Digits, String> {
    let side = contents.side;
    let rows: Vec<&[Value]> =
        read_list(grid, "grid")?.iter().map(|row| read_list(row, "grid")).collect::<Result<_, _>>()?;
    if rows.len() != side || rows.iter().any(|row| row.len() != side) {
        return Err(format!("`grid` is not {side} rows of {side} cells, as `size` says"));
    }
    let mut values = Vec::new();
    let mut regions: BTreeMap<u32, Vec<Position>> = BTreeMap::new();
    for (index, json) in rows.into_iter().flatten().enumerate() {
        let (row, column) = (index / side, index % side);
        let position = Position { row: row as u8 + 1, column: column as u8 + 1 };
        let usual_box = Shape::for_side(side).map_or(row, |shape| shape.box_of(row, column));
        let cell = read_cell(json, usual_box as u32)
            .map_err(|fault| format!("the cell {}: {fault}", position.short_name()))?;
        values.push(cell.value);
        contents.givens.push(cell.value.filter(|_| has_content(&json["given"])));
        if !cell.candidates.is_empty() {
            contents
                .stated
                .push(Constraint::new(Rule::Candidates, vec![position]).with_numbers(cell.candidates));
        }
        if let Some(region) = cell.region {
            regions.entry(region).or_default().push(position);
        }
        draw_colours(json, position, &mut contents.artwork.canvas);
    }
    contents.regions = regions.into_values().collect();
    Ok(values)
}

fn read_cell(json: &Value, usual_box: u32) -> Result<Cell, String> {
    let members =
        json.as_object().ok_or(r#"write it as {"value": 5, "given": true}, or as {} if it is empty"#)?;
    let is_known = |key: &str| READ_KEYS.contains(&key) || SOLVERS_KEYS.contains(&key);
    if let Some((key, _)) = members.iter().find(|(key, value)| !is_known(key) && has_content(value)) {
        return Err(format!("`{}` is none of {}", escape(key), READ_KEYS.join(", ")));
    }
    let marks = read_list(&json["givenPencilMarks"], "givenPencilMarks")?;
    Ok(Cell {
        value: Digit::read(&json["value"])
            .or_else(|fault| if has_content(&json["given"]) { Err(fault) } else { Ok(None) })?,
        candidates: marks.iter().map(read_number).collect::<Result<_, _>>()?,
        region: match members.get("region") {
            None => Some(usual_box),
            Some(region) if region.is_null() || *region == -1 => None,
            Some(region) => Some(read_number(region)?),
        },
    })
}
