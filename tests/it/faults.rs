//! Faults of the machine, against the real binary.

use std::{
    collections::BTreeMap,
    io::{Read, Write},
};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, prlimit};
use sqlx::{ConnectOptions, Connection};
use sudoku_judge::client::{Client, Submission};
use tokio::{sync::mpsc, task::JoinSet};
use tonic::Code;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::support::{
    binary::{Desk, Ran, Served},
    *,
};

async fn playing() -> (Desk, Served) {
    let mut desk = Desk::new();
    let server = desk.serve();
    desk.admin().set_up(v1::Contest { end_time: at(1 << 31), ..contest() }).await;
    (desk, server)
}

fn for_ann(request_id: &str, answer: &str) -> v1::SubmitRequest {
    v1::SubmitRequest {
        request_id: request_id.into(),
        participant_id: "ann".into(),
        ..submission("A", &[answer])
    }
}

fn stop(mut server: Served) {
    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

async fn run_sql(desk: &Desk, sql: &'static str) {
    let mut connection =
        sqlx::sqlite::SqliteConnectOptions::new().filename(desk.path("judge.db")).connect().await.unwrap();
    sqlx::query(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

async fn survives_kills(kills: usize) {
    let (mut desk, mut server) = playing().await;
    let client = Client::builder(&desk.url)
        .token(ADMIN_TOKEN)
        .patience(std::time::Duration::from_mins(10))
        .build()
        .unwrap();
    let (mut random, mut acknowledged) = (fastrand::Rng::with_seed(7), Vec::new());
    for round in 0..kills {
        let ((done, mut replies), mut senders) = (mpsc::unbounded_channel(), JoinSet::new());
        for _ in 0..16 {
            let (client, done, mut random) = (client.clone(), done.clone(), random.fork());
            senders.spawn(async move {
                for _ in 0..5 {
                    let answer = if round + 1 == kills && random.u8(..20) == 0 { FULL } else { EASY };
                    let (who, problem) =
                        (["ann", "bob", "cy"][random.usize(..3)], ["A", "B"][random.usize(..2)]);
                    done.send(
                        client
                            .submit(Submission::new("c", problem).participant(who).text(1, answer))
                            .await
                            .unwrap()
                            .id,
                    )
                    .unwrap();
                }
            });
        }
        drop(done);
        for _ in 0..random.usize(..60) {
            acknowledged.extend(replies.recv().await);
        }
        drop(server);
        server = desk.serve();
        senders.join_all().await;
        replies.recv_many(&mut acknowledged, 100).await;
    }
    let stored = desk.admin().submissions().await;
    let mut ids: Vec<_> = stored.iter().map(|one| one.id).collect();
    ids.sort_unstable();
    acknowledged.sort_unstable();
    assert_eq!((ids.len(), &ids), (80 * kills, &acknowledged));
    let mut cells = BTreeMap::<_, (u32, bool)>::new();
    for one in &stored {
        let cell = cells.entry((one.participant_id.clone(), one.problem_id.clone())).or_default();
        *cell = if cell.1 { *cell } else { (cell.0 + 1, one.verdict() == v1::Verdict::Accepted) };
    }
    let rows = desk.admin().board().await.rows;
    let shown = rows.iter().flat_map(|row| {
        row.cells
            .iter()
            .map(|cell| ((row.participant_id.clone(), cell.problem_id.clone()), (cell.tries, cell.solved)))
    });
    assert_eq!(shown.collect::<BTreeMap<_, _>>(), cells);
}

#[tokio::test(flavor = "multi_thread")]
async fn three_kills_under_load_lose_and_double_nothing() {
    survives_kills(3).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "slow"]
async fn fifty_kills_under_load_lose_and_double_nothing() {
    survives_kills(50).await;
}

#[tokio::test]
async fn with_no_room_writes_fail_reads_go_on_and_writes_resume() {
    let (desk, server) = playing().await;
    let limit = |current| {
        prlimit(Some(Pid::from_child(&server.child)), Resource::Fsize, Rlimit { current, maximum: None })
            .unwrap()
    };
    let admin = desk.admin();
    let mut health = HealthClient::new(admin.channel.clone())
        .watch(HealthCheckRequest::default())
        .await
        .unwrap()
        .into_inner();
    let mut next_health = async || health.message().await.unwrap().unwrap().status();
    let first = admin.submit(for_ann("1", EASY)).await.unwrap();
    assert_eq!(next_health().await, ServingStatus::Serving);
    limit(Some(40_000));
    refused(admin.submit(for_ann("2", FULL)).await, Code::Unavailable, "same request_id");
    assert_eq!(next_health().await, ServingStatus::NotServing);
    assert_eq!(
        (admin.row("ann").await.solved, admin.submission(first.id).await.unwrap().verdict),
        (0, first.verdict)
    );
    limit(None);
    while next_health().await != ServingStatus::Serving {}
    assert_eq!(
        (admin.submit(for_ann("2", FULL)).await.unwrap().id, admin.row("ann").await.cells[0].tries),
        (2, 2)
    );
}

#[tokio::test]
async fn a_commit_that_the_server_did_not_hear_of_is_read_back() {
    let (desk, _server) = playing().await;
    desk.admin().submit(for_ann("1", EASY)).await.unwrap();
    let unheard = "INSERT INTO submissions SELECT 2, contest_id, participant_slot, problem_slot, receive_time, stated_time, practice,
                   'AC', -1, NULL, NULL, NULL, revision, work, findings FROM submissions";
    run_sql(&desk, unheard).await;
    refused(desk.admin().submit(for_ann("3", EASY)).await, Code::Unavailable, "outcome is unknown");
    assert_eq!(
        (desk.admin().row("ann").await.solved, desk.admin().submit(for_ann("3", EASY)).await.unwrap().id),
        (1, 3)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn sigterm_drains_past_a_stalled_watcher_and_callers_who_hang_up() {
    let (mut desk, server) = playing().await;
    // Its runtime is never run again, so it reads nothing and answers nothing.
    let url = desk.url.clone();
    let stall = move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
        std::mem::forget((
            runtime
                .block_on(async { Api::connect(&url).contest().watch_leaderboard(request).await.unwrap() }),
            runtime,
        ));
    };
    std::thread::spawn(stall).join().unwrap();
    let (admin, mut calls) = (desk.admin(), JoinSet::new());
    for nth in 0..300 {
        let admin = admin.clone();
        let call = calls.spawn(async move { admin.submit(for_ann(&nth.to_string(), EASY)).await });
        if nth % 3 == 2 {
            tokio::task::yield_now().await;
            call.abort();
        }
    }
    let mut replies = vec![calls.join_next().await.unwrap()];
    admin.submit(for_ann("last", EASY)).await.unwrap();
    stop(server);
    while let Some(reply) = calls.join_next().await {
        replies.push(reply);
    }
    assert!(!desk.path("judge.db-wal").exists());
    let _server = desk.serve();
    let stored = desk.admin().submissions().await;
    assert!(replies.into_iter().flatten().flatten().all(|reply| stored.iter().any(|one| one.id == reply.id)));
    assert_eq!(desk.admin().row("ann").await.cells[0].tries as usize, stored.len());
}

#[tokio::test]
async fn what_cannot_be_served_is_refused_and_left_untouched() {
    let (desk, server) = playing().await;
    let refuses = |line: &str, cause: &str| {
        let before = std::fs::read(desk.path("judge.db")).unwrap();
        desk.run(line).fails(1, cause);
        assert!(std::fs::read(desk.path("judge.db")).unwrap() == before, "{cause}");
    };
    refuses("serve --listen 127.0.0.1:0", "in use by another server");
    refuses(
        &format!("serve --db other.db --listen {}", desk.url.trim_start_matches("http://")),
        "cannot listen",
    );
    assert!(!desk.path("other.db").exists());
    stop(server);
    let whole = std::fs::read(desk.path("judge.db")).unwrap();
    run_sql(&desk, "INSERT INTO _sqlx_migrations SELECT 9999, description, installed_on, success, checksum, 0 FROM _sqlx_migrations LIMIT 1").await;
    refuses("serve --listen 127.0.0.1:0", "newer release");
    let mut scribbled = whole.clone();
    scribbled[whole.len() - 8192..].fill(0xAA);
    for damaged in [&scribbled, &whole[..whole.len() / 2], &b"a shopping list".repeat(99)] {
        desk.write("judge.db", damaged);
        refuses("serve --listen 127.0.0.1:0", "damaged");
    }
    desk.write("judge.db", "");
    run_sql(&desk, "CREATE TABLE recipes (name)").await;
    refuses("serve --listen 127.0.0.1:0", "not a sudoku-judge database");
}

#[test]
#[ignore = "needs libfaketime"]
fn when_the_clock_steps_back_order_holds_and_an_ended_contest_stays_ended() {
    let mut desk = Desk::new();
    let library =
        Ran::of(std::process::Command::new("faketime").args(["-m", "now", "printenv", "LD_PRELOAD"]), "")
            .ok();
    let serve = |desk: &mut Desk| {
        let settings = [
            ("LD_PRELOAD", library.trim()),
            ("FAKETIME_TIMESTAMP_FILE", "offset"),
            ("FAKETIME_NO_CACHE", "1"),
            ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ];
        desk.serve_by(desk.serve_command().envs(settings))
    };
    desk.write("offset", "+0");
    desk.write("easy.txt", EASY);
    let server = serve(&mut desk);
    for line in [
        "contest create c --start -1h --end +2h",
        "problem create c A --kind solve easy.txt",
        "participant create c ann",
    ] {
        desk.run(line).ok();
    }
    let is_practice_at = |desk: &Desk, offset: &str| {
        desk.write("offset", offset);
        desk.run("submit c A easy.txt --as ann --json").json()["submission"]["practice"] == true
    };
    assert_eq!(
        ["+0", "-30m", "+2h", "+0"].map(|offset| is_practice_at(&desk, offset)),
        [false, false, true, true]
    );
    drop(server);
    let _server = serve(&mut desk);
    assert!(is_practice_at(&desk, "+0"));
    assert!(
        desk.run("submissions c --json").json()["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["id"].as_i64().unwrap())
            .eq(1..=5)
    );
}

#[tokio::test]
async fn the_command_line_submits_across_a_restart() {
    let (mut desk, server) = playing().await;
    drop(server);
    // The command's first try meets a server that hangs up on it.
    let dying = std::net::TcpListener::bind(desk.url.trim_start_matches("http://")).unwrap();
    let mut command = desk.command(ADMIN_TOKEN, "submit c A --as ann");
    let mut child =
        command.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(FULL.as_bytes()).unwrap();
    dying.accept().unwrap().0.read_exact(&mut [0]).unwrap();
    drop(dying);
    let _server = desk.serve();
    assert_eq!((child.wait().unwrap().code(), desk.admin().submissions().await.len()), (Some(0), 1));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_taken_under_load_restores() {
    let (desk, _server) = playing().await;
    let (admin, mut restored) = (desk.admin(), Desk::new());
    let first = admin.submit(for_ann("first", EASY)).await.unwrap();
    let load = tokio::spawn(async move {
        for nth in 0..100_000 {
            admin.submit(for_ann(&nth.to_string(), EASY)).await.unwrap();
        }
    });
    desk.run(&format!("backup '{}'", restored.path("judge.db").display())).ok();
    assert!(!load.is_finished());
    load.abort();
    let _restored = restored.serve();
    let copied = restored.admin().submissions().await;
    assert_eq!(copied, desk.admin().submissions().await[..copied.len()]);
    assert_eq!(restored.admin().row("ann").await.cells[0].tries as usize, copied.len());
    assert_eq!(restored.admin().submit(for_ann("first", EASY)).await.unwrap(), first);
}
