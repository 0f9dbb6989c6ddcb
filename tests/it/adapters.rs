//! As another judge's checker, and as a source of CLICS data.

use serde_json::Value;

use crate::support::{binary::Desk, *};

fn files() -> Desk {
    let desk = Desk::new();
    for (name, text) in [("in", EASY), ("right", FULL), ("wrong", &wrong()), ("junk", "<&>"), ("empty", "")] {
        desk.write(name, text);
    }
    desk
}

#[test]
fn testlib_exits_by_flavor_and_never_blames_the_contestant_for_the_jury() {
    let desk = files();
    for (flavor, statuses) in
        [("testlib", [0, 1, 2, 3]), ("ejudge", [0, 5, 4, 6]), ("contester", [0xAC, 0xAB, 0xAA, 0xA3])]
    {
        let cases = [
            ("in right empty", 0),
            ("--testset tests in wrong right --group 1", 1),
            ("in in right", 1),
            ("in junk right", 2),
            ("in absent right", 2),
        ];
        let jury = [
            "junk right right",
            "in right wrong",
            "in right absent",
            "in",
            "--size 7 in right right",
            "in right right no/such",
        ];
        for (arguments, outcome) in cases.into_iter().chain(jury.map(|arguments| (arguments, 3))) {
            let ran = desk.run(&format!("adapter testlib --kind solve --flavor {flavor} {arguments}"));
            assert!(
                ran.status == Some(statuses[outcome]) && !ran.errors.is_empty(),
                "{flavor} {arguments}: {ran:?}"
            );
        }
    }
    desk.run("adapter testlib --kind solved right junk empty report -appes").fails(2, "");
    assert!(
        desk.read("report").contains(
            "<result outcome=\"presentation-error\">`&lt;&amp;&gt;` is neither YES nor NO</result>"
        )
    );
}

#[test]
fn kattis_gets_42_or_43_and_a_team_message_that_tells_nothing() {
    let desk = files();
    let run = |files: &str, output: &str| {
        desk.run_as("", &format!("adapter kattis --kind solve {files} . case_sensitive"), output).status
    };
    assert_eq!(
        [run("in right", FULL), run("junk right", FULL), run("in right", "?"), run("in right", &wrong())],
        [42, 1, 43, 43].map(Some)
    );
    assert_eq!(
        [desk.read("judgemessage.txt"), desk.read("teammessage.txt")],
        ["row 1 repeats 2 at r1c1 r1c2\n", "The output is wrong.\n"]
    );
}

#[test]
fn ejudge_may_pass_any_of_its_optional_arguments_and_none_is_written_to() {
    let desk = files();
    desk.write("001.inf", "params = 1");
    desk.write("info", "params = 1");
    desk.write("work/output", FULL);
    let run = |files: &str| desk.run(&format!("adapter testlib --kind solve --flavor ejudge in {files}"));
    for folders in ["", "001.dir work"] {
        for optional_files in ["", "right", "001.inf", "right 001.inf", "right info"] {
            run(&format!("right {optional_files} {folders}")).fails(0, "ok the answer is right");
            run(&format!("wrong {optional_files} {folders}")).fails(5, "wrong answer row 1");
        }
        run(&format!("right wrong 001.inf {folders}")).fails(6, "FAIL answer");
    }
    run("right right info info").fails(6, "[INFO]");
    assert_eq!([desk.read("001.inf"), desk.read("info")], ["params = 1"; 2]);

    run("right right report").ok();
    assert_eq!(desk.read("report"), "the answer is right\n");
    run("right right report -appes").ok();
    assert!(desk.read("report").contains("outcome=\"accepted\""));
    desk.run("adapter testlib --kind solve in right").fails(3, "INPUT OUTPUT ANSWER");
}

