//! The commands that run programs.

use rustix::process::{Pid, Signal, kill_process};

use super::{User, until, users};
use crate::support::{
    binary::{Desk, Ran, Served, run},
    *,
};

const RIGHT: &str = "example/solved-program/submissions/accepted/masks.c";

fn children_of(server: &Served) -> Vec<i32> {
    let all = procfs::process::all_processes().unwrap().flatten().filter_map(|process| process.stat().ok());
    all.filter(|stat| stat.ppid == server.child.id().cast_signed()).map(|stat| stat.pid).collect()
}

fn is_alive(id: i32) -> bool {
    procfs::process::Process::new(id).and_then(|process| process.stat()).is_ok_and(|stat| stat.state != 'Z')
}

/// Gives Ann's token.
fn import_example(desk: &Desk, flags: &str) -> String {
    desk.copy_example("example");
    desk.run(&format!("contest import example {flags}")).ok();
    let created = desk.run(&format!("--json participant create classics ann {flags}")).json();
    created["credentials"][0]["token"].as_str().unwrap().to_owned()
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn one_command_is_a_whole_judge_whose_runner_comes_back_and_ends_with_it() {
    for user in users() {
        let mut desk = Desk::new();
        let mut command = user.command(&desk, "serve --listen 127.0.0.1:0 --with-runner --only c");
        let mut server = desk.serve_by(command.env("SUDOKU_JUDGE_ADMIN_TOKEN", ADMIN_TOKEN));
        server.wait_for("taking jobs");
        let token = import_example(&desk, "");
        let submit = |flags: &str| {
            desk.run_as(&token, &format!("submit classics solved-program --program {RIGHT} {flags}"), "").ok()
        };
        let trial = submit("--samples");
        assert!(
            trial.starts_with("on the samples: accepted\ntest 1: accepted (")
                && trial.ends_with("output:\n    YES\n"),
            "{trial}"
        );
        assert!(submit("").starts_with("submission 1: accepted ("));

        let [first] = children_of(&server)[..] else { panic!("the server has not one child") };
        kill_process(Pid::from_raw(first).unwrap(), Signal::KILL).unwrap();
        server.wait_for("taking jobs");
        assert!(submit("").starts_with("submission 2: accepted ("));
        desk.run("problem replace-tests classics solved-program example/solved").ok();
        assert!(
            desk.run("rejudge classics solved-program --apply")
                .ok()
                .contains("Graded again: 2. Verdict changes: 0.")
        );

        let second = children_of(&server)[0];
        drop(server);
        until("the runner to end", || !is_alive(second)).await;
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn runners_join_over_tls_and_the_servers_own_needs_no_certificate_for_loopback() {
    for (host, flags) in [("judge.example", "--with-runner --only c"), ("127.0.0.1", "")] {
        let mut desk = Desk::new();
        let certified = rcgen::generate_simple_self_signed([host.to_owned()]).unwrap();
        desk.write("cert.pem", certified.cert.pem());
        desk.write("key.pem", certified.signing_key.serialize_pem());
        let mut command = desk.serve_command();
        let mut server = desk.serve_by(
            command.args(["--tls-cert", "cert.pem", "--tls-key", "key.pem"]).args(flags.split_whitespace()),
        );
        if !flags.is_empty() {
            server.wait_for("taking jobs");
            continue;
        }
        let ann = import_example(&desk, "--ca cert.pem");
        let created = desk.run("--json participant create classics lab --role runner --ca cert.pem").json();
        let token = created["credentials"][0]["token"].as_str().unwrap();
        desk.run_as(&ann, "runner --only c --ca cert.pem", "").fails(1, "only a runner or an admin");
        let _runner = Served::start(&mut desk.command(token, "runner --only c --ca cert.pem"));
        let judged = desk
            .run_as(&ann, &format!("submit classics solved-program --program {RIGHT} --ca cert.pem"), "")
            .ok();
        assert!(judged.starts_with("submission 1: accepted"), "{judged}");
    }
}

#[test]
#[ignore = "needs bubblewrap and all six languages"]
fn verify_passes_the_example_and_names_a_program_in_the_wrong_folder() {
    let desk = Desk::new();
    desk.copy_example("example");
    let checked = desk.run("--json verify example").json();
    assert_eq!(
        checked.as_array().unwrap().iter().filter(|one| one["as_expected"] == true).count(),
        11,
        "{checked:#}"
    );

    desk.write("example/solved-program/submissions/time_limit_exceeded/quick.c", desk.read(RIGHT));
    desk.write("example/solved-program/submissions/accepted/silent.c", "int main(void) {}");
    desk.write("example/solved-program/submissions/accepted/other.nim", "discard");
    desk.write("example/solved-program/submissions/acepted/x.c", "");
    let failed =
        Ran::of(&mut User::Own.command(&desk, "verify example solved-program"), "").fails(1, "3 of 7");
    for line in [
        "time_limit_exceeded/quick.c: every test is right",
        "accepted/other.nim: its extension",
        "That test is example/solved-program/data/secret/01.in.",
    ] {
        assert!(failed.output.contains(line), "{failed:#?}");
    }
    assert!(failed.errors.contains("acepted: names no verdict"), "{failed:#?}");
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_demo_judges_programs() {
    let output = run("demo", "").ok();
    assert!(
        output.contains("solved-program  wrong answer") && output.contains("solved-program  accepted"),
        "{output}"
    );
}
