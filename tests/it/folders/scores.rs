//! The scores of a Kattis package's groups.

use super::{Jury, assert_warns};
use crate::support::*;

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

fn check(cases: &[Case]) {
    let jury = Jury::new();
    for (number, case) in cases.iter().enumerate() {
        let id = format!("p{number}");
        jury.desk.write(&format!("{id}/problem.yaml"), case.problem_yaml);
        for test in ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/deep/1"] {
            jury.desk.write(&format!("{id}/data/{test}.in"), EASY);
        }
        for file in case.files {
            let (path, text) = file.split_once(" <- ").unwrap();
            jury.desk.write(&format!("{id}/data/{path}"), text);
        }
        let created = jury.desk.run(&format!("problem create c {id} {id} --kind solve --time-limit-ms 1000"));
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
            groups: "a=10 b=7",
            points: 17,
            warnings: &[
                "points for its samples",
                "a: the package scores its tests one by one",
                "b: the",
                "7.25 is rounded to 7",
            ],
        },
        Case {
            problem_yaml: LEGACY,
            files: &[
                "secret/testdata.yaml <- grader_flags: min\nreject_score: 1",
                "sample/testdata.yaml <- accept_score: 0",
            ],
            groups: "a=1 b=1",
            points: 2,
            warnings: &["does not add its groups' scores up", "does not use `reject_score`"],
        },
        Case {
            problem_yaml: "type: scoring\nvalidation: custom score",
            files: &[
                "secret/a/testdata.yaml <- range: 0 40\ngrader_flags: min",
                "secret/b/testdata.yaml <- range: 0 45\ngrader_flags: min",
            ],
            groups: "a=40 b=45",
            points: 85,
            warnings: &["does not use `validation`"],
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
            warnings: &["a: the package scores its tests one by one", "b: the package scores"],
        },
        Case {
            problem_yaml: CURRENT,
            files: &[
                "secret/a/test_group.yaml <- max_score: 10\nscore_aggregation: sum",
                "secret/b/test_group.yaml <- max_score: 90\nrequire_pass: secret/a",
            ],
            groups: "a=10 b=90",
            points: 100,
            warnings: &["a: the package scores its tests one by one", "does not use `require_pass`"],
        },
        Case {
            problem_yaml: DRAFT,
            files: &["secret/test_group.yaml <- max_score: unbounded"],
            groups: "a b",
            points: 100,
            warnings: &["its score is unbounded"],
        },
        Case {
            problem_yaml: DRAFT,
            files: &[
                "secret/test_group.yaml <- max_score: unbounded",
                "secret/a/test_group.yaml <- max_score: 600000",
                "secret/b/test_group.yaml <- max_score: 600000",
            ],
            groups: "a b",
            points: 100,
            warnings: &["past the limit of 1000000"],
        },
    ]);
}
