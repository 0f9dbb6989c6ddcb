//! What `problem replace-tests` keeps.

use super::{Jury, assert_warns};
use crate::support::*;

/// It is valid with boxes of 3x2, and not with the usual 2x3.
const TALL_BOXES: &str = "1.......1...........................";

#[test]
fn the_same_folder_gives_the_same_tests_again() {
    let jury = Jury::new();
    let zeros_clash = format!("00{}", ".".repeat(79));
    let sixteen_rows = "1234341221434321\n".repeat(16);
    let data_set = format!("puzzle,solution\n{EASY},{LATIN}\n");
    for (id, key, flag, input, answer) in [
        ("box", "box = '3x2'", "--box 3x2", TALL_BOXES, "true"),
        ("symbols", "symbols = '0-8'", "--symbols 0-F", &zeros_clash, "false"),
        ("size", "size = 16", "--size 16", &sixteen_rows, "false"),
        ("column", "column = 'solution'", "--column solution", &data_set, "false"),
    ] {
        jury.write_manifest(id, &format!("kind = 'valid'\ntests = 'hidden'\ngroups = {{ a = 7 }}\n{key}"));
        jury.desk.write(&format!("{id}/p/data/sample/1.in"), input);
        jury.desk.write(&format!("{id}/p/data/secret/a/1.in"), input);
        jury.desk.run(&format!("contest import {id}")).ok();
        let tests = || jury.desk.run(&format!("problem tests {id} p --json")).json()["tests"].clone();
        let before = tests();

        let replaced = jury.desk.run(&format!("problem replace-tests {id} p {id}/p"));
        assert_warns(&replaced, if id == "column" { &["beside the boards is not served"] } else { &[] });
        assert!(replaced.errors.contains(&format!("Kept from the current tests: {flag}.")), "{replaced:?}");
        assert_eq!(tests(), before);
        assert_eq!(before[1]["answer"], answer, "{id}");
        assert_eq!(jury.groups(&format!("{id} p")), "a=7");
    }
}

#[test]
fn a_corrected_test_keeps_the_options_unless_a_flag_says_otherwise() {
    let jury = Jury::new();
    jury.desk.write("old.in", TALL_BOXES);
    jury.desk.write("new.in", TALL_BOXES.replace('1', "2"));
    jury.desk.run("problem create c p old.in --kind valid --box 3x2").ok();
    for (flags, answer) in
        [("", "true"), ("--box 2x3", "false"), ("--box 3x2", "true"), ("--forget-options", "false")]
    {
        assert_warns(&jury.desk.run(&format!("problem replace-tests c p new.in {flags}")), &[]);
        assert_eq!(jury.of_each_test("c p", "answer"), [answer], "{flags}");
    }
}

#[test]
fn boards_of_another_size_are_read_without_the_old_options() {
    let jury = Jury::new();
    jury.desk.write("six.in", TALL_BOXES);
    // With the old symbols its zeros would be values, and would clash.
    jury.desk.write("nine.in", format!("1{}", "0".repeat(80)));
    jury.desk.run("problem create c p six.in --kind valid --size 6 --box 3x2 --symbols 0-5").ok();

    let mixed = jury.desk.run("problem replace-tests c p six.in nine.in");
    assert_warns(&mixed, &["test 2: the board is 9x9"]);
    assert!(mixed.errors.contains("--box 3x2 (for 1 of 2 tests)"), "{mixed:?}");
    assert_eq!(jury.of_each_test("c p", "answer"), ["true", "true"]);

    let replaced = jury.desk.run("problem replace-tests c p nine.in");
    assert_warns(&replaced, &["--size 6 of the current tests is not kept", "--box 3x2", "--symbols 0-F"]);
    assert_eq!(jury.of_each_test("c p", "answer"), ["true"]);
}

