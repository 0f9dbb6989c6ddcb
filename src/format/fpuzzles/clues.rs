//! Reads the constraints under one key of a file.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    cell_names::{read_cell, read_cells},
    json::{has_content, members_with_content, read_list, read_number},
    keys::{DIRECTIONS, KEYS, NEGATIVES, XV_LETTERS, meaning},
};
use crate::{
    format::escape,
    limits::{MAX_CELLS_PER_BULB, MAX_CONSTRAINTS_PER_PUZZLE},
    sudoku::{Constraint, Figure, Position, Rule},
};

const READ_FIELDS: [&str; 8] =
    ["cell", "cells", "lines", "value", "values", "direction", "cloneCells", "unique"];
const FIELDS_OF_LOOKS: [&str; 6] =
    ["baseC", "outlineC", "fontC", "width", "isNewConstraint", "fromConstraint"];

/// Reads the constraints under `key`. The caller has checked `value` with `has_content`.
pub(super) fn read(
    key: &str,
    value: &Value,
    side: usize,
    passed_over: &mut BTreeSet<String>,
) -> Result<Vec<Constraint>, String> {
    let advice = if value.is_string() { "; rules in words go in `ruleset`" } else { "" };
    let unknown = |name: &str| format!("`{}` is a rule that the judge does not know{advice}", escape(name));
    if key == "negative" {
        let read_word = |word: &Value| {
            let word = word.as_str().unwrap_or_default();
            let rule = meaning(&NEGATIVES, word).ok_or_else(|| unknown(&format!("negative {word}")))?;
            Ok(Constraint::new(rule, Vec::new()))
        };
        return read_list(value, key)?.iter().map(read_word).collect();
    }
    let rule = meaning(&KEYS, key).ok_or_else(|| unknown(key))?;
    if rule.description().figure == Figure::WholeGrid {
        value.as_bool().ok_or_else(|| format!("`{key}` is neither true nor false"))?;
        return Ok(vec![Constraint::new(rule, Vec::new())]);
    }
    let mut all = Vec::new();
    for (item, number) in read_list(value, key)?.iter().zip(1..) {
        let constraints =
            read_item(rule, item, side).map_err(|fault| format!("`{key}` number {number}: {fault}"))?;
        // An editor can place a clue that says nothing yet.
        if constraints.is_empty() {
            passed_over.insert(format!("`{key}` number {number}, which has no value or no line"));
        }
        let fields = members_with_content(item).map(|(field, _)| field);
        let strange = fields.filter(|field| !READ_FIELDS.contains(field) && !FIELDS_OF_LOOKS.contains(field));
        passed_over.extend(strange.map(|field| format!("`{}` in `{key}`", escape(field))));
        all.extend(constraints);
        if all.len() > MAX_CONSTRAINTS_PER_PUZZLE {
            break;
        }
    }
    Ok(all)
}

fn required<'a>(item: &'a Value, key: &str) -> Result<&'a Value, String> {
    Some(&item[key]).filter(|value| !value.is_null()).ok_or_else(|| format!("it has no `{key}`"))
}

fn read_item(rule: Rule, item: &Value, side: usize) -> Result<Vec<Constraint>, String> {
    let cells = || read_cells(required(item, "cells")?);
    let number = || Some(&item["value"]).filter(|value| has_content(value)).map(read_number).transpose();
    let one = |constraint| Ok(vec![constraint]);
    match (rule, rule.description().figure) {
        (Rule::Cage, _) if item["unique"] == false => {
            Err("a cage that may repeat a value is not known".to_owned())
        }
        (Rule::Xv, _) => {
            let letter = item["value"].as_str().unwrap_or_default().trim().to_uppercase();
            let sum = meaning(&XV_LETTERS, &letter).ok_or("its value is neither X nor V")?;
            one(Constraint::new(rule, cells()?).with_numbers([sum]))
        }
        (Rule::Quadruple, _) => {
            let values: Vec<u32> =
                read_list(&item["values"], "values")?.iter().map(read_number).collect::<Result<_, _>>()?;
            if values.is_empty() {
                Ok(Vec::new())
            } else {
                one(Constraint::new(rule, cells()?).with_numbers(values))
            }
        }
        (Rule::Clone, _) => one(Constraint {
            other_cells: read_cells(required(item, "cloneCells")?)?,
            ..Constraint::new(rule, cells()?)
        }),
        (Rule::Arrow, _) => {
            // One cell too many is enough for the bulb to be refused later.
            let bulb: Vec<_> = cells()?.into_iter().take(MAX_CELLS_PER_BULB + 1).collect();
            let arrow = |line| Constraint { other_cells: bulb.clone(), ..Constraint::new(rule, line) };
            Ok(read_lines(item)?.into_iter().map(arrow).collect())
        }
        (_, Figure::Line) => {
            let number = number()?;
            Ok(read_lines(item)?
                .into_iter()
                .map(|line| Constraint::new(rule, line).with_numbers(number))
                .collect())
        }
        (_, Figure::OneCell) => {
            let marked = if item["cell"].is_null() { cells()? } else { vec![read_cell(&item["cell"])?] };
            Ok(marked.into_iter().map(|cell| Constraint::new(rule, vec![cell])).collect())
        }
        (_, Figure::RowOrColumn | Figure::Diagonal) => {
            let line = line_from_clue(rule, item, side)?;
            Ok(Vec::from_iter(number()?.map(|number| Constraint::new(rule, line).with_numbers([number]))))
        }
        _ => one(Constraint::new(rule, cells()?).with_numbers(number()?)),
    }
}

/// Drops lines of one cell, which a click in the editor leaves behind and which constrain nothing.
fn read_lines(item: &Value) -> Result<Vec<Vec<Position>>, String> {
    let mut lines: Vec<_> =
        read_list(required(item, "lines")?, "lines")?.iter().map(read_cells).collect::<Result<_, _>>()?;
    lines.retain(|line| line.len() > 1);
    Ok(lines)
}

/// The cells that a clue outside the grid looks at.
fn line_from_clue(rule: Rule, item: &Value, side: usize) -> Result<Vec<Position>, String> {
    let clue = read_cell(required(item, "cell")?)?;
    let inwards = |place: u8| i32::from(place == 0) - i32::from(usize::from(place) > side);
    let (down, right) = match rule {
        Rule::LittleKiller => {
            let direction = required(item, "direction")?.as_str().unwrap_or_default().to_uppercase();
            meaning(&DIRECTIONS, &direction).ok_or("its direction is none of UL, UR, DL and DR")?
        }
        _ => (inwards(clue.row), inwards(clue.column)),
    };
    let is_straight = (down == 0) != (right == 0);
    let first = clue
        .moved(down, right, side)
        .filter(|_| !clue.is_within(side) && is_straight != (rule == Rule::LittleKiller));
    let first = first.ok_or_else(|| {
        format!("a clue at {} does not look into the grid from its edge", clue.short_name())
    })?;
    Ok(first.ray(down, right, side))
}
