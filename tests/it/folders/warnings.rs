//! Tests that are allowed, but are likely to be slips.

use super::{Jury, assert_warns};
use crate::support::{binary::Desk, *};

#[test]
fn every_upload_warns_by_test_of_several_solutions_and_of_another_size() {
    let jury = Jury::new();
    let two_rows_dropped = format!("{}{}", ".".repeat(18), &FULL[18..]);
    jury.write_manifest("d", "kind = 'solve'");
    jury.desk.write("d/p/data/sample/1.in", ".2343.1221.3432.");
    jury.desk.write("d/p/data/secret/a.in", EASY);
    jury.desk.write("d/p/data/secret/a.ans", FULL);
    jury.desk.write("d/p/data/secret/b.in", &two_rows_dropped);
    jury.desk.write("d/p/data/secret/c.in", &two_rows_dropped);
    jury.desk.write("d/p/data/secret/c.ans", FULL);
    let expected = [
        "sample/1.in: test 1: the board is 4x4, but that of test 2 is 9x9",
        "secret/b.in: test 3: the puzzle has several solutions",
        "secret/c.in: test 4: the puzzle has several solutions",
    ];
    let checked = jury.desk.run("contest import d --check");
    assert_warns(&checked, &expected);
    assert!(checked.errors.contains("with no faults and 3 warnings."), "{checked:?}");
    for command in
        ["contest import d", "problem create c p d/p --kind solve", "problem replace-tests c p d/p"]
    {
        assert_warns(&jury.desk.run(command), &expected);
    }
}

#[test]
fn sizes_are_compared_across_paths_and_only_solve_needs_one_solution() {
    let jury = Jury::new();
    jury.desk.write("a.in", ".".repeat(81));
    jury.desk.write("b.in", ".".repeat(36));
    assert_warns(
        &jury.desk.run("problem create c p a.in b.in --kind valid"),
        &["b.in: test 2: the board is 6x6"],
    );
}

#[test]
fn the_jury_is_told_once_that_tests_are_served_without_their_extras() {
    let jury = Jury::new();
    jury.desk.write("a.in", EASY);
    jury.desk.write("b.in", format!("{EASY},{FULL}"));
    assert_warns(
        &jury.desk.run("problem create c p a.in b.in b.in --kind solve"),
        &[
            "b.in: test 2: what stands beside the boards is not served, since it may be the answer (tests affected: 2)",
        ],
    );
}

#[test]
fn the_example_contest_has_no_warnings() {
    let desk = Desk::new();
    desk.copy_example("c");
    let checked = desk.run("contest import c --check");
    assert_warns(&checked, &[]);
    assert!(checked.errors.contains("with no faults."), "{checked:?}");
}