#[test]
fn an_option_is_dropped_only_if_it_fits_no_new_test() {
    let jury = Jury::new();
    jury.desk.write("from-zero.in", format!("08{}", ".".repeat(79)));
    jury.desk.write("from-one.in", FULL);
    jury.desk.run("problem create c p from-zero.in --kind valid --symbols 0-8").ok();
    jury.desk.run("problem replace-tests c p from-zero.in from-one.in").fails(2, "from-one.in: line 1");
    assert_warns(&jury.desk.run("problem replace-tests c p from-one.in"), &["--symbols 0-F of the current"]);

    jury.desk.write("set.csv", format!("puzzle,solution\n{TALL_BOXES},{TALL_BOXES}\n"));
    jury.desk.write("plain.in", TALL_BOXES);
    jury.desk.run("problem create c q set.csv --kind valid --column solution --box 3x2").ok();
    jury.desk.run("problem replace-tests c q plain.in").ok();
    assert_eq!(jury.of_each_test("c q", "answer"), ["true"]);
}

#[tokio::test]
async fn tests_that_were_uploaded_with_different_options_each_keep_their_own() {
    let jury = Jury::new();
    let other_board = TALL_BOXES.replace('1', "2");
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    let tests = vec![v1::Test { read_options, ..test(TALL_BOXES) }, test(&other_board)];
    jury.desk.admin().add_problem(problem("p", v1::ProblemKind::Valid), tests).await.unwrap();
    jury.desk.write("p/1.in", other_board);
    jury.desk.write("p/2.in", TALL_BOXES);
    jury.desk.run("problem replace-tests c p p").ok();
    assert_eq!(jury.of_each_test("c p", "answer"), ["false", "true"]);
}

#[test]
fn what_the_manifest_stated_still_wins_over_the_package() {
    let jury = Jury::new();
    jury.write_manifest("d", "kind = 'solve'\ntime_limit_ms = 500\ngroups = { a = 1, b = 2 }");
    jury.desk.write("d/p/problem.yaml", "type: scoring\nlimits: {time_limit: 3}\n");
    let write_group = |name: &str, score: u32| {
        jury.desk.write(&format!("d/p/data/secret/{name}/1.in"), EASY);
        jury.desk.write(&format!("d/p/data/secret/{name}/test_group.yaml"), format!("max_score: {score}"));
    };
    write_group("a", 30);
    write_group("b", 50);
    assert_warns(&jury.desk.run("contest import d"), &[]);
    jury.desk.write("d/p/statement.md", "Written later.");
    assert_warns(
        &jury.desk.run("problem replace-tests d p d/p"),
        &["differs from the problem in its statement, time limit", "add --group a=30 --group b=50"],
    );
    assert_eq!(jury.groups("d p"), "a=1 b=2");
    assert_eq!(jury.problem("d p")["time_limit_ms"], 500);

    write_group("c", 20);
    jury.desk.run("problem replace-tests d p d/p").ok();
    assert_eq!(jury.groups("d p"), "a=30 b=50 c=20");
}

#[test]
fn points_that_no_group_inherits_are_warned_of() {
    let jury = Jury::new();
    jury.desk.write("old/a/1.in", EASY);
    jury.desk.write("new/b/1.in", EASY);
    jury.desk.run("problem create c p old --kind solve --group a=30").ok();
    assert_warns(&jury.desk.run("problem replace-tests c p new"), &["--group a=30 is not kept"]);
}

#[test]
fn renamed_groups_do_not_count_against_the_limit() {
    let mut jury = Jury::new();
    // The group `z` comes last, so its index is free until the new names have all been given theirs.
    let write_groups = |folder: &str, count: usize| {
        for number in 1..count {
            jury.desk.write(&format!("{folder}/{folder}{number}/1.in"), EASY);
        }
        jury.desk.write(&format!("{folder}/z/1.in"), EASY);
    };
    write_groups("a", 1);
    write_groups("b", 64);
    write_groups("d", 64);
    write_groups("e", 65);
    jury.desk.run("problem create c p a --kind solve").ok();
    for folder in ["b", "d", "b"] {
        let problem = jury.desk.run(&format!("problem replace-tests c p {folder} --json")).json();
        assert_eq!(problem["problem"]["groups"][0]["name"], "z");
    }
    jury.desk.run("problem replace-tests c p e").fails(2, "limit of 64 groups");

    drop(jury._server);
    jury._server = jury.desk.serve();
    let expected: Vec<String> = (1..64).map(|number| format!("b{number}")).chain(["z".to_owned()]).collect();
    assert_eq!(jury.of_each_test("c p", "group"), expected);
}
