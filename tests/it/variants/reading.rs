//! Files and links as people have them.

use fastrand::Rng;
use serde_json::{Value, json};
use sudoku_judge::{
    format::{ReadOptions, read_puzzle},
    sudoku::{Budget, search},
};

use super::{file, jigsaw, killer, link};
use crate::support::{FULL, binary::run};

#[test]
fn a_puzzle_is_the_same_in_each_of_its_wrappings() {
    let payload = lz_str::compress_to_base64(killer().as_str());
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&killer()).unwrap()).unwrap();
    for text in [
        killer(),
        format!("\u{feff}{}", pretty.replace('\n', "\r\n")),
        format!("Round 1\n{}\n", link(&killer())),
        format!(
            "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
            payload.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("https://sudokupad.app/?puzzleid=fpuz{}", payload.replace('+', " ")),
        payload,
    ] {
        assert_eq!(run("solve", &text).ok().trim(), FULL, "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("solve", utf16).ok().trim(), FULL);
}

#[test]
fn what_cannot_be_judged_is_refused_with_its_cause() {
    let with = |rules: Value| file(FULL, &rules);
    let whole = link(&killer());
    for (text, cause) in [
        (with(json!({ "fogofwar": ["R1C1"] })), "the puzzle has fog"),
        (with(json!({ "lockout": [{ "lines": [] }] })), "`lockout` is a rule that the judge does not know"),
        (with(json!({ "negative": ["knight"] })), "`negative knight` is a rule"),
        (with(json!({ "odd": [{ "cell": "R10C1" }] })), "r10c1, which is outside the 9x9 grid"),
        (with(json!({ "sandwichsum": [{ "cell": "R3C3", "value": 5 }] })), "does not look into the grid"),
        (with(json!({ "size": 6 })), "`grid` is not 6 rows of 6 cells"),
        (
            with(json!({ "odd": vec![json!({ "cell": "R1C1" }); 2_001] })),
            "past the limit of 2000 constraints",
        ),
        (
            r#"{"size": 4, "grid": [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], "diagonal-": true}"#.to_owned(),
            "write it as {",
        ),
        (killer().replace(r#""size":9,"#, ""), "`size`"),
        (killer().replace(r#""size":9"#, r#""size":9,"killercage":[]"#), "`killercage` is given twice"),
        (
            with(json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R1C2", "R1C3"]] }] })),
            "does not start in its bulb",
        ),
        (format!("# {whole}\n{FULL}\n"), "a classic board stands beside"),
        (format!("{FULL}\n{}\n", killer()), "a classic board stands beside"),
        (whole[..whole.len() - 30].to_owned(), "the link is broken"),
        (link(&with(json!({ "title": "a".repeat(2 << 20) }))), "past the limit of 1048576 bytes"),
        (
            "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9s4EL3".to_owned(),
            "does not read Penpa's links",
        ),
        ("https://sudokupad.app/abcdef1234".to_owned(), "https://sudokupad.app/api/puzzle/ID"),
    ] {
        run("solve", text).fails(2, cause);
    }
}

#[test]
fn what_may_be_meant_as_a_rule_and_is_not_judged_gets_a_warning() {
    let line = json!({ "lines": [["R1C1", "R1C2"]], "isNewConstraint": true });
    for (rules, warning) in [
        (json!({ "circle": [{ "cells": ["R1C1"] }], "antiking": false }), None),
        (json!({ "lockout": [line], "line": [line] }), Some("`lockout`")),
        (json!({ "killercage": [{ "cells": ["R1C1"], "sum": 5 }] }), Some("`sum` in `killercage`")),
        (json!({ "xsum": [{ "cell": "R0C1", "value": "" }], "xv": [{ "cells": ["R1C1", "R1C2"] }] }), None),
        (json!({ "line": [line], "renban": [line] }), None),
    ] {
        let ran = run("solve", file(FULL, &rules));
        assert!(
            warning.map_or(ran.errors.is_empty(), |warning| ran.errors.contains(warning)),
            "{rules}: {ran:?}"
        );
        assert_eq!(ran.ok().trim(), FULL);
    }
    let ungiven = run("solve", file(FULL, &json!({})).replace("true", "false"));
    assert!(ungiven.errors.contains("values that are not marked `given`"), "{ungiven:?}");
}

#[test]
fn a_classic_board_may_say_in_a_link_where_it_is_from() {
    for source in ["https://tinyurl.com/x", &link(&file(FULL, &json!({})))] {
        assert_eq!(run("solve", format!("# from {source}\n{FULL}")).ok().trim(), FULL);
    }
    run("solve", format!("# from https://tinyurl.com/x\n{}", &FULL[1..])).fails(2, "80 cells");
}

/// Puts something else in the place of one of the values within `json`.
fn damage(json: &mut Value, scraps: &[Value], rng: &mut Rng) {
    let parts: Vec<&mut Value> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    match rng.choice(parts).filter(|_| rng.u8(..8) > 0) {
        Some(part) => damage(part, scraps, rng),
        None => *json = scraps[rng.usize(..scraps.len())].clone(),
    }
}

/// `FUZZ_SEEDS=0..1000000` makes a longer run.
#[test]
fn a_damaged_puzzle_is_refused_or_solved_by_its_own_rules() {
    let seeds = std::env::var("FUZZ_SEEDS").unwrap_or("0..1500".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let every_rule: Value = serde_json::from_str(include_str!("every_rule.json")).unwrap();
    let keys: Vec<_> = every_rule.as_object().unwrap().keys().collect();
    let scraps = json!([
        null,
        true,
        0,
        1,
        9,
        26,
        -1,
        1.5,
        4_294_967_295_u32,
        "",
        "7",
        "é",
        "R0C0",
        "R1C1",
        "R9C10",
        "r5c5",
        "R255C255",
        "UL",
        "X",
        [],
        {},
        ["R1C1"],
        ["R1C1", "R1C1"],
        ["R1C1", "R9C9", "R1C1"],
        [["R2C2", "R2C3"]],
        [1, 1]
    ]);
    let mut read_count = 0;
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let mut rng = Rng::with_seed(seed);
        let mut json: Value =
            serde_json::from_str(&if rng.u8(..8) == 0 { jigsaw() } else { killer() }).unwrap();
        for key in rng.choose_multiple(keys.iter(), 3) {
            json[key] = every_rule[key].clone();
        }
        for _ in 0..rng.usize(..3) {
            damage(&mut json, scraps.as_array().unwrap(), &mut rng);
        }
        let mut text = if rng.bool() { json.to_string() } else { link(&json.to_string()) }.into_bytes();
        if rng.u8(..3) == 0 {
            let place = rng.usize(..text.len());
            let replacement = [rng.u8(..), rng.alphanumeric() as u8];
            text.splice(place..=place, replacement.into_iter().skip(rng.usize(..=2)));
        }
        let Ok(puzzle) = read_puzzle(&String::from_utf8_lossy(&text), &ReadOptions::default()) else {
            continue;
        };
        read_count += 1;
        let found = search(&puzzle, &mut Budget::per_puzzle(100_000));
        assert!(found.board().is_none_or(|board| puzzle.is_solved_by(board)), "seed {seed}");
        puzzle.violations(puzzle.givens());
    }
    assert!(read_count > 100, "{read_count}");
}
