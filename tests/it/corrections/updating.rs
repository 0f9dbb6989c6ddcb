//! `contest import` on a folder that has been edited.

use super::puzzles::{FIXED, SOLVES_FIXED, TYPO};
use crate::support::{
    EASY,
    binary::{Desk, Served},
};

const MANIFEST: &str = r#"
id = "c"
start = "-10m"
end = "+1h"

[[problem]]
id = "A"
kind = "solve"
"#;

fn imported() -> (Desk, Served) {
    let mut desk = Desk::new();
    let server = desk.serve();
    desk.write("c/contest.toml", MANIFEST);
    desk.write("c/A/data/secret/1.in", TYPO);
    desk.write("c/A/attachments/notes.txt", "old");
    desk.run("contest import c").ok();
    (desk, server)
}

#[test]
fn a_folder_that_is_unchanged_differs_in_nothing() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    for example in ["contest", "variants", "championship"] {
        let line = format!("contest import {}/examples/{example}", env!("CARGO_MANIFEST_DIR"));
        desk.run(&line).ok();
        // A registration code cannot be read back, so it may always differ.
        let shown = desk.run(&line).fails(1, "already exists").output;
        assert!(shown.lines().skip(1).all(|line| line.starts_with("registration_code")), "{shown}");
    }
}

#[test]
fn what_differs_is_shown_and_then_applied() {
    let (desk, _server) = imported();
    desk.write("board.txt", SOLVES_FIXED);
    desk.run("participant create c ann").ok();
    desk.run("submit c A --as ann board.txt").ok();
    desk.write(
        "c/contest.toml",
        MANIFEST.replace("+1h", "+2h") + "points = 7\n[[problem]]\nid = \"B\"\nkind = \"solve\"",
    );
    desk.write("c/A/data/secret/1.in", FIXED);
    desk.write("c/A/attachments/notes.txt", "new");
    desk.write("c/B/data/secret/1.in", EASY);

    let before = desk.run("contest audit c").ok();
    let shown = desk.run("contest import c").fails(1, "add --update").output;
    let subjects: Vec<_> = shown.lines().skip(1).map(|line| line.split("  ").next().unwrap()).collect();
    assert_eq!(
        subjects,
        [
            "end",
            "problem A: attachment notes.txt",
            "problem A: points",
            "problem A: test secret/1.in",
            "problem B"
        ]
    );
    assert_eq!(desk.run("contest audit c").ok(), before);

    let updated = desk.run("contest import c --update");
    assert!(updated.errors.contains("sudoku-judge rejudge c A"), "{}", updated.errors);
    updated.ok();
    assert!(desk.run("problem tests c A").ok().contains(FIXED));
    desk.run("contest import c").fails(1, "nothing to update");
}

#[test]
fn an_update_undoes_no_extension_and_deletes_nothing() {
    let (desk, _server) = imported();
    desk.run("contest update c --end +15m").ok();
    desk.run("problem create c B c/A --kind solve").ok();
    let end = || desk.run("contest show c --json").json()["contest"]["end_time"].clone();
    let extended_end = end();
    desk.write("c/contest.toml", format!("title = \"New\"{MANIFEST}"));
    let updated = desk.run("contest import c --update");
    assert!(
        updated.errors.contains("other times") && updated.errors.contains("Problem B is not in the folder")
    );
    assert!(updated.ok().contains("New"));
    assert_eq!(end(), extended_end);

    desk.write("c/contest.toml", MANIFEST.replace("solve", "valid"));
    desk.run("contest import c --update").fails(2, "cannot be changed");
}

#[test]
fn an_update_after_the_start_does_not_lift_the_freeze() {
    let (desk, _server) = imported();
    desk.run("contest update c --freeze now").ok();
    desk.write("c/contest.toml", format!("title = \"New\"{MANIFEST}"));
    assert!(desk.run("contest import c --update").errors.contains("The freeze and the duration stay"));
    let contest = desk.run("contest show c --json").json()["contest"].clone();
    assert!(contest["title"] == "New" && contest["freeze_time"].is_string(), "{contest}");
}

#[test]
fn tests_for_programs_are_hidden_again_when_the_folder_no_longer_opens_them() {
    let (desk, _server) = imported();
    let with_programs = format!("{MANIFEST}languages = [\"c\"]\n");
    for (manifest, is_hidden) in [(format!("{with_programs}tests = \"open\""), false), (with_programs, true)]
    {
        desk.write("c/contest.toml", manifest);
        desk.run("contest import c --update").ok();
        assert_eq!(desk.run("problem tests c A").ok().contains("hidden"), is_hidden);
    }
}
