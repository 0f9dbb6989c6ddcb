//! The f-puzzles format, which holds a variant with its rules. Whatever the reader does not understand is refused or
//! named in a warning.

mod cell_names;
mod clues;
mod drawings;
mod grid;
pub(super) mod keys;
pub(super) mod write;

use serde_json::Value;

use self::keys::{ARTWORK, ARTWORK_SHOWS_RULES, GAPS, MAY_REPEAT, SYMBOLS};
use super::{
    contents::{Caption, Contents, FOG, RowsAndColumns},
    digits::{Digit, Digits, FileSolution},
    json::{has_content, items, members_with_content, text_of},
    metadata::Metadata,
    shapes,
    window::Window,
};
use crate::{
    format::{Symbols, drawing::Shows, escape},
    sudoku::Constraint,
};

/// Settings of the editor and of its solvers, which say nothing of the puzzle.
const SETTINGS: [&str; 4] =
    ["highlightConflicts", "disabledlogic", "truecandidatesoptions", "successMessage"];
const DESCRIBING_KEYS: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "metadata",
    ARTWORK,
    ARTWORK_SHOWS_RULES,
    GAPS,
    MAY_REPEAT,
    SYMBOLS,
];
const FOG_KEYS: [&str; 3] = ["fogofwar", "foglight", "triggereffect"];

pub(super) fn read(json: &Value) -> Result<Contents, String> {
    if FOG_KEYS.iter().any(|&key| has_content(&json[key]))
        || items(&json["negative"]).iter().any(|word| word == "foglight")
    {
        return Err(FOG.to_owned());
    }
    let shows = if json[ARTWORK_SHOWS_RULES] == true { Shows::AllRules } else { Shows::OnlyExtras };
    let mut contents = Contents::new(grid::read_side(&json["size"])?, shows);
    let filled_in = grid::read(&json["grid"], &mut contents)?;
    let is_of_rule = |key| ![&SETTINGS[..], &DESCRIBING_KEYS, &drawings::KEYS].concat().contains(&key);
    let mut unknown_rules = Vec::new();
    for (key, value) in members_with_content(json).filter(|&(key, _)| is_of_rule(key)) {
        unknown_rules.extend(clues::read(key, value, &mut contents)?);
    }
    let mut metadata = Metadata::default();
    metadata.add_members(&json["metadata"]);
    drawings::draw(json, &contents.stated, &mut metadata, &mut contents.artwork.canvas)?;
    shapes::draw(&json[ARTWORK], Window::whole(contents.side), &mut contents.artwork.canvas)?;

    let is_new = |rule: &Constraint| !contents.stated.contains(rule);
    contents.inferred = metadata.global_rules(&[]).filter(is_new).collect();

    let text = |key: &str, name: &str| {
        if has_content(&json[key]) { text_of(&json[key]).into_owned() } else { metadata.text(name) }
    };
    contents.caption =
        Caption::new(&text("title", "title"), &text("author", "author"), &text("ruleset", "rules"))?;
    if let Some(name) = unknown_rules.first().filter(|_| !contents.has_words_or_artwork()) {
        return Err(format!(
            "`{}` is a rule that the judge does not know, and no words or drawings tell a solver of it; rules in words go in `ruleset`",
            escape(name)
        ));
    }
    contents.passed_over.extend(unknown_rules.iter().map(|name| format!("`{}`", escape(name))));
    if json[MAY_REPEAT] == true || metadata.is_on(MAY_REPEAT) {
        contents.rows_and_columns = RowsAndColumns::MayRepeat;
    }
    if has_content(&json[GAPS]) {
        contents.gaps = text_of(&json[GAPS])
            .parse()
            .map_err(|_| format!("`{GAPS}` is neither `stay-empty` nor `free`"))?;
        contents.has_unknown_rule = true;
    }
    let stated_solution =
        if has_content(&json["solution"]) { &json["solution"] } else { metadata.get("solution") };
    let solution = FileSolution::read(stated_solution, contents.givens.len())?;
    add_digits(json, solution.digits, filled_in, &mut contents)?;
    Ok(contents)
}

/// The editor writes 0 for an empty cell, so a 0 is a digit only where the file or its solution shows that it is.
/// A solution with gaps, which the editor may write, counts as none.
fn add_digits(
    json: &Value,
    solution: Digits,
    filled_in: Digits,
    contents: &mut Contents,
) -> Result<(), String> {
    const ZERO: Option<Digit> = Some(Digit(0));
    let side = contents.side;
    if has_content(&json[SYMBOLS]) {
        contents.symbols =
            Some(text_of(&json[SYMBOLS]).parse().map_err(|error| format!("`{SYMBOLS}`: {error}"))?);
    }
    let has_zeros_for_digit = solution.iter().filter(|&&digit| digit == ZERO).count() == side
        && solution.iter().all(|&digit| digit < Some(Digit(side as u32)));
    let is_from_zero = has_zeros_for_digit || contents.symbols == Some(Symbols::FromZero);
    if !is_from_zero {
        contents.givens.iter_mut().filter(|digit| **digit == ZERO).for_each(|digit| *digit = None);
    }
    let is_full = |digits: &Digits| {
        !digits.is_empty() && digits.iter().all(|&digit| digit.is_some() && (is_from_zero || digit != ZERO))
    };
    if is_full(&solution) {
        contents.solution = Some(solution);
    } else if is_full(&filled_in) && contents.has_words_or_artwork() {
        // SudokuPad, too, takes a grid that is filled in for the solution.
        contents.solution = Some(filled_in).filter(|_| contents.givens.contains(&None));
    } else if filled_in.iter().any(|&digit| digit > ZERO) && contents.givens.iter().all(Option::is_none) {
        // In a grid that has givens, unmarked values are a solver's own work and need no warning.
        contents.passed_over.insert("values that are not marked `given`".to_owned());
    }
    Ok(())
}
