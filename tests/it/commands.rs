//! A contest run from the command line, against the binary's own server.

use crate::support::{
    binary::{BINARY, Desk, Served},
    *,
};

/// The example contest, and the token of its contestant ann.
fn example() -> (Desk, Served, String) {
    let mut desk = Desk::new();
    let server = desk.serve();
    desk.copy_example("c");
    desk.run("contest import c").ok();
    let token = desk.run("participant create classics ann --json").json()["credentials"][0]["token"]
        .as_str()
        .unwrap()
        .to_owned();
    (desk, server, token)
}

#[test]
fn answers_come_from_files_or_from_one_text() {
    let (desk, _server, ann) = example();
    desk.run("problem tests classics solve --out key").ok();
    desk.run("problem tests classics solve --out key").ok();
    desk.run("problem tests classics euler --out key").fails(2, "use an empty folder");
    let submit = |line: &str, input: &str| desk.run_as(&ann, &format!("submit classics {line}"), input);
    let marked = submit("solve key/2.in key/4.ans key/3.ans", "").ok();
    assert!(
        marked.starts_with("submission 1: incomplete\ntest 2: ")
            && marked.contains("test 3: the given at")
            && marked.contains('['),
        "{marked}"
    );
    assert!(
        submit("solve 4=key/4.ans 2=key/2.ans 3=key/3.ans --request-id r", "")
            .ok()
            .starts_with("submission 2: accepted")
    );
    assert!(
        submit("solve 4=key/4.ans 2=key/2.ans 3=key/3.ans --request-id r", "")
            .ok()
            .starts_with("submission 2: accepted")
    );
    assert!(
        submit("solve", &[2, 3, 4].map(|test| desk.read(&format!("key/{test}.ans"))).concat())
            .ok()
            .contains("accepted")
    );
    submit("solved", "YES NO").fails(2, "2 answers, where the");
    submit("solve key/2.ans key/3.ans", "").fails(2, "2 files for 3 graded tests");
    desk.run_as("", "submit classics solve", "").fails(1, "--token");

    assert_eq!(
        desk.run("submissions classics --verdict accepted --since -5m --json").json()["submissions"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert!(desk.run("submissions classics --page-size 1").ok().contains("--page-token"));
    assert!(desk.run("submissions classics 2").ok().contains("answer to test 4 (secret/03.in):\n+-------+"));
    assert!(desk.run_as("", "leaderboard classics", "").ok().contains("2/0*"));
    let overrule = "rejudge classics --submission 1 --verdict accepted --reason appeal";
    assert!(
        desk.run(overrule).ok().contains("preview") && desk.run("leaderboard classics").ok().contains("2/0*")
    );
    assert!(
        desk.run(&format!("{overrule} --apply")).ok().contains("Applied")
            && desk.run("leaderboard classics").ok().contains("1/0*")
    );
    assert!(desk.run("contest audit classics").ok().contains("submission: 1; verdict: accepted (was"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_is_run_under_the_problems_limits() {
    let (desk, _server, ann) = example();
    let verdict = |problem: &str, program: &str| {
        let submission = &desk
            .run_as(&ann, &format!("submit classics {problem} --json --run '{program}'"), "")
            .json()["submission"];
        submission["verdict"].as_str().unwrap().to_owned()
    };
    // A busy machine can keep a debug build waiting for longer than the usual limit of 2 s.
    for problem in ["solved", "valid", "euler", "solve"] {
        desk.run(&format!("problem update classics {problem} --time-limit-ms {}", DEADLINE.as_millis())).ok();
    }
    for (problem, command) in
        [("solved", "check solved"), ("valid", "check valid"), ("euler", "check euler"), ("solve", "solve")]
    {
        assert_eq!(verdict(problem, &format!("\"{BINARY}\" {command}")), "VERDICT_ACCEPTED");
    }
    assert_eq!(verdict("solved", "echo YES"), "VERDICT_WRONG_ANSWER");
    assert_eq!(verdict("solved", "test -n \"$SUDOKU_JUDGE_TOKEN\""), "VERDICT_RUNTIME_ERROR");
    assert_eq!(verdict("euler", "head -c 300000000 /dev/zero | tail"), "VERDICT_MEMORY_LIMIT");
    assert_eq!(verdict("euler", "yes"), "VERDICT_RUNTIME_ERROR");
    desk.run("problem update classics valid --time-limit-ms 50").ok();
    assert_eq!(verdict("valid", "sleep 600 | cat"), "VERDICT_TIME_LIMIT");
    for unusable in ["no-such-program", "c/contest.toml"] {
        desk.run_as(&ann, &format!("submit classics solved --run {unusable}"), "")
            .fails(1, "nothing was submitted");
    }
    // Eight processes that share 20 MB have used 20 MB.
    let forks = "x=$(head -c 20000000 /dev/zero | tr -c x x); for _ in 1 2 3 4 5 6 7 8; do (sleep 0.2; :) & done; wait";
    desk.run("problem update classics euler --memory-limit-mb 120").ok();
    assert_eq!(verdict("euler", forks), "VERDICT_WRONG_ANSWER");
}

#[cfg(unix)]
#[test]
fn a_run_that_is_repeated_under_its_request_id_shows_the_first() {
    let (desk, _server, ann) = example();
    desk.run(&format!("problem update classics solved --time-limit-ms {}", DEADLINE.as_millis())).ok();
    let submit = |line: &str| desk.run_as(&ann, &format!("submit classics {line} --request-id r"), "");
    let first = submit("solved --run 'echo YES'").ok();
    let repeated = submit("solved --run 'echo  yes'");
    assert!(repeated.errors.contains("earlier one stands") && repeated.ok() == first);
    submit("valid --run 'echo YES'").fails(1, "used for submission 1");
}

#[cfg(unix)]
#[test]
fn stopping_a_run_stops_its_program_and_submits_nothing() {
    use std::{io::Read, process::Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let (desk, _server, ann) = example();
    desk.run("problem update classics solved --time-limit-ms 600000").ok();
    for signal in [Signal::TERM, Signal::INT, Signal::QUIT] {
        let mut command = desk.command(&ann, "submit classics solved --run 'printf x >&2; sleep 600'");
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut errors = child.stderr.take().unwrap();
        let mut errors = blocking_in_time("the program to start", move || {
            errors.read_exact(&mut [0]).unwrap();
            errors
        });
        kill_process(Pid::from_child(&child), signal).unwrap();
        let code = exit_in_time(&mut child).code();
        // The pipe ends only when the program has let go of it too.
        assert_eq!(
            (blocking_in_time("the program to end", move || errors.read(&mut [0]).unwrap()), code),
            (0, Some(128 + signal.as_raw()))
        );
    }
    assert_eq!(desk.run("submissions classics --json").json()["submissions"], serde_json::json!([]));
}

/// This script makes the file `started`. If nothing kills it, it says so on standard error and ends by itself.
#[cfg(target_os = "linux")]
const LINGERING_SCRIPT: &str = ": > started; sleep 30; echo survived >&2";

#[cfg(target_os = "linux")]
const WAIT_FOR_START: &str = "until [ -e started ]; do sleep 0.01; done";

/// Ways to start that script out of the reach of the run's process group.
#[cfg(target_os = "linux")]
const ESCAPES: [&str; 4] = [
    "timeout 60 sh linger &",
    "setsid sh linger &",
    "(setsid sh linger &);",
    "setsid timeout 60 setsid --wait timeout 60 sh linger &",
];

/// The example contest, where a run on `euler` has all the time that a busy machine needs.
#[cfg(target_os = "linux")]
fn example_with_lingering_script() -> (Desk, Served, String) {
    let (desk, server, ann) = example();
    desk.run(&format!("problem update classics euler --time-limit-ms {}", DEADLINE.as_millis())).ok();
    desk.write("linger", LINGERING_SCRIPT);
    (desk, server, ann)
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_its_run() {
    let (desk, _server, ann) = example_with_lingering_script();
    desk.run("problem update classics valid --time-limit-ms 300").ok();
    for escape in ESCAPES {
        for (problem, ending, verdict) in [
            ("euler", "echo 1", "wrong answer"),
            ("euler", "kill -KILL $$", "runtime error"),
            ("euler", "head -c 5000000 /dev/zero; sleep 30", "runtime error"),
            ("valid", "sleep 30", "time limit"),
        ] {
            let program = format!("rm -f started; {escape} {WAIT_FOR_START}; {ending}");
            let ran = desk.run_as(&ann, &format!("submit classics {problem} --run '{program}'"), "");
            assert!(ran.output.contains(verdict), "{program}: {ran:?}");
            assert!(!ran.errors.contains("survived") && !ran.errors.contains("killed"), "{program}: {ran:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn no_process_outlives_a_signal_to_submit() {
    use std::{io::Read, os::unix::process::CommandExt, process::Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};
    use tokio::signal::unix::{SignalKind, signal};

    // Under `nohup`, a child would inherit that hangups are ignored. A handler is not inherited.
    let _hangups = signal(SignalKind::hangup()).unwrap();
    let (desk, _server, ann) = example_with_lingering_script();
    for escape in ESCAPES {
        for signal in [Signal::INT, Signal::HUP, Signal::KILL] {
            let program = format!("rm -f started; {escape} {WAIT_FOR_START}; printf x >&2; sleep 30");
            let mut command = desk.command(&ann, &format!("submit classics euler --run '{program}'"));
            let mut child = command.process_group(0).stderr(Stdio::piped()).spawn().unwrap();
            let mut pipe = child.stderr.take().unwrap();
            let group = Pid::from_child(&child);
            let errors = blocking_in_time("the run to start and end", move || {
                pipe.read_exact(&mut [0]).unwrap();
                kill_process_group(group, signal).unwrap();
                std::io::read_to_string(pipe).unwrap()
            });
            exit_in_time(&mut child);
            assert_eq!(errors, "", "{escape} {signal:?}");
        }
    }
    assert_eq!(desk.run("submissions classics --json").json()["submissions"], serde_json::json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn orphans_count_towards_a_runs_memory() {
    let (desk, _server, ann) = example_with_lingering_script();
    // `tail` keeps an unfinished line, so each of these holds 30 MB, which alone is within the limit.
    desk.write("hold", "(head -c 30000000 /dev/zero; sleep 30) | tail > /dev/null");
    let program = "for _ in 1 2 3; do (setsid sh hold &); done; sleep 30";
    let output = desk.run_as(&ann, &format!("submit classics euler --run '{program}'"), "").ok();
    assert!(output.contains("memory limit"), "{output}");
}

#[cfg(target_os = "linux")]
#[test]
fn processes_that_submit_inherits_are_no_part_of_a_run() {
    use crate::support::binary::Ran;

    let (desk, _server, ann) = example_with_lingering_script();
    // `exec` leaves `submit` a child. During the run that child makes an orphan, and both outlast `submit`.
    desk.write("outlast", "timeout 60 tail --pid $1 -s 0.05 -f /dev/null; echo spared");
    desk.write("bystander", format!("{WAIT_FOR_START}; (sh outlast $1 &); : > orphaned; sh outlast $1"));
    let program = ": > started; until [ -e orphaned ]; do sleep 0.01; done; echo 1";
    let script = format!("timeout 60 sh bystander $$ & exec \"$0\" submit classics euler --run '{program}'");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, BINARY]).current_dir(desk.path(""));
    shell.env("SUDOKU_JUDGE_SERVER", &desk.url).env("SUDOKU_JUDGE_TOKEN", ann);
    let output = Ran::of(&mut shell, "").ok();
    assert!(output.contains("wrong answer") && output.ends_with("spared\nspared\n"), "{output}");
}

#[cfg(unix)]
#[test]
fn a_run_that_stops_its_supervisor_submits_nothing() {
    let (desk, _server, ann) = example();
    desk.run(&format!("problem update classics euler --time-limit-ms {}", DEADLINE.as_millis())).ok();
    let line = "submit classics euler --run 'kill $PPID; sleep 30; echo survived >&2'";
    let ran = desk.run_as(&ann, line, "").fails(1, "told to stop");
    assert!(!ran.errors.contains("survived"), "{ran:?}");
    assert_eq!(desk.run("submissions classics --json").json()["submissions"], serde_json::json!([]));
}

#[test]
fn json_is_refused_beside_a_flag_for_another_format() {
    let (desk, _server, _) = example();
    for line in ["convert --to line", "generate --to grid", "export classics --format csv"] {
        desk.run(&format!("{line} --json")).fails(2, "--json");
    }
}

#[test]
fn names_stay_text_in_exports_and_on_a_terminal() {
    let (desk, _server, _) = example();
    let names = ["Lee, \"Jo\"", "two\nlines", "Мария", "=1+1", "\u{1b}[2J"];
    for (nth, name) in names.iter().enumerate() {
        desk.run(&format!("participant create classics p{nth} --name '{name}'")).ok();
    }
    let exported = desk.run("export classics --format csv").ok();
    let read: Vec<_> = csv::Reader::from_reader(exported.as_bytes())
        .into_records()
        .skip(1)
        .map(|record| record.unwrap()[2].to_owned())
        .collect();
    assert_eq!(read, names.map(|name| name.replace('=', "'=")));
    let json = desk.run("export classics --format json").json();
    assert!(
        json["rows"]
            .as_array()
            .unwrap()
            .iter()
            .skip(1)
            .map(|row| row["display_name"].as_str().unwrap())
            .eq(names)
    );
    assert!(!desk.run("leaderboard classics").ok().contains('\u{1b}'));
}

#[test]
fn names_stay_text_whatever_separator_a_spreadsheet_splits_at() {
    let (desk, _server, _) = example();
    let cases = [
        ("y;=1+1;", "y;'=1+1;"),
        ("y\t+1+1\t", "y\t'+1+1\t"),
        ("y; @A1;-1", "y; '@A1;'-1"),
        ("y,;\"=1+1\";", "y,;\"'=1+1\";"),
        ("y\n=1+1;", "y\n'=1+1;"),
        ("y\r=1+1;", "y\r'=1+1;"),
        ("\t=1+1\t", "'\t'=1+1\t"),
        ("Lee; Jo-Ann + a=b@c", "Lee; Jo-Ann + a=b@c"),
        ("y,=1+1", "y,=1+1"),
    ];
    let column = |csv: String, column: usize| -> Vec<String> {
        let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
        records.map(|record| record.unwrap()[column].to_owned()).collect()
    };
    for (nth, (name, written)) in cases.into_iter().enumerate() {
        let credentials = desk.run(&format!("participant create classics p{nth} --name '{name}'")).ok();
        assert_eq!(column(credentials, 1), [written]);
    }
    let exported = desk.run("export classics --format csv").ok();
    assert_eq!(column(exported, 2)[1..], cases.map(|(_, written)| written));

    // LibreOffice drops a NUL, which only a roster can carry.
    desk.write("roster.csv", "id,name\nnul,\0=1+1;\0=1+1\n");
    assert_eq!(column(desk.run("participant import classics roster.csv").ok(), 1), ["'\0=1+1;\0'=1+1"]);
}

#[test]
fn a_zone_or_offset_may_follow_a_time_as_people_write_it() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let cases = [
        ("2027-03-06 10:00:00 Europe/Amsterdam", "2027-03-06T09:00:00Z"),
        ("2027-07-06T10:00 europe/amsterdam", "2027-07-06T08:00:00Z"),
        ("2027-07-06  10:00 [Europe/Amsterdam]", "2027-07-06T08:00:00Z"),
        ("2027-07-06 10:00 (America/Port-au-Prince)", "2027-07-06T14:00:00Z"),
        ("2027-07-06 10:00 Japan", "2027-07-06T01:00:00Z"),
        ("2027-07-06 10:00[CET]", "2027-07-06T08:00:00Z"),
        ("2027-10-31 02:30 +01:00 Europe/Amsterdam", "2027-10-31T01:30:00Z"),
        ("2027-03-06 10:00:00 +01:00", "2027-03-06T09:00:00Z"),
        ("2027-03-06 10:00:00.5 -0330", "2027-03-06T13:30:00.500Z"),
        ("2027-03-06 10:00 \u{2212}05", "2027-03-06T15:00:00Z"),
        ("2027-03-06 10:00:00 +0100 CET", "2027-03-06T09:00:00Z"),
        ("2027-03-06 10:00 UTC", "2027-03-06T10:00:00Z"),
        ("2027-03-06 10:00utc", "2027-03-06T10:00:00Z"),
        ("2027-03-06 10:00 Z", "2027-03-06T10:00:00Z"),
        ("2027-03-06 10:00 UTC+1", "2027-03-06T09:00:00Z"),
        ("2027-03-06 10:00 GMT +5:30", "2027-03-06T04:30:00Z"),
    ];
    desk.write("f/p/1.in", EASY);
    for (nth, (time, instant)) in cases.into_iter().enumerate() {
        let manifest = format!("id='f{nth}'\nstart='{time}'\nend='+1h'\n[[problem]]\nid='p'\nkind='solve'");
        desk.write("f/contest.toml", manifest);
        for line in
            [format!("contest create c{nth} --start '{time}' --end +1h"), "contest import f".to_owned()]
        {
            assert_eq!(
                desk.run(&format!("{line} --json")).json()["contest"]["start_time"],
                instant,
                "{time}"
            );
        }
    }
}

#[test]
fn a_time_that_is_not_one_instant_is_refused_with_the_cause() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    for (time, cause) in [
        ("2027-10-31 02:30 Europe/Amsterdam", "clocks go back; write the offset +02:00 or +01:00"),
        ("2027-10-31 02:30[Europe/Amsterdam]", "is ambiguous"),
        ("2027-03-28 02:30 Europe/Amsterdam", "skipped when the clocks go forward"),
        ("2027-07-06 10:00 +01:00 Europe/Amsterdam", "has offset `+02`"),
        ("2027-07-06 10:00 IST", "the abbreviation IST"),
        ("2027-07-06 10:00 EST", "the abbreviation EST"),
        ("2027-07-06 10:00 cest", "the abbreviation cest"),
        ("2027-07-06 10:00 Paris", "time zone `Paris`"),
        ("2027-07-06 10:00 PM UTC", "24-hour clock"),
        ("2027-07-06 10:00 +01:00 pm", "24-hour clock"),
        ("2027-07-06 10:00 UTC CET", "one offset or zone"),
        ("2027-07-06 10:00 +é", "one offset or zone"),
        ("2027-07-06 10:00 +99:00", "is no time"),
        ("2027-07-06 10:00", "has no zone or offset"),
        ("2027-07-06 +01:00", "is no time"),
    ] {
        desk.run(&format!("contest create c --start '{time}' --end +1h")).fails(2, cause);
    }
}

#[test]
fn a_restart_in_another_time_zone_moves_nothing() {
    let mut desk = Desk::new();
    let server = desk.serve_by(desk.serve_command().env("TZ", "XXX-14"));
    desk.write("easy.txt", EASY);
    desk.run("contest create c --start 2024-03-31T00:30+01:00 --end +5h --freeze +4h").ok();
    desk.run("problem create c A --kind solve easy.txt").ok();
    desk.run("participant create c ann").ok();
    desk.run_as(ADMIN_TOKEN, "submit c A --as ann --at 2024-03-31T03:30+02:00", FULL).ok();
    assert_eq!(
        desk.run("contest update c --end +15m --json").json()["contest"]["end_time"],
        "2024-03-31T04:45:00Z"
    );
    let everything = |desk: &Desk| {
        ["contest list", "leaderboard c", "submissions c 1", "contest audit"]
            .map(|line| desk.run(&format!("{line} --json")).json())
    };
    let before = everything(&desk);
    assert_eq!(before[1]["rows"][0]["penalty_minutes"], 120);
    drop(server);
    let _server = desk.serve_by(desk.serve_command().env("TZ", "YYY+11"));
    assert_eq!(everything(&desk), before);
}

#[test]
fn the_first_start_writes_a_private_admin_token_and_never_prints_it() {
    let mut desk = Desk::new();
    let mut server = desk.serve_by(desk.serve_command().env_remove("SUDOKU_JUDGE_ADMIN_TOKEN"));
    assert!(server.wait_for("grpcurl").contains("$(cat judge.db.admin-token)"));
    let token = desk.read("judge.db.admin-token");
    assert!(!server.log.contains(token.trim()));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&desk.path("judge.db.admin-token").metadata().unwrap()) & 0o777,
        0o600
    );
    drop(server);
    let _server = desk.serve_by(desk.serve_command().env_remove("SUDOKU_JUDGE_ADMIN_TOKEN"));
    assert_eq!(desk.run_as(&token, "participant whoami", "").ok(), "admin\n");
}

#[test]
fn announcements_reach_contestants() {
    let (desk, _server, ann) = example();
    desk.run("contest announce classics 'Ten minutes more'").ok();
    assert!(desk.run_as(&ann, "contest announcements classics", "").ok().ends_with("Ten minutes more\n"));
}
