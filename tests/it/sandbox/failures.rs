//! Runners, toolchains and servers that fail.

use std::{
    collections::BTreeMap,
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use sudoku_judge::client::{Client, Submission};
use v1::Verdict;

use super::{Runner, User, users};
use crate::support::{
    binary::{Desk, Served},
    programs::*,
    *,
};

pub(super) const RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn a_toolchain_that_breaks_under_a_runner_is_never_a_compile_error() {
    let headers = tempfile::tempdir_in("/var/tmp").unwrap();
    let header = headers.path().join("needed.h");
    fs::write(&header, "").unwrap();
    fs::set_permissions(&headers, Permissions::from_mode(0o755)).unwrap();
    let language_file = format!(
        "[c]\ncompile = ['gcc', '-include', {header:?}, '-o', 'main', 'main.c']\nreadable = [{:?}]",
        headers.path(),
    );
    let judge = Judge::taking_programs().await;
    let _runner = Runner::joined(User::Own, &judge, "--only c --name lab", &language_file);
    assert_eq!(judge.by("ann").judged(program("P", "c", RIGHT)).await.verdict(), Verdict::Accepted);

    fs::remove_file(header).unwrap();
    assert_eq!(judge.by("bob").judged(program("P", "c", RIGHT)).await.verdict(), Verdict::JudgeError);
    let fault = judge.admin.queue().await.runners.remove(0).last_fault;
    assert!(fault.contains("the toolchain no longer works") && fault.contains("needed.h"), "{fault}");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn a_sandbox_that_breaks_under_a_runner_is_never_a_compile_error() {
    for user in users() {
        let judge = Judge::taking_programs().await;
        let desk = Desk::new();
        fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
        symlink("/usr/bin/bwrap", desk.path("bwrap")).unwrap();
        let mut command =
            user.command(&desk, &format!("runner --only c --server {} --token {ADMIN_TOKEN}", judge.url));
        let mut runner = Served::start(command.env("PATH", desk.path("")));
        runner.wait_for("taking jobs");

        fs::remove_file(desk.path("bwrap")).unwrap();
        symlink("/usr/bin/false", desk.path("bwrap")).unwrap();
        assert_eq!(judge.by("ann").judged(program("P", "c", RIGHT)).await.verdict(), Verdict::JudgeError);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn a_runner_takes_only_the_languages_that_it_has_proved() {
    let judge = Judge::taking_programs().await;
    let language_file = "[cpp]\ncompile = ['no-such-compiler']\n[python]\nproof = 'print(18)'";
    let mut runner = Runner::start(User::Own, &judge.url, "--only c,cpp,python", language_file);
    runner.process.wait_for("does not take cpp: cannot start `no-such-compiler`");
    runner.process.wait_for("does not take python: its proof printed \"18\\n\", not 81");
    runner.process.wait_for("taking jobs");
    assert_eq!(judge.admin.queue().await.runners[0].runner.as_ref().unwrap().languages, ["c"]);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap, and takes a minute"]
async fn fifty_kills_of_the_server_and_its_runners_leave_each_program_judged_once() {
    let mut desk = Desk::new();
    let mut server = desk.serve();
    let url = desk.url.clone();
    desk.admin().set_up(v1::Contest { end_time: at(2_000_000_000), ..contest() }).await;
    desk.admin().add_problem(squares("P"), square_tests(&[4, 5, 6, 7, 8, 9])).await.unwrap();

    let is_over = AtomicBool::new(false);
    let submit_until_over = async {
        let client = Client::builder(&url).token(ADMIN_TOKEN).retry_for(DEADLINE).build().unwrap();
        let kinds = [
            (RIGHT.to_owned(), Verdict::Accepted),
            (RIGHT.replace("n * n", "n * 4"), Verdict::WrongAnswer),
            ("?".to_owned(), Verdict::CompileError),
        ];
        let mut acknowledged = BTreeMap::new();
        for (source, verdict) in
            kinds.iter().cycle().take(1_000).take_while(|_| !is_over.load(Ordering::SeqCst))
        {
            let submission = Submission::new("c", "P").participant("ann").program("c", source.as_str());
            acknowledged.insert(client.submit(&submission).await.unwrap().id, vec![*verdict]);
            tokio::time::sleep(Duration::from_millis(40)).await;
        }
        acknowledged
    };
    let users = users();
    let start_runner = |index: usize| {
        Runner::start(users[index % users.len()], &url, &format!("--only c --name r{index}"), "")
    };
    let mut runners = [start_runner(0), start_runner(1)];
    let kill_fifty_times = async {
        let mut random = fastrand::Rng::with_seed(13);
        for kill in 0..50 {
            tokio::time::sleep(Duration::from_millis(random.u64(200..700))).await;
            if kill % 2 == 0 {
                let index = random.usize(..runners.len());
                runners[index] = start_runner(index);
            } else {
                server.child.kill().unwrap();
                server.child.wait().unwrap();
                server = desk.serve();
            }
        }
        is_over.store(true, Ordering::SeqCst);
    };
    let (acknowledged, ()) = tokio::join!(submit_until_over, kill_fifty_times);

    let admin = desk.admin();
    let stored = admin.submissions().await;
    let judged_under_fire = stored.iter().filter(|one| one.verdict() != Verdict::Pending).count();
    assert!(
        judged_under_fire >= 10,
        "only {judged_under_fire} of {} were judged between the kills",
        stored.len()
    );
    let mut judgements = BTreeMap::new();
    for submission in stored {
        admin.wait_for_verdict(submission.id).await;
        let all = admin.submission(submission.id).await.unwrap().judgements;
        judgements.insert(submission.id, all.iter().map(v1::Judgement::verdict).collect::<Vec<_>>());
    }
    assert_eq!(judgements, acknowledged);
}
