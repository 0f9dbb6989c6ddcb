//! Writes a puzzle as an f-puzzles file that reads back as the same puzzle. The file includes no solution.

use serde_json::{Value, json};

use super::{
    cell_names::{write_cell, write_cells},
    keys::{
        ARTWORK, ARTWORK_SHOWS_RULES, DIRECTIONS, GAPS, KEYS, MAY_REPEAT, NEGATIVES, SYMBOLS, XV_LETTERS,
        word_for,
    },
};
use crate::{
    format::{
        Symbols,
        drawing::Shows,
        published::{Document, shapes::write::write_shapes},
    },
    sudoku::{Constraint, Figure, Gaps, Position, Puzzle, Rule, Shape},
};

/// Returns the JSON on one line, with no line end.
pub(crate) fn write(document: &Document) -> String {
    let Document { puzzle, symbols, caption, artwork, .. } = document;
    let side = puzzle.givens().shape().side();
    let mut file = json!({ "size": side });
    for (key, text) in [("title", &caption.title), ("author", &caption.author), ("ruleset", &caption.ruleset)]
    {
        if !text.is_empty() {
            file[key] = text.as_str().into();
        }
    }
    file["grid"] = write_grid(puzzle, *symbols);
    for constraint in puzzle.constraints().iter() {
        if let Some(word) = word_for(&NEGATIVES, constraint.rule) {
            push(&mut file["negative"], word.into());
        } else if let Some(key) = word_for(&KEYS, constraint.rule) {
            match constraint.rule.description().figure {
                Figure::WholeGrid => file[key] = true.into(),
                _ => push(&mut file[key], write_item(constraint, side)),
            }
        }
    }
    if *symbols != Symbols::FromOne {
        file[SYMBOLS] = symbols.flag_value().into();
    }
    if document.gaps != Gaps::None {
        file[GAPS] = <&str>::from(document.gaps).into();
    }
    if document.may_repeat {
        file[MAY_REPEAT] = true.into();
    }
    if let Some(artwork) = artwork {
        file[ARTWORK] = write_shapes(&artwork.canvas);
        file[ARTWORK_SHOWS_RULES] = (artwork.shows == Shows::AllRules).into();
    }
    file.to_string()
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}

fn write_grid(puzzle: &Puzzle, symbols: Symbols) -> Value {
    let shape = puzzle.givens().shape();
    let given = |&value: &u8| match symbols {
        _ if value == 0 => json!({}),
        Symbols::FromOne => json!({ "value": value, "given": true }),
        Symbols::FromZero => json!({ "value": value - 1, "given": true }),
        Symbols::Letters => json!({ "value": symbols.character(value), "given": true }),
    };
    let mut cells: Vec<Value> = puzzle.givens().cells().iter().map(given).collect();
    if Shape::for_side(shape.side()) != Ok(shape) {
        cells.iter_mut().for_each(|cell| cell["region"] = Value::Null);
        for (number, region) in puzzle.regions().iter().enumerate() {
            region.iter().for_each(|cell| cells[cell.index(shape)]["region"] = number.into());
        }
    }
    for marks in puzzle.constraints().iter().filter(|constraint| constraint.rule == Rule::Candidates) {
        cells[marks.cells[0].index(shape)]["givenPencilMarks"] = json!(marks.numbers);
    }
    cells.chunks(shape.side()).collect()
}

fn write_item(constraint: &Constraint, side: usize) -> Value {
    let Constraint { rule, cells, other_cells, numbers } = constraint;
    let mut item = match (rule, rule.description().figure) {
        (Rule::Xv, _) => {
            return json!({ "cells": write_cells(cells), "value": word_for(&XV_LETTERS, numbers[0]) });
        }
        (Rule::Quadruple, _) => return json!({ "cells": write_cells(cells), "values": numbers }),
        (Rule::Clone, _) => json!({ "cells": write_cells(cells), "cloneCells": write_cells(other_cells) }),
        (Rule::Arrow, _) => json!({ "cells": write_cells(other_cells), "lines": [write_cells(cells)] }),
        (Rule::RowIndexer | Rule::ColumnIndexer, _)
        | (_, Figure::Area | Figure::TwoCells | Figure::WholeGrid) => {
            json!({ "cells": write_cells(cells) })
        }
        (_, Figure::Line) => json!({ "lines": [write_cells(cells)] }),
        (_, Figure::OneCell) => json!({ "cell": write_cell(cells[0]) }),
        (_, Figure::RowOrColumn) => json!({ "cell": write_cell(clue_place(constraint)) }),
        (_, Figure::Diagonal) => json!({
            "cell": write_cell(clue_place(constraint)),
            "cells": write_cells(cells),
            "direction": word_for(&DIRECTIONS, constraint.direction()),
        }),
    };
    if let Some(&number) =
        numbers.first().filter(|&&number| Constraint::usual_number(*rule, side) != Some(number))
    {
        item["value"] = number.to_string().into();
    }
    item
}

fn clue_place(constraint: &Constraint) -> Position {
    let (down, right) = constraint.direction();
    let Position { row, column } = constraint.cells[0];
    Position { row: (i32::from(row) - down) as u8, column: (i32::from(column) - right) as u8 }
}
