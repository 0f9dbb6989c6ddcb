//! What each rule means, on one board whose values can be read off here:
//!
//! ```text
//! 123 456 789    231 564 897    312 645 978
//! 456 789 123    564 897 231    645 978 312
//! 789 123 456    897 231 564    978 312 645
//! rows 1 to 3    rows 4 to 6    rows 7 to 9
//! ```

use serde_json::{Value, json};
use sudoku_judge::format::{ReadOptions, read_one, read_puzzle};

use super::file;
use crate::support::FULL;

fn violations(rules: &Value, board: &str) -> Vec<String> {
    let puzzle = read_puzzle(&file(&".".repeat(81), rules), &ReadOptions::default()).unwrap();
    let board = read_one(board.as_bytes(), &ReadOptions::default()).unwrap();
    puzzle.violations(&board).iter().map(ToString::to_string).collect()
}

/// Each cell is two digits: its row and its column.
fn cells(names: &str) -> Value {
    names.split(' ').map(|name| format!("R{}C{}", &name[..1], &name[1..])).collect()
}

fn area(names: &str, value: impl Into<Value>) -> Value {
    json!({ "cells": cells(names), "value": value.into() })
}

fn line(names: &str) -> Value {
    json!({ "lines": [cells(names)] })
}

fn clue(cell: &str, value: u32) -> Value {
    json!({ "cell": cell, "value": value.to_string() })
}

#[test]
fn each_clue_is_kept_or_broken_as_its_rule_says() {
    let at = |cell: &str| json!({ "cell": cell });
    let arrow = |bulb, shaft| json!({ "cells": cells(bulb), "lines": [cells(shaft)] });
    let clone = |own, copies| json!({ "cells": cells(own), "cloneCells": cells(copies) });
    let quadruple = |values| json!({ "cells": cells("33 34 43 44"), "values": values });
    let diagonal = |value| json!({ "cell": "R4C0", "direction": "UR", "value": value });
    let table = [
        (
            "extraregion",
            area("11 12 24", ()),
            area("11 12 27", ()),
            "the extra region at r1c1 repeats 1 at r1c1 r2c7",
        ),
        ("killercage", area("11 21 22", 10), area("18 19", "15"), "the cage at r1c8 sums to 17, not 15"),
        ("killercage", area("33 44", ()), area("34 43", 2), "the cage at r3c4 repeats 1"),
        ("odd", at("R1C1"), at("R1C2"), "the odd cell at r1c2"),
        ("even", at("R1C2"), at("R1C1"), "the even cell at r1c1"),
        ("minimum", at("R1C1"), at("R1C2"), "the minimum at r1c2 is broken by 2 at r1c2 and 1 at r1c1"),
        ("maximum", at("R1C9"), at("R1C8"), "the maximum at r1c8 is broken by 8 at r1c8 and 9 at r1c9"),
        ("difference", area("11 21", 3), area("11 21", ()), "which do not differ by 1"),
        ("ratio", area("11 12", ()), area("11 21", 3), "which are not as 1 to 3"),
        ("xv", area("11 21", "V"), area("11 21", "X"), "the X at r1c1"),
        ("quadruple", quadruple(json!([1, 1, 9])), quadruple(json!([9, 9])), "the quadruple at r3c3"),
        ("clone", clone("11 12", "27 28"), clone("11 12", "28 27"), "the clone at r1c1"),
        ("arrow", arrow("21", "21 11 13"), arrow("21", "21 11 12"), "sums to 3, not 4"),
        ("arrow", arrow("11 12", "12 22 31"), arrow("12 13", "12 22 31"), "sums to 12, not 23"),
        ("arrow", arrow("12 11", "12 22 31"), arrow("13 12", "12 22 31"), "sums to 12, not 23"),
        ("arrow", arrow("21 11", "21 22 33"), arrow("21 11", "21 31 22"), "sums to 12, not 14"),
        ("arrow", arrow("11 12", "11 12 22 31"), arrow("11 12", "11 12 13 23"), "sums to 9, not 12"),
        ("thermometer", line("11 22 33"), line("34 43 44"), "the thermometer at r3c4"),
        ("slowthermometer", line("34 43 44"), line("44 43"), "the slow thermometer at r4c4"),
        ("palindrome", line("34 33 43"), line("11 12 13"), "the palindrome at r1c1"),
        ("renban", line("41 42 43"), line("11 12 21"), "the renban line at r1c1"),
        ("nabner", line("11 21 31"), line("11 21 12"), "the nabner line at r1c1"),
        ("whispers", line("31 41 32"), line("11 22"), "the whispers line at r1c1"),
        ("betweenline", line("33 22 11"), line("11 22 21"), "which is not between 1 and 4"),
        ("doublearrow", line("11 22 21"), line("11 21 22"), "the double arrow at r1c1"),
        ("regionsumline", line("12 13 15"), line("12 13 14"), "the region sum line at r1c2"),
        ("entropicline", line("11 21 31 41"), line("11 21 12"), "are of the same third"),
        ("modularline", line("11 12 13 14"), line("11 21"), "leave the same remainder by 3"),
        ("zipperline", line("11 22 21"), line("11 12 14 13"), "the zipper line at r1c1"),
        ("rowindexer", area("11", ()), area("12", ()), "holds 2, so r2c2 must hold 1, not 5"),
        ("columnindexer", area("12", ()), area("21", ()), "holds 4, so r2c4 must hold 1, not 7"),
        ("littlekillersum", diagonal(15), diagonal(14), "the little killer at r3c1 sums to 15, not 14"),
        ("sandwichsum", clue("R2C0", 0), clue("R1C10", 0), "35, not 0"),
        ("xsum", clue("R2C0", 22), clue("R2C10", 22), "6, not 22"),
        ("skyscraper", clue("R0C1", 5), clue("R1C10", 2), "the skyscraper clue at r1c9"),
    ];
    for (key, kept, broken, message) in table {
        assert_eq!(violations(&json!({ key: [kept] }), FULL), [""; 0], "{key}");
        let found = violations(&json!({ key: [broken] }), FULL);
        assert!(found.first().is_some_and(|first| first.contains(message)), "{key}: {found:?}");
    }
}

