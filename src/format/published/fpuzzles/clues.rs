//! Reads the constraints under one key of a file.

use serde_json::Value;

use super::{
    cell_names::{read_cell, read_cells},
    keys::{DIRECTIONS, KEYS, NEGATIVES, XV_LETTERS, meaning},
};
use crate::{
    format::{
        drawing::{CELL, Canvas, INK, Layer, PAPER, Pen, Point},
        escape,
        published::{
            contents::Contents,
            json::{has_content, members_with_content, read_list, read_number, text_of},
            metadata::holds_solution,
        },
    },
    limits::MAX_CELLS_PER_BULB,
    sudoku::{Constraint, Constraints, Figure, Position, Rule},
};

const READ_FIELDS: [&str; 8] =
    ["cell", "cells", "lines", "value", "values", "direction", "cloneCells", "unique"];
const FIELDS_OF_LOOKS: [&str; 6] =
    ["baseC", "outlineC", "fontC", "width", "isNewConstraint", "fromConstraint"];

/// Adds the constraints under `key`, and returns the names of the rules there that the judge does not know. The caller
/// has checked `value` with `has_content`.
pub(super) fn read(key: &str, value: &Value, contents: &mut Contents) -> Result<Vec<String>, String> {
    let mut unknown = Vec::new();
    match meaning(&KEYS, key) {
        None if key == "negative" => {
            for word in read_list(value, key)?.iter().map(text_of) {
                match meaning(&NEGATIVES, &word) {
                    Some(rule) => contents.stated.push(Constraint::new(rule, Vec::new())),
                    None => unknown.push(format!("negative {word}")),
                }
            }
        }
        None => unknown.push(key.to_owned()),
        Some(rule) if rule.description().figure == Figure::WholeGrid => {
            value.as_bool().ok_or_else(|| format!("`{key}` is neither true nor false"))?;
            contents.stated.push(Constraint::new(rule, Vec::new()));
        }
        Some(rule) => {
            for (item, number) in read_list(value, key)?.iter().zip(1..) {
                add_item(rule, item, contents)
                    .map_err(|fault| format!("`{key}` number {number}: {fault}"))?;
                let fields = members_with_content(item).map(|(field, _)| field);
                let strange =
                    fields.filter(|field| !READ_FIELDS.contains(field) && !FIELDS_OF_LOOKS.contains(field));
                contents.passed_over.extend(strange.map(|field| format!("`{}` in `{key}`", escape(field))));
            }
            Constraints::check_count(&contents.stated)?;
        }
    }
    Ok(unknown)
}

fn add_item(rule: Rule, item: &Value, contents: &mut Contents) -> Result<(), String> {
    let value = &item["value"];
    let is_outside = || {
        read_cells(&item["cells"]).is_ok_and(|cells| cells.iter().any(|cell| !cell.is_within(contents.side)))
    };
    let is_only_drawn = match rule {
        Rule::Cage => item["unique"] == false || (has_content(value) && read_number(value).is_err()),
        Rule::Difference | Rule::Ratio => is_outside() || (has_content(value) && read_number(value).is_err()),
        Rule::Xv => is_outside() || xv_sum(value).is_none(),
        Rule::Quadruple => !has_content(&item["values"]),
        Rule::LittleKiller | Rule::Sandwich | Rule::XSum | Rule::Skyscraper => read_number(value).is_err(),
        _ => false,
    };
    if holds_solution(value) {
        return Ok(());
    }
    if is_only_drawn {
        return draw_item(rule, item, &mut contents.artwork.canvas);
    }
    let constraints = read_item(rule, item, contents.side)?;
    contents.stated.extend(constraints);
    Ok(())
}

/// Draws a clue that has no value, that joins clues outside the grid, or that has a value such as `<10` that only the setter's words explain.
fn draw_item(rule: Rule, item: &Value, canvas: &mut Canvas) -> Result<(), String> {
    let label = text_of(&item["value"]);
    let cells = || read_cells(required(item, "cells")?);
    match rule {
        Rule::Cage => canvas.cage(&cells()?, Pen::of_cage(INK), &label, INK),
        Rule::Quadruple => canvas.quadruple(Point::among(&cells()?), &[]),
        Rule::Xv => canvas.text(Layer::Marks, Point::among(&cells()?), 21.0, INK, label),
        Rule::Difference | Rule::Ratio => {
            let (place, is_black) = (Point::among(&cells()?), rule == Rule::Ratio);
            canvas.ring(Layer::Marks, Pen::new(INK, 1.5), if is_black { INK } else { PAPER }, 9.5, &[place]);
            canvas.text(Layer::Marks, place, 14.0, if is_black { PAPER } else { INK }, label);
        }
        _ => {
            let place = Point::middle_of(read_cell(required(item, "cell")?)?);
            canvas.text(Layer::Marks, place, 24.0, INK, label);
            if let Some((down, right)) = meaning(&DIRECTIONS, &text_of(&item["direction"])) {
                let points = [0.3, 0.45]
                    .map(|reach| place.plus(right as f32 * reach * CELL, down as f32 * reach * CELL));
                canvas.arrow(Layer::Marks, Pen::new(INK, 2.0), &points, 7.0);
            }
        }
    }
    Ok(())
}

fn xv_sum(letter: &Value) -> Option<u32> {
    meaning(&XV_LETTERS, &text_of(letter).trim().to_uppercase())
}

fn required<'a>(item: &'a Value, key: &str) -> Result<&'a Value, String> {
    Some(&item[key]).filter(|value| !value.is_null()).ok_or_else(|| format!("it has no `{key}`"))
}

fn read_item(rule: Rule, item: &Value, side: usize) -> Result<Vec<Constraint>, String> {
    let cells = || read_cells(required(item, "cells")?);
    let number = || Some(&item["value"]).filter(|value| has_content(value)).map(read_number).transpose();
    let one = |constraint| Ok(vec![constraint]);
    match (rule, rule.description().figure) {
        (Rule::Xv, _) => one(Constraint::new(rule, cells()?).with_numbers(xv_sum(&item["value"]))),
        (Rule::Quadruple, _) => {
            let values: Vec<u32> =
                read_list(&item["values"], "values")?.iter().map(read_number).collect::<Result<_, _>>()?;
            one(Constraint::new(rule, cells()?).with_numbers(values))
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
            one(Constraint::new(rule, line_from_clue(rule, item, side)?).with_numbers(number()?))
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
