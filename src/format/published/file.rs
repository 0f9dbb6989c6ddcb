//! Reads one file, in whichever format it is.

use serde_json::Value;

use super::{document::Document, fpuzzles, json::File, link::Link, sudokumaker, sudokupad};
use crate::format::{Column, ReadOptions, escape, path};

enum Format {
    Fpuzzles,
    SudokuPad,
    SudokuMaker,
}

fn format_of(json: &Value) -> Option<Format> {
    let is_rows = |key: &str| json[key][0][0].is_object();
    if !json["formatVersion"].is_null() {
        Some(Format::SudokuMaker)
    } else if is_rows("cells") || is_rows("ce") {
        Some(Format::SudokuPad)
    } else {
        is_rows("grid").then_some(Format::Fpuzzles)
    }
}

pub(super) fn read(File(json): File, options: &ReadOptions) -> Result<Document, String> {
    let json = if format_of(&json).is_some() { json } else { member_with_puzzle(&json, options)? };
    let contents = match format_of(&json) {
        Some(Format::SudokuMaker) => sudokumaker::read(&json),
        Some(Format::SudokuPad) => sudokupad::read(json),
        Some(Format::Fpuzzles) | None => fpuzzles::read(&json),
    };
    Document::new(contents?, options)
}

/// Returns the member of a data set's `record` that `column` names.
pub(super) fn named_member(record: &str, column: &Column) -> Option<Value> {
    let members = path::members(record).ok()?;
    let text = match column {
        Column::Number(number) => members.get(number.get() - 1)?.value,
        Column::Name(name) => path::select(&members, name)?.first(),
    };
    serde_json::from_str(text).ok()
}

pub(super) fn holds_puzzle(member: &Value) -> bool {
    format_of(member).is_some()
        || member.as_str().is_some_and(|text| {
            text.starts_with('{') || matches!(Link::find(text), Some(Link::WithPuzzle(_)))
        })
}

/// Unpacks the puzzle in a data set's record.
fn member_with_puzzle(record: &Value, options: &ReadOptions) -> Result<Value, String> {
    let member = match &options.column {
        Some(column) => named_member(&record.to_string(), column)
            .ok_or_else(|| format!("no column `{}`", escape(&column.to_string())))?,
        None => {
            let members = record.as_object().into_iter().flatten().map(|(_, member)| member);
            let packed = members.filter(|member| {
                holds_puzzle(member) && !member.as_str().is_some_and(|text| text.starts_with('{'))
            });
            match packed.take(2).collect::<Vec<_>>()[..] {
                [only] => only.clone(),
                // The reader of f-puzzles says best what is wrong with such a grid.
                [] if !record["grid"].is_null() => return Ok(record.clone()),
                _ => return Err("this is no puzzle of f-puzzles, SudokuPad or SudokuMaker; if it is a record, --column names the member that holds one".to_owned()),
            }
        }
    };
    let Some(text) = member.as_str() else { return Ok(member) };
    if text.starts_with('{') {
        return serde_json::from_str(text)
            .map(|File(json)| json)
            .map_err(|error| format!("bad JSON: {error}"));
    }
    Ok(Link::find(text).ok_or("the member holds no link and no file")?.unpack()?.0)
}
