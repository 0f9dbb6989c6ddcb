//! The names that a jury's inputs and answers may have.

use super::{Jury, assert_warns};
use crate::support::*;

#[test]
fn an_answer_is_checked_under_each_of_its_names() {
    let jury = Jury::new();
    for (id, input, answer) in [("a", "1.in", "1.out"), ("b", "1.IN", "1.OUT"), ("d", "01", "01.a")] {
        let create = format!("problem create c {id} {id} --kind solved");
        jury.desk.write(&format!("{id}/{input}"), FULL);
        jury.desk.write(&format!("{id}/{answer}"), "NO\n");
        let refused = jury.desk.run(&create).fails(2, "the answer disagrees");
        assert!(refused.errors.to_lowercase().contains(&answer.to_lowercase()), "{refused:?}");
        jury.desk.write(&format!("{id}/{answer}"), "YES\n");
        assert_warns(&jury.desk.run(&create), &[]);
        assert_eq!(jury.of_each_test(&format!("c {id}"), "input"), [FULL]);
    }
}

#[test]
fn a_stray_file_is_a_warning_and_no_fault() {
    let jury = Jury::new();
    jury.desk.write("p/1.in", FULL);
    jury.desk.write("p/1.ans", "YES");
    for stray in ["1.out", "7", "a.out"] {
        jury.desk.write(&format!("p/{stray}"), "NO");
    }
    assert_warns(
        &jury.desk.run("problem create c p p --kind solved"),
        &["p/1.out: is not read", "p/7: is not read", "p/a.out: is not read"],
    );
    assert_eq!(jury.of_each_test("c p", "answer"), ["YES"]);
}

#[test]
fn a_polygon_package_gives_only_the_tests_in_its_tests_folder() {
    let jury = Jury::new();
    jury.desk.write("p/problem.xml", "<problem/>");
    jury.desk.write("p/tests/01", FULL);
    jury.desk.write("p/tests/01.a", "YES");
    jury.desk.write("p/tests/02", LATIN);
    jury.desk.write("p/files/tests/checker-tests/01", "no board");
    jury.desk.write("p/files/tests/checker-tests/01.a", "no answer");
    assert_warns(&jury.desk.run("problem create c p p --kind solved"), &["problem.xml: lists no tests"]);
    assert_eq!(jury.of_each_test("c p", "answer"), ["YES", "NO"]);
    assert_eq!(jury.of_each_test("c p", "group"), ["", ""]);
}