#[test]
fn no_validator_argument_keeps_kattis_from_its_verdict() {
    let desk = files();
    for arguments in
        ["-h", "--help", "-hx", "-V", "--kind valid", "--size", "--size 7", "--json -h", "x -h", "-- -h"]
    {
        for call in ["--kind solve in right .", "in right . --kind solve"] {
            let line = format!("adapter kattis {call} {arguments}");
            assert_eq!(desk.run_as("", &line, FULL).status, Some(42), "{line}");
            assert_eq!(desk.run_as("", &line, &wrong()).status, Some(43), "{line}");
        }
    }
    desk.run_as("", "adapter kattis --kind solve in right . --size 4 -h", FULL).fails(1, "input");
    desk.run_as("", "adapter kattis --kind solve --size 7 in right . -h", FULL).fails(2, "side of 7");
    assert!(desk.run("adapter kattis --kind solve -h").ok().contains("Usage"));
}

#[cfg(unix)]
#[test]
fn the_documented_wrapper_scripts_work_as_each_judge_calls_them() {
    use crate::support::binary::{BINARY, Ran};

    let desk = files();
    let page = include_str!("../../docs/other-judges.md");
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let scripts: Vec<&str> = blocks.filter(|block| block.starts_with("#!/bin/sh")).collect();
    assert_eq!(scripts.len(), 3);
    for (name, script) in ["testlib", "ejudge", "validator/run"].into_iter().zip(scripts) {
        desk.write(name, script.replace("/usr/bin/sudoku-judge", &format!("'{BINARY}'")));
    }
    std::os::unix::fs::symlink(BINARY, desk.path("validator/sudoku-judge")).unwrap();
    desk.write("the input", EASY);
    desk.write("001.inf", "params = 1");
    desk.write("feedback/judgemessage.txt", "");
    for (call, status) in [
        ("testlib 'the input' right right", 0),
        ("testlib --testset tests 'the input' wrong right report -appes", 1),
        ("ejudge 'the input' right", 0),
        ("ejudge 'the input' junk right 001.inf 001.dir .", 4),
        ("validator/run 'the input' right feedback/ --size 4 -h < right", 42),
        ("validator/run 'the input' right feedback/ < wrong", 43),
    ] {
        let mut shell = std::process::Command::new("sh");
        let ran = Ran::of(shell.args(["-c", &format!("sh {call}")]).current_dir(desk.path("")), "");
        assert_eq!(ran.status, Some(status), "{call}: {ran:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn clics_2023_06_counts_in_minutes_and_2026_01_is_the_default() {
    let judge = Judge::playing(contest()).await;
    judge.play(62, "ann", "A", &[EASY]).await;
    judge.play(130, "ann", "A", &[FULL]).await;
    let mut desk = Desk::new();
    desk.url.clone_from(&judge.url);

    let scoreboard = desk.run("export c --format clics-scoreboard --clics-version 2023-06").json();
    let rows = &scoreboard["rows"];
    assert_eq!(rows[0]["score"], serde_json::json!({"num_solved": 1, "total_time": 22, "time": 2}));
    assert_eq!(rows[0]["problems"][0]["time"], 2);
    assert_eq!(rows[1]["score"], serde_json::json!({"num_solved": 0, "total_time": 0}));

    let first_event = |version: &str, kind: &str| {
        let feed = desk.run(&format!("export c --format clics-feed --clics-version {version}")).ok();
        let mut events = feed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.find(|event| event["type"] == kind).unwrap()["data"].take()
    };
    assert_eq!(first_event("2023-06", "contest")["penalty_time"], 20);
    assert_eq!(first_event("2026-01", "contest")["penalty_time"], "0:20:00.000");
    assert_eq!(first_event("2023-06", "problems").get("memory_limit"), None);
    assert_eq!(first_event("2026-01", "problems")["memory_limit"], 64);
    assert_eq!(first_event("2023-06", "submissions")["files"][0]["href"], "contests/c/submissions/1/files");
    assert_eq!(first_event("2026-01", "submissions")["files"][0].get("href"), None);

    for format in ["clics-scoreboard", "clics-feed"] {
        let line = format!("export c --format {format}");
        assert_eq!(desk.run(&line).ok(), desk.run(&format!("{line} --clics-version 2026-01")).ok());
    }
    desk.run("export c --clics-version 2023-06").fails(2, "goes with --format clics-scoreboard");
}

fn millis(clock: &Value) -> i64 {
    let seconds = clock
        .as_str()
        .unwrap()
        .split(':')
        .fold(0.0, |total, part| total * 60.0 + part.parse::<f64>().unwrap());
    (seconds * 1e3).round() as i64
}

#[tokio::test(flavor = "multi_thread")]
async fn a_clics_freeze_lies_strictly_between_the_start_and_the_end() {
    for (freeze, frozen) in [(0, Value::from("2023-11-14T22:13:20.001Z")), (3600, Value::Null)] {
        let (judge, mut desk) =
            (Judge::playing(v1::Contest { freeze_time: at(freeze), ..contest() }).await, Desk::new());
        judge.set_time(4000);
        desk.url.clone_from(&judge.url);
        assert_eq!(desk.run("export c --format clics-scoreboard").json()["state"]["frozen"], frozen);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn clics_times_agree_and_frozen_verdicts_need_the_admin() {
    let start = at(0).map(|time| prost_types::Timestamp { nanos: 999_900_000, ..time });
    let (judge, mut desk) = (
        Judge::playing(v1::Contest { start_time: start, freeze_time: at(1800), ..contest() }).await,
        Desk::new(),
    );
    judge.admin.enrol(&["dee@example.org", "Zed"], v1::Role::Contestant).await.unwrap();
    for (second, who, answer) in
        [(61, "ann", "?"), (62, "ann", EASY), (130, "ann", FULL), (2000, "bob", FULL), (3700, "cy", FULL)]
    {
        judge.play(second, who, "A", &[answer]).await;
    }
    desk.url.clone_from(&judge.url);
    let rows = &desk.run_as("", "export c --format clics-scoreboard", "").json()["rows"];
    assert_eq!(
        rows[0]["score"],
        serde_json::json!({"num_solved": 1, "total_time": "0:22:00.000", "time": "0:02:00.000"})
    );
    assert_eq!(
        (rows[1]["score"].get("time"), &rows[1]["problems"][0]["num_pending"]),
        (Some(&Value::Null), &1.into())
    );
    assert!(rows[3]["team_id"].as_str().unwrap().starts_with("_dee_example.org-"));
    assert_eq!(rows[4]["team_id"], "Zed");
    desk.run_as(&judge.tokens["ann"], "export c --format clics-feed", "").fails(1, "only an admin");

    let events: Vec<Value> = desk
        .run("export c --format clics-feed")
        .ok()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let of = |kind: &'static str| {
        events.iter().filter(move |event| event["type"] == kind).map(|event| &event["data"])
    };
    let absolute = |time: &Value| time.as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond();
    let start = absolute(&events[0]["data"]["start_time"]);
    assert_eq!(of("submissions").count(), 4);
    assert!(of("submissions").all(|run| absolute(&run["time"]) - start == millis(&run["contest_time"])));
    assert!(
        of("judgements").all(|one| absolute(&one["end_time"]) - start == millis(&one["end_contest_time"]))
    );
    assert!(
        of("judgements").map(|one| one["judgement_type_id"].as_str().unwrap()).eq(["PE", "IO", "AC", "AC"])
    );
    let state = of("state").next_back().unwrap();
    assert!(state["finalized"].is_string() && state["thawed"].is_null(), "{state}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_contest_is_not_finalized_while_a_program_has_no_verdict() {
    let judge = Judge::taking_programs().await;
    judge.hand_in("ann", "right").await;
    judge.set_time(4000);
    let is_finalized = || {
        let feed = judge.desk().run("export c --format clics-feed");
        let state: Value = serde_json::from_str(feed.output.lines().last().unwrap()).unwrap();
        let is_finalized = state["data"]["finalized"].is_string();
        assert_eq!(state["data"]["end_of_updates"].is_string(), is_finalized);
        assert_eq!(feed.errors.contains("no verdict yet: 1"), !is_finalized, "{feed:?}");
        is_finalized
    };
    assert!(!is_finalized());
    assert!(judge.desk().run("export c").errors.contains("no verdict yet: 1"));

    let runner = judge.admin.as_runner("broken");
    for _ in 0..3 {
        let fault = v1::report_job_request::Report::Fault("no space".into());
        runner.report(&runner.claim().await, fault).await.unwrap();
    }
    assert!(!is_finalized());
    judge.admin.overrule(1, v1::Verdict::Accepted).await;
    assert!(is_finalized());
}