#[test]
fn each_rule_of_the_whole_grid_is_broken_by_two_cells() {
    let board = |[one, other]: [usize; 2], values: &str| {
        let mut cells = vec![b'.'; 81];
        for (cell, value) in [one, other].into_iter().zip(values.bytes()) {
            cells[(cell / 10 - 1) * 9 + cell % 10 - 1] = value;
        }
        String::from_utf8(cells).unwrap()
    };
    let table = [
        (json!({ "diagonal+": true }), [19, 91], "55", "56"),
        (json!({ "diagonal-": true }), [11, 99], "55", "56"),
        (json!({ "disjointgroups": true }), [12, 45], "55", "56"),
        (json!({ "antiknight": true }), [33, 45], "55", "56"),
        (json!({ "antiking": true }), [34, 43], "55", "56"),
        (json!({ "nonconsecutive": true }), [11, 21], "56", "57"),
        (json!({ "negative": ["ratio"] }), [11, 12], "36", "39"),
        (json!({ "negative": ["ratio"], "ratio": [area("88 89", 3)] }), [11, 12], "39", "36"),
        (json!({ "negative": ["xv"] }), [11, 12], "14", "15"),
        (json!({ "negative": ["xv"] }), [11, 21], "37", "36"),
    ];
    for (rules, places, broken, kept) in table {
        assert_eq!(violations(&rules, &board(places, broken)).len(), 1, "{rules}");
        assert_eq!(violations(&rules, &board(places, kept)), [""; 0], "{rules}");
    }
    // A dot of either kind lifts both negative rules from its cells.
    let dotted = json!({ "nonconsecutive": true, "negative": ["ratio"], "ratio": [area("11 12", ())] });
    assert_eq!(violations(&dotted, &board([11, 12], "12")), [""; 0]);
}

#[test]
fn a_bulb_that_could_be_read_in_two_orders_is_refused() {
    for bulb in ["21 12", "12 11 21 22", "12 14", "12 12"] {
        let rules = json!({ "arrow": [{ "cells": cells(bulb), "lines": [cells("12 23 34")] }] });
        let error = read_puzzle(&file(&".".repeat(81), &rules), &ReadOptions::default()).unwrap_err();
        assert!(error.cause().contains("a bulb with no clear order"), "{bulb}: {error}");
    }
}
