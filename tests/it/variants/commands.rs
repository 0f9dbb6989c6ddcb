//! The commands that need no server.

use serde_json::json;
use sudoku_judge::{
    format::{ReadOptions, read_puzzle},
    sudoku::{Budget, SearchResult, search},
};

use super::{JIGSAW_SOLUTION, file, givens, jigsaw, killer, killer_with, link, swapped};
use crate::support::{
    binary::{Desk, run},
    *,
};

#[test]
fn solve_counts_each_puzzle_by_its_rules() {
    let without_cage = file(&givens(), &json!({}));
    let text = [killer(), link(&killer_with(9)), without_cage, jigsaw()].join("\n");
    assert_eq!(run("solve", text).ok().trim(), [FULL, "none", "many", JIGSAW_SOLUTION].join("\n"));
}

#[test]
fn a_solution_that_is_found_before_the_steps_run_out_is_kept() {
    let open = file(&".".repeat(81), &json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": 3 }] }));
    let puzzle = read_puzzle(&open, &ReadOptions::default()).unwrap();
    let keeps_one = |&steps: &u64| {
        let found = search(&puzzle, &mut Budget::per_puzzle(steps));
        matches!(found, SearchResult::AtLeastOne(_))
    };
    let steps = (0..20_000).step_by(20).find(keeps_one).unwrap();
    let ran = run(&format!("solve --steps {steps}"), &open);
    assert!(ran.errors.contains("puzzle 1 has this solution, and perhaps others"), "{ran:?}");
    assert_eq!(ran.ok().trim(), "undecided");
    let result = &run(&format!("solve --steps {steps} --json"), &open).json()[0];
    assert_eq!(result["solution"]["cells"].as_array().unwrap().len(), 81);
}

#[test]
fn grade_names_the_broken_rule_and_its_cells() {
    let record = |puzzle: String, answer: &str| json!({ "puzzle": puzzle, "answer": answer }).to_string();
    let as_object = format!(r#"{{"puzzle": {}, "answer": "{FULL}"}}"#, killer());
    let in_rows =
        JIGSAW_SOLUTION.as_bytes().chunks(5).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n");
    let records = [
        as_object,
        record(link(&killer()), &swapped()),
        record(killer(), &full_with(&[(0, '.')])),
        record(killer_with(9), FULL),
        record(jigsaw(), JIGSAW_SOLUTION),
        record(jigsaw(), &in_rows),
    ];
    let grades = run("grade --puzzle puzzle --answer answer --json", records.join("\n")).json();
    let reasons: Vec<_> =
        grades.as_array().unwrap().iter().map(|grade| grade["reason"].as_str().unwrap()).collect();
    assert_eq!(reasons, ["solved", "broken-rule", "empty-cells", "bad-puzzle", "solved", "solved"]);
    assert_eq!(grades[1]["message"], "the cage at r1c1 sums to 6, not 5");
}

#[test]
fn an_adapter_judges_by_the_rules() {
    let desk = Desk::new();
    for (name, text) in [("in", &*link(&killer())), ("right", FULL), ("wrong", &swapped()), ("empty", "")] {
        desk.write(name, text);
    }
    desk.run("adapter testlib --kind solve in right empty").ok();
    desk.run("adapter testlib --kind solve in wrong empty").fails(1, "the cage at r1c1 sums to 6, not 5");
    desk.run("adapter testlib --kind solve in right wrong").fails(3, "the answer is no solution");
    desk.run("adapter testlib --kind valid in right empty").fails(3, "the puzzle is a variant");
}

#[test]
fn a_variant_is_never_taken_for_a_classic() {
    run("check valid", killer()).fails(2, "the puzzle is a variant");
    run("convert --to line", killer()).fails(2, "would lose its rules");
    assert_eq!(run("convert --to line", file(EASY, &json!({}))).ok().trim(), EASY);
}

#[test]
fn convert_unpacks_a_link_and_draws_it() {
    let secret = json!({ "solution": FULL, "title": "<script>", "antiking": true });
    let unpacked = run("convert --to fpuzzles", link(&file(EASY, &secret))).ok();
    assert!(unpacked.contains("antiking") && !unpacked.contains("solution"), "{unpacked}");
    let picture = run("convert --to svg", unpacked).ok();
    assert!(picture.starts_with("<svg") && picture.contains(">&lt;script&gt;<"), "{picture}");
    assert_eq!(picture.matches(r#"font-size="40""#).count(), EASY.replace('.', "").len());
    run("convert --to svg", [killer(), killer()].join("\n")).fails(2, "exactly one puzzle");
}

#[test]
fn each_clue_shows_in_the_picture() {
    let every_rule: serde_json::Value = serde_json::from_str(include_str!("every_rule.json")).unwrap();
    let draw = |rules| {
        let svg = run("convert --to svg", file(&".".repeat(81), &rules)).ok();
        // The words under the grid would differ by themselves.
        svg.split('<').skip(3).filter(|element| !element.contains(r#"anchor="start""#)).collect::<String>()
    };
    let mut pictures = std::collections::BTreeSet::from([draw(json!({}))]);
    // These rules stand only in the words beside the picture.
    let undrawn = ["size", "antiknight", "antiking", "disjointgroups", "nonconsecutive", "negative"];
    for (key, value) in
        every_rule.as_object().unwrap().iter().filter(|(key, _)| !undrawn.contains(&key.as_str()))
    {
        assert!(pictures.insert(draw(json!({ key: value }))), "{key}");
    }
}

#[test]
fn clones_that_are_judged_differently_are_drawn_differently() {
    let numbers_drawn = |copies: [&str; 2]| {
        let rules = json!({ "clone": [{ "cells": ["R1C1", "R1C2"], "cloneCells": copies }] });
        run("convert --to svg", file(&".".repeat(81), &rules)).ok().matches(">#").count()
    };
    assert_eq!([["R2C7", "R2C8"], ["R2C8", "R2C7"]].map(numbers_drawn), [0, 4]);
}

#[test]
fn generated_variants_have_one_solution() {
    for variant in ["diagonal", "jigsaw", "killer"] {
        let puzzles = run(&format!("generate --variant {variant} --size 6 -n 2 --seed 1"), "").ok();
        let solutions = run("solve", &puzzles).ok();
        assert_eq!(solutions.lines().map(str::len).collect::<Vec<_>>(), [36, 36], "{variant}");
        run("check valid", puzzles).fails(2, "the puzzle is a variant");
    }
    run("generate --variant killer --size 16", "").fails(2, "up to 12");
}
