//! Turns SudokuMaker's elements into the rules that the judge knows.

use serde_json::{Value, json};

use super::element::{Element, Kind, OuterClue};
use crate::{
    format::published::{
        json::{items, read_number},
        window::FileCell,
    },
    sudoku::{Constraint, Rule},
};

/// Returns `None` unless the judge knows a rule that means just what the element does.
pub(super) fn read(element: Element) -> Option<Vec<Constraint>> {
    let json = element.json;
    let everywhere = |rule| Some(vec![Constraint::new(rule, Vec::new())]);
    let lines = |rule| each(element, "lines", |line| on_cells(element, rule, line));
    let cells = |rule| each(element, "cells", |id| on_cells(element, rule, &json!([id])));
    match element.kind {
        Kind::FallingDiagonal if element.window.is_whole() => everywhere(Rule::FallingDiagonal),
        Kind::RisingDiagonal if element.window.is_whole() => everywhere(Rule::RisingDiagonal),
        Kind::AntiKing => everywhere(Rule::AntiKing),
        Kind::AntiKnight => everywhere(Rule::AntiKnight),
        Kind::DisjointGroups => everywhere(Rule::DisjointGroups),
        Kind::NonConsecutive => everywhere(Rule::NonConsecutive),
        Kind::Even => cells(Rule::Even),
        Kind::Odd => cells(Rule::Odd),
        Kind::Maximum => cells(Rule::Maximum),
        Kind::Minimum => cells(Rule::Minimum),
        Kind::RowIndexers if element.window.is_whole() => cells(Rule::RowIndexer),
        Kind::ColumnIndexers if element.window.is_whole() => cells(Rule::ColumnIndexer),
        Kind::Difference => between_cells(element, Rule::Difference),
        Kind::Ratio => between_cells(element, Rule::Ratio),
        Kind::Xv => between_cells(element, Rule::Xv),
        Kind::Thermometers => {
            let rule = if json["slow"] == true { Rule::SlowThermometer } else { Rule::Thermometer };
            each(element, "thermometers", |line| on_cells(element, rule, line))
        }
        Kind::KillerCages => each(element, "cages", |cage| {
            Some(
                on_cells(element, Rule::Cage, &cage["cells"])?.with_numbers(read_number(&cage["value"]).ok()),
            )
        }),
        Kind::Clones => each(element, "groups", |group| {
            let cells = element.positions(&element.cells(group))?;
            let (_, copies) = cells.split_first()?;
            Some(Constraint {
                other_cells: copies.to_vec(),
                ..Constraint::new(Rule::Clone, cells[..copies.len()].to_vec())
            })
        }),
        Kind::Quadruples => each(element, "clues", |clue| quadruple(element, clue)),
        Kind::ExtraRegion => Some(vec![on_cells(element, Rule::ExtraRegion, &json["cells"])?]),
        Kind::Renban => lines(Rule::Renban),
        Kind::Whispers => {
            let least = read_number(&json["minDifference"]).unwrap_or(5);
            Some(lines(Rule::Whispers)?.into_iter().map(|line| line.with_numbers([least])).collect())
        }
        Kind::Palindromes => lines(Rule::Palindrome),
        Kind::BetweenLines => lines(Rule::BetweenLine),
        Kind::DoubleArrows => lines(Rule::DoubleArrow),
        Kind::RegionSumLines if json["singleRegionTotals"] != true => lines(Rule::RegionSumLine),
        Kind::EntropyLines if element.window.side == 9 => lines(rule_of_groups(element.list("groups"))?),
        Kind::Arrows => arrows(element),
        Kind::LittleKillers => from_outside(element, Rule::LittleKiller),
        Kind::Sandwiches => from_outside(element, Rule::Sandwich),
        Kind::XSums => from_outside(element, Rule::XSum),
        Kind::Skyscrapers => from_outside(element, Rule::Skyscraper),
        _ => None,
    }
}

fn each(element: Element, key: &str, read: impl Fn(&Value) -> Option<Constraint>) -> Option<Vec<Constraint>> {
    element.list(key).iter().map(read).collect()
}

fn on_cells(element: Element, rule: Rule, ids: &Value) -> Option<Constraint> {
    Some(Constraint::new(rule, element.positions(&element.cells(ids))?))
}

fn sorted_numbers(list: &[Value]) -> Vec<u32> {
    itertools::sorted(list.iter().filter_map(|number| read_number(number).ok())).collect()
}

/// Each group of digits is a number, with a bit for each digit.
fn rule_of_groups(groups: &[Value]) -> Option<Rule> {
    match sorted_numbers(groups)[..] {
        [0b1110, 0b111_0000, 0b11_1000_0000] => Some(Rule::EntropicLine),
        [0b1001_0010, 0b1_0010_0100, 0b10_0100_1000] => Some(Rule::ModularLine),
        _ => None,
    }
}

fn between_cells(element: Element, rule: Rule) -> Option<Vec<Constraint>> {
    let mut all = each(element, "clues", |clue| {
        let cells = element.positions(&element.cells_at_edge(clue)?)?;
        Some(Constraint::new(rule, cells).with_numbers([read_number(&clue["value"]).ok()?]))
    })?;
    // The judge's negative rules give way to a dot of either colour.
    let gives_way = |key: &str| element.json[key] != false;
    let negative = match (rule, &sorted_numbers(element.list("negative"))[..]) {
        (_, []) => return Some(all),
        (Rule::Xv, [5, 10]) => Rule::NegativeXv,
        (Rule::Difference, [1]) if gives_way("overrideNegativeRatios") => Rule::NonConsecutive,
        (Rule::Ratio, [2])
            if gives_way("overrideNegativeDifferences") && all.iter().all(|dot| dot.number() == 2) =>
        {
            Rule::NegativeRatio
        }
        _ => return None,
    };
    all.push(Constraint::new(negative, Vec::new()));
    Some(all)
}

fn quadruple(element: Element, clue: &Value) -> Option<Constraint> {
    let FileCell { row, column } = element.cell_at_corner(clue)?;
    let (rows, columns) = ([row.checked_sub(1)?, row], [column.checked_sub(1)?, column]);
    let cells: Vec<_> =
        itertools::iproduct!(rows, columns).map(|(row, column)| FileCell { row, column }).collect();
    Some(
        Constraint::new(Rule::Quadruple, element.positions(&cells)?)
            .with_numbers(sorted_numbers(items(&clue["digits"]))),
    )
}

/// Takes only bulbs of one cell, since a picture does not show in which order SudokuMaker reads a longer bulb.
fn arrows(element: Element) -> Option<Vec<Constraint>> {
    let mut all = Vec::new();
    for group in element.list("bulbsWithArrows") {
        let bulb = element.positions(&element.cells(&group["bulbCells"])).filter(|bulb| bulb.len() == 1)?;
        for line in items(&group["arrows"]) {
            all.push(Constraint { other_cells: bulb.clone(), ..on_cells(element, Rule::Arrow, line)? });
        }
    }
    Some(all)
}

fn from_outside(element: Element, rule: Rule) -> Option<Vec<Constraint>> {
    let side = Some(element.window.side).filter(|_| element.window.is_whole())?;
    let read = |clue: &Value| {
        let OuterClue { place, down, right } = element.outer_clue(clue)?;
        let cells = place.moved(down, right, side)?.ray(down, right, side);
        Some(Constraint::new(rule, cells).with_numbers([read_number(&clue["value"]).ok()?]))
    };
    element.list("clues").iter().filter(|clue| !clue["value"].is_null()).map(read).collect()
}
