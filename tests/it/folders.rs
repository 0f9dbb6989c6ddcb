//! Contest folders and rosters.

mod answers;
mod packages;
mod replacing;
mod scores;
mod warnings;
mod zips;

use serde_json::Value;

use crate::support::{
    binary::{Desk, Ran, Served},
    *,
};

/// A desk whose server has the contest `c`, with no problems.
struct Jury {
    desk: Desk,
    _server: Served,
}

impl Jury {
    fn new() -> Self {
        let mut desk = Desk::new();
        let server = desk.serve();
        desk.run("contest create c --end +1h --scoring ioi").ok();
        Self { desk, _server: server }
    }

    /// Writes `folder/contest.toml`, for a contest of that id with the problem `p` and these keys for it.
    fn write_manifest(&self, folder: &str, problem_keys: &str) {
        let contest = format!("id = '{folder}'\nstart = 'now'\nend = '+1h'\nscoring = 'ioi'\n");
        self.desk.write(
            &format!("{folder}/contest.toml"),
            format!("{contest}[[problem]]\nid = 'p'\n{problem_keys}"),
        );
    }

    /// `which` is the contest's id and the problem's.
    fn problem(&self, which: &str) -> Value {
        self.desk.run(&format!("problem show {which} --json")).json()["problem"].clone()
    }

    /// The text of `field` in each of a problem's tests.
    fn of_each_test(&self, which: &str, field: &str) -> Vec<String> {
        let reply = self.desk.run(&format!("problem tests {which} --json")).json();
        reply["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test[field].as_str().unwrap().trim_end().to_owned())
            .collect()
    }

    /// Such as `a=30 b=70`. A group with no points has only its name.
    fn groups(&self, which: &str) -> String {
        let mut groups = Vec::new();
        for group in self.problem(which)["groups"].as_array().unwrap() {
            let name = group["name"].as_str().unwrap();
            groups
                .push(group["points"].as_u64().map_or(name.to_owned(), |points| format!("{name}={points}")));
        }
        groups.sort();
        groups.join(" ")
    }
}

/// Asserts that the command succeeded with one warning for each of `expected`, in that order.
#[track_caller]
fn assert_warns(ran: &Ran, expected: &[&str]) {
    let errors = ran.errors.replace('\\', "/");
    let warnings: Vec<&str> = errors.lines().filter(|line| line.starts_with("warning: ")).collect();
    let all_match = warnings.iter().zip(expected).all(|(warning, part)| warning.contains(part));
    assert!(
        ran.status == Some(0) && warnings.len() == expected.len() && all_match,
        "status {:?}, and not {expected:#?} in\n{errors}",
        ran.status
    );
}

#[test]
fn an_import_reports_every_fault_at_once_and_creates_nothing() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.copy_example("c");
    let manifest = desk
        .read("c/contest.toml")
        .replace("start = \"now\"", "start = 2027-03-06T10:00:00")
        .replace("penalty_minutes", "penalty");
    desk.write(
        "c/contest.toml",
        manifest.replace("# groups", "groups") + "[[problem]]\nid = 'extra'\nkind = 'solve'\npoints = -1\n",
    );
    desk.write("c/solve/data/secret/01.in", LATIN);
    desk.write("c/solve/data/secret/02.in", &EASY[1..]);
    desk.write("c/euler/data/secret/01.ans", "1");
    desk.write("c/valid/data/secret/lost.ans", "true");
    let errors = desk.run("contest import c").fails(2, "faults in c").errors;
    for fault in [
        "contest.toml, line 8: start: `2027-03-06T10:00:00` has no zone or offset",
        "`penalty` is none of",
        "points: a whole number",
        "solve/data/secret/01.in: the puzzle has no solution",
        "02.in: line 1, column 1: 80 cells",
        "euler/data/secret/01.ans: the answer disagrees",
        "lost.ans: has no .in file",
        "`groups` names `small`",
        "extra: no such file or folder",
    ] {
        assert!(errors.contains(fault), "no `{fault}` in\n{errors}");
    }
    assert_eq!(desk.run("contest list --json").json()["contests"], serde_json::json!([]));
}

#[test]
fn a_folder_gives_groups_visibility_order_and_zoned_times() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let manifest = "id = 'c'\r\nstart = '2027-07-06 10:00+02:00'\r\nend = '+11w'\r\nscoring = 'IOI'\r\n\
                    [[problem]]\r\nid = 'p'\r\nkind = 'solved'\r\ntests = 'hidden'\r\ngroups = { a = 30, b = 70 }\r\n";
    desk.write("c/contest.toml", format!("\u{feff}{manifest}"));
    desk.write("c/p/statement.md", "Решите");
    for (name, input) in [
        ("sample/1", EASY),
        ("secret/a/10", FULL),
        ("secret/a/2", LATIN),
        ("secret/b/1", FULL),
        ("secret/b/.junk", ""),
    ] {
        desk.write(&format!("c/p/data/{name}.in"), input);
    }
    let contest = &desk.run("contest import c --json").json()["contest"];
    assert_eq!(
        [&contest["start_time"], &contest["end_time"]],
        ["2027-07-06T08:00:00Z", "2027-09-21T08:00:00Z"]
    );
    let tests = desk.run("problem tests c p --json").json();
    let summary: Vec<_> = tests["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| ["visibility", "group", "answer"].map(|key| test[key].as_str().unwrap()).join(" "))
        .collect();
    assert_eq!(
        summary,
        [
            "TEST_VISIBILITY_SAMPLE  NO",
            "TEST_VISIBILITY_HIDDEN a NO",
            "TEST_VISIBILITY_HIDDEN a YES",
            "TEST_VISIBILITY_HIDDEN b YES"
        ]
    );
    assert!(desk.run("problem show c p").ok().contains("Решите"));
    assert_eq!(desk.run("problem replace-tests c p c/p --json").json()["problem"]["hidden_test_count"], 3);
    desk.run("contest import c").fails(1, "already exists");
}

#[test]
fn a_time_with_a_zone_and_no_quotes_is_told_to_have_them() {
    let desk = Desk::new();
    desk.write("c/contest.toml", "id = \"c\"\nstart = 2027-03-06 10:00:00 Europe/Amsterdam\nend = \"+2h\"\n");
    let refused = desk.run("contest import c").fails(2, "line 2");
    assert!(refused.errors.contains("put the time in quotes"), "{}", refused.errors);
}
