//! The scores of a Kattis package's groups.

use super::{Jury, assert_warns};
use crate::support::{binary::Ran, *};

const LEGACY: &str = "type: scoring";
const DRAFT: &str = "type: scoring\nproblem_format_version: 2023-07-draft";
const CURRENT: &str = "type: [scoring]\nproblem_format_version: 2025-09\nconstants: {most: 70}";

/// A package with two tests in `secret/a` and two in `secret/b`, of which one lies in `secret/b/deep`.
struct Case {
    problem_yaml: &'static str,
    /// Each is `PATH <- TEXT`, with the path from `data`.
    files: &'static [&'static str],
    groups: &'static str,
    points: u32,
    warnings: &'static [&'static str],
}

fn create(jury: &Jury, id: &str, problem_yaml: &str, files: &[&str]) -> Ran {
    jury.desk.write(&format!("{id}/problem.yaml"), problem_yaml);
    for test in ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/deep/1"] {
        jury.desk.write(&format!("{id}/data/{test}.in"), EASY);
    }
    for file in files {
        let (path, text) = file.split_once(" <- ").unwrap();
        jury.desk.write(&format!("{id}/data/{path}"), text);
    }
    jury.desk.run(&format!("problem create c {id} {id} --kind solve --time-limit-ms 1000"))
}

fn check(cases: &[Case]) {
    let jury = Jury::new();
    for (number, case) in cases.iter().enumerate() {
        let id = format!("p{number}");
        let created = create(&jury, &id, case.problem_yaml, case.files);
        assert_warns(&created, case.warnings);
        assert_eq!(jury.groups(&format!("c {id}")), case.groups, "{id}");
        assert_eq!(jury.problem(&format!("c {id}"))["effective_points"], case.points, "{id}");
    }
}

#[test]
fn legacy_scores_are_inherited_and_combined_as_the_grader_flags_say() {
    const SUBTASKS: &[&str] = &[
        "testdata.yaml <- on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
        "secret/testdata.yaml <- grader_flags: first_error accept_if_any_accepted",
        "secret/a/testdata.yaml <- accept_score: 30\nrange: 0 30\ngrader_flags: min",
        "secret/b/testdata.yaml <- accept_score: '70'\ngrader_flags: sum min",
    ];
    check(&[
        Case { problem_yaml: LEGACY, files: SUBTASKS, groups: "a=30 b=70", points: 100, warnings: &[] },
        Case { problem_yaml: DRAFT, files: SUBTASKS, groups: "a=30 b=70", points: 100, warnings: &[] },
        Case {
            problem_yaml: LEGACY,
            files: &["testdata.yaml <- accept_score: 5", "secret/b/deep/testdata.yaml <- accept_score: 2.25"],
            groups: "a=10 b=7 sample=5",
            points: 22,
            warnings: &["7.25 is rounded to 7"],
        },
        Case {
            problem_yaml: "type: scoring\nvalidation: custom score",
            files: &[
                "secret/a/testdata.yaml <- range: 0 40\ngrader_flags: min",
                "secret/b/testdata.yaml <- range: 0 45\ngrader_flags: min",
                "secret/b/deep/testdata.yaml <- range: 0 45",
            ],
            groups: "a=40 b=45",
            points: 85,
            warnings: &[],
        },
    ]);
}

#[test]
fn later_formats_state_each_groups_score() {
    check(&[
        Case {
            problem_yaml: CURRENT,
            files: &[
                "secret/a/test_group.yaml <- max_score: 30",
                "secret/b/test_group.yaml <- max_score: {{most}}\nscore_aggregation: min",
            ],
            groups: "a=30 b=70",
            points: 100,
            warnings: &[],
        },
        Case {
            problem_yaml: DRAFT,
            files: &[
                "secret/testdata.yaml <- scoring: {score: 50}",
                "secret/a/testdata.yaml <- scoring: {score: 20}",
            ],
            groups: "a=20 b=30",
            points: 50,
            warnings: &["b: states no score"],
        },
        Case {
            problem_yaml: CURRENT,
            files: &["secret/test_group.yaml <- max_score: 60"],
            groups: "a b",
            points: 60,
            warnings: &[],
        },
        Case {
            problem_yaml: CURRENT,
            files: &[
                "secret/a/test_group.yaml <- max_score: 10\nscore_aggregation: sum",
                "secret/b/test_group.yaml <- max_score: 90\nrequire_pass: secret/a",
            ],
            groups: "a=10 b=90",
            points: 100,
            warnings: &[],
        },
    ]);
}

#[test]
fn scoring_that_cannot_be_honoured_is_refused_by_its_cause() {
    let jury = Jury::new();
    let unbounded = "secret/test_group.yaml <- max_score: unbounded";
    create(&jury, "min", LEGACY, &["secret/testdata.yaml <- grader_flags: min"])
        .fails(2, "does not add its groups'");
    create(&jury, "reject", LEGACY, &["secret/testdata.yaml <- reject_score: 1"]).fails(2, "`reject_score`");
    create(&jury, "open", DRAFT, &[unbounded]).fails(2, "its score is unbounded");
    let huge = [
        unbounded,
        "secret/a/test_group.yaml <- max_score: 600000",
        "secret/b/test_group.yaml <- max_score: 600000",
    ];
    create(&jury, "huge", DRAFT, &huge).fails(2, "past the limit of 1000000");
}

#[test]
fn a_legacy_group_requires_those_before_it_until_new_tests_go_on_after_a_failure() {
    let jury = Jury::new();
    create(
        &jury,
        "p",
        LEGACY,
        &[
            "testdata.yaml <- grader_flags: min ignore_sample",
            "secret/testdata.yaml <- grader_flags: sum",
            "secret/b/testdata.yaml <- grader_flags: min",
        ],
    )
    .ok();
    assert_eq!(jury.problem("c p")["groups"][1]["requires"], serde_json::json!(["a"]));

    jury.desk.write("p/data/secret/testdata.yaml", "grader_flags: sum\non_reject: continue");
    jury.desk.run("problem replace-tests c p p").ok();
    let groups = &jury.problem("c p")["groups"];
    assert_eq!(groups[0]["points_per_test"], true);
    assert_eq!(groups[1]["requires"], serde_json::json!([]));
}
