//! What `problem replace-tests` keeps.

use super::{Jury, assert_warns};
use crate::support::*;

/// A board that is valid with boxes of 3x2, and not with the usual 2x3.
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
fn a_test_that_does_not_fit_the_kept_options_is_refused_with_the_remedy() {
    let jury = Jury::new();
    let data_set = format!("puzzle,solution\n{TALL_BOXES},{TALL_BOXES}\n");
    jury.desk.write("new.in", FULL);
    for (id, input, stated, kept) in [
        ("box", TALL_BOXES, "--size 6 --box 3x2", "--size 6, --box 3x2"),
        ("symbols", &format!("08{}", ".".repeat(79)), "--symbols 0-8", "--symbols 0-F"),
        ("column", &data_set, "--column solution", "--column solution"),
    ] {
        jury.desk.write("old.in", input);
        jury.desk.run(&format!("problem create c {id} old.in --kind valid {stated}")).ok();
        let replace = format!("problem replace-tests c {id} new.in");
        let refused = jury.desk.run(&replace).fails(2, "new.in: line 1");
        let remedy = format!("without the current tests' {kept}, add --forget-options");
        assert!(refused.errors.contains(&remedy), "{refused:?}");
        assert_warns(&jury.desk.run(&format!("{replace} --forget-options")), &[]);
    }
}

#[tokio::test]
async fn an_option_on_which_the_current_tests_differ_must_be_stated_or_forgotten() {
    let jury = Jury::new();
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    let tests = vec![v1::Test { read_options, ..test(TALL_BOXES) }, test(&TALL_BOXES.replace('1', "2"))];
    jury.desk.write("1.in", TALL_BOXES);
    for (id, flag, answer) in [("p", "--box 3x2", "true"), ("q", "--forget-options", "false")] {
        jury.desk.admin().add_problem(problem(id, v1::ProblemKind::Valid), tests.clone()).await.unwrap();
        let replace = format!("problem replace-tests c {id} 1.in");
        jury.desk.run(&replace).fails(2, "not all read with the same --box");
        jury.desk.run(&format!("{replace} {flag}")).ok();
        assert_eq!(jury.of_each_test(&format!("c {id}"), "answer"), [answer]);
    }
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
