//! Faults of the machine, against the real binary.

use std::collections::BTreeMap;

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, prlimit};
use sudoku_judge::{
    client::{Client, Submission},
    server::Config,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    task::JoinSet,
};
use tonic::Code;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::support::{
    binary::{Desk, Ran, Served},
    http::HalfSent,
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
    assert_eq!(exit_in_time(&mut server.child).code(), Some(0));
}

async fn run_sql(desk: &Desk, sql: &'static str) {
    execute_sql(&desk.path("judge.db"), sql).await;
}

async fn survives_kills(kills: usize) {
    let (mut desk, mut server) = playing().await;
    let client = Client::builder(&desk.url)
        .token(ADMIN_TOKEN)
        .retry_for(std::time::Duration::from_mins(10))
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
                            .submit(&Submission::new("c", problem).participant(who).text(1, answer))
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
            acknowledged.extend(in_time("a reply", replies.recv()).await);
        }
        drop(server);
        server = desk.serve();
        in_time("every submission to be acknowledged", senders.join_all()).await;
        replies.recv_many(&mut acknowledged, 100).await;
    }
    let stored = desk.admin().submissions().await;
    let mut ids: Vec<_> = stored.iter().map(|one| one.id).collect();
    ids.sort_unstable();
    acknowledged.sort_unstable();
    assert_eq!((ids.len(), &ids), (80 * kills, &acknowledged));
    let shown = desk.admin().board().await.rows.into_iter().map(|row| {
        let cells = row.cells.iter().map(|cell| (cell.tries, cell.solve_minute.map(u64::from))).collect();
        (row.participant_id, (row.rank, row.penalty_minutes, cells))
    });
    assert_eq!(shown.collect::<BTreeMap<_, _>>(), icpc_standings(&stored));
}

/// A rank, a penalty, and each problem's tries and minute of solving.
type Standing = (u32, u64, Vec<(u32, Option<u64>)>);

/// By the rule book, from submissions in the order that they count in.
fn icpc_standings(stored: &[v1::Submission]) -> BTreeMap<String, Standing> {
    let cell = |who: &str, problem: &str| {
        let own: Vec<_> =
            stored.iter().filter(|one| one.participant_id == who && one.problem_id == problem).collect();
        let accepted = own.iter().position(|one| one.verdict() == v1::Verdict::Accepted);
        let minute =
            |nth: usize| (own[nth].submit_time.unwrap().seconds - at(0).unwrap().seconds) as u64 / 60;
        (accepted.map_or(own.len(), |nth| nth + 1) as u32, accepted.map(minute))
    };
    let rows = ["ann", "bob", "cy"].map(|who| {
        let cells = vec![cell(who, "A"), cell(who, "B")];
        let costs = || cells.iter().filter_map(|&(tries, minute)| Some(minute? + 20 * u64::from(tries - 1)));
        let last_solve = cells.iter().filter_map(|cell| cell.1).max();
        ((std::cmp::Reverse(costs().count()), costs().sum(), last_solve), who, cells)
    });
    let standing = |(merit, who, cells): &((_, u64, _), &str, Vec<_>)| {
        let better = rows.iter().filter(|other| other.0 < *merit).count() as u32;
        (who.to_string(), (1 + better, merit.1, cells.clone()))
    };
    rows.iter().map(standing).collect()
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
    let mut next_health =
        async || in_time("a change of health", health.message()).await.unwrap().unwrap().status();
    let first = admin.submit(for_ann("1", EASY)).await.unwrap();
    assert_eq!(next_health().await, ServingStatus::Serving);
    limit(Some(40_000));
    refused(admin.submit(for_ann("2", FULL)).await, Code::Unavailable, "same request_id");
    assert_eq!(next_health().await, ServingStatus::NotServing);
    assert_eq!(http::http(&desk.url, "GET /health", &[], b"").await.0, 503);
    assert_eq!(
        (admin.row("ann").await.solved, admin.submission(first.id).await.unwrap().verdict),
        (0, first.verdict)
    );
    limit(None);
    in_time("writes to resume", async { while next_health().await != ServingStatus::Serving {} }).await;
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
                   'AC', -1, NULL, NULL, NULL, revision, work, findings, language, parts FROM submissions";
    run_sql(&desk, unheard).await;
    refused(desk.admin().submit(for_ann("3", EASY)).await, Code::Unavailable, "outcome is unknown");
    assert_eq!(
        (desk.admin().row("ann").await.solved, desk.admin().submit(for_ann("3", EASY)).await.unwrap().id),
        (1, 3)
    );
}

/// No input makes the writer panic, so this one spoils a counter, whose overflow only a debug build checks.
#[cfg(debug_assertions)]
#[tokio::test]
async fn when_the_writer_dies_the_server_stops_and_has_lost_nothing() {
    let (mut desk, server) = playing().await;
    let stored = desk.admin().submit(for_ann("1", FULL)).await.unwrap();
    let before = desk.admin().board().await;
    stop(server);
    run_sql(
        &desk,
        "INSERT INTO checks VALUES (9223372036854775807, 'valid', 0, 'admin', 0, 0, NULL, x'', x'')",
    )
    .await;
    let mut server = desk.serve();
    let check = v1::CheckValidRequest { text: FULL.into(), ..Default::default() };
    refused(desk.admin().checker().check_valid(check).await, Code::Unavailable, "outcome is unknown");
    server.wait_for("its writer failed");
    assert_eq!(exit_in_time(&mut server.child).code(), Some(1));
    let _server = desk.serve();
    assert_eq!(
        (desk.admin().board().await, desk.admin().submit(for_ann("1", FULL)).await.unwrap()),
        (before, stored)
    );
}

#[tokio::test]
async fn after_its_writer_has_died_a_server_takes_no_call_that_was_under_way() {
    let judge = Judge::playing(contest()).await;
    let call = HalfSent::call(&judge.url, "Submit", &judge.tokens["ann"], &submission("A", &[FULL])).await;
    let mut updates = judge.anyone.watch().await.unwrap();
    in_time("the first update", updates.message()).await.unwrap();
    judge.interrupt_writer(|| panic!("the writer is meant to die")).await;
    assert_eq!(in_time("the watch to end", updates.message()).await.unwrap_err().code(), Code::Unavailable);
    assert!(call.finish().await.contains("cannot%20confirm%20what%20is%20on%20its%20disk"));
    let ended = in_time("the server to stop", judge.server.run_until(std::future::pending())).await;
    assert_eq!(ended.unwrap_err().kind(), sudoku_judge::server::ErrorKind::Failed);
}

#[tokio::test]
async fn a_clock_that_was_far_ahead_is_forgotten_only_on_request_and_then_for_good() {
    let judge = Judge::playing(contest()).await;
    assert!(judge.play(1 << 30, "ann", "A", &[FULL]).await.practice);
    judge.admin.set_disqualified("cy", true).await;
    judge.set_time(60);
    let judge = judge.restart().await;
    assert!(judge.play(60, "ann", "A", &[FULL]).await.practice);
    let judge = judge.restart_with(Config::reset_clock).await.restart().await;
    assert_eq!(judge.play(120, "ann", "A", &[FULL]).await.submit_time, at(120));
    assert_eq!(judge.restart().await.play(60, "bob", "A", &[FULL]).await.submit_time, at(120));
}

#[tokio::test(flavor = "multi_thread")]
async fn sigterm_drains_past_a_stalled_watcher_and_callers_who_hang_up() {
    let (mut desk, server) = playing().await;
    // The client's runtime is never run again, so the client reads nothing and answers nothing.
    let url = desk.url.clone();
    let stall = move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        std::mem::forget((runtime.block_on(async { Api::connect(&url).watch().await.unwrap() }), runtime));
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
    // The check below that every acknowledged submission is stored needs at least one to check.
    while !matches!(replies.last(), Some(Ok(Ok(_)))) {
        replies.push(calls.join_next().await.expect("none of the concurrent calls succeeded"));
    }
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
async fn a_stop_answers_all_that_was_queued() {
    let judge = Judge::playing(contest()).await;
    let (resume, held) = std::sync::mpsc::channel::<()>();
    judge.interrupt_writer(move || _ = held.recv()).await;
    let submit = |api: Api| async move { api.submit(submission("A", &[EASY])).await.map(|stored| stored.id) };
    let calls: JoinSet<_> = (0..20).map(|_| submit(judge.by("ann"))).collect();
    let metrics = async || http::http(&judge.url, "GET /metrics", &http::bearer(ADMIN_TOKEN), b"").await.1;
    in_time("20 queued calls", async { while !metrics().await.contains("queue_depth 20") {} }).await;
    let mut updates = judge.anyone.watch().await.unwrap();
    let once_stopping = async {
        while let Ok(update) = updates.message().await {
            assert!(update.is_some(), "the watch ended without saying that the server is stopping");
        }
        drop(resume);
    };
    let (judge, ()) = tokio::join!(judge.restart(), in_time("the watch to end", once_stopping));
    assert_eq!(
        (calls.join_all().await.into_iter().flatten().count(), judge.anyone.row("ann").await.cells[0].tries),
        (20, 20)
    );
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

#[tokio::test]
async fn a_crashed_servers_log_is_neither_laid_over_a_backup_nor_thrown_away() {
    let (mut desk, server) = playing().await;
    desk.run("backup copy.db").ok();
    desk.admin().submit(for_ann("1", FULL)).await.unwrap();
    drop(server);
    let read = |name| std::fs::read(desk.path(name)).unwrap();
    let crashed = read("judge.db");
    for replacement in [read("copy.db"), Vec::new()] {
        desk.write("judge.db", replacement);
        desk.run("serve --listen 127.0.0.1:0").fails(1, "the log of another database");
    }
    desk.write("judge.db", crashed);
    let _server = desk.serve();
    assert_eq!(desk.admin().row("ann").await.solved, 1);
}

/// Makes a database of `content`. Whatever is then written to its rollback journal stays in the file `kept`.
fn keep_journal_of(desk: &Desk, content: &[u8]) {
    desk.write("judge.db", content);
    desk.write("judge.db-journal", "");
    std::fs::hard_link(desk.path("judge.db-journal"), desk.path("kept")).unwrap();
}

/// Leaves the files as an earlier release did, if it was killed just before SQLite deleted its journal.
async fn kill_during_switch_to_wal(desk: &Desk, content: &[u8]) {
    keep_journal_of(desk, content);
    execute_sql(&desk.path("judge.db"), "PRAGMA journal_mode = WAL").await;
    std::fs::rename(desk.path("kept"), desk.path("judge.db-journal")).unwrap();
    assert!(desk.path("judge.db-journal").metadata().unwrap().len() > 0, "SQLite used no journal");
}

#[tokio::test]
async fn a_start_writes_no_journal_that_could_be_applied_to_a_restored_backup() {
    for content in [Vec::new(), a_backup().await] {
        let mut desk = Desk::new();
        keep_journal_of(&desk, &content);
        let _server = desk.serve();
        assert!(desk.path("judge.db-wal").exists());
        assert_eq!(desk.path("kept").metadata().unwrap().len(), 0);
    }
}

/// A backup in which ann has solved one problem.
async fn a_backup() -> Vec<u8> {
    let (desk, _server) = playing().await;
    desk.admin().submit(for_ann("1", FULL)).await.unwrap();
    desk.run("backup copy.db").ok();
    std::fs::read(desk.path("copy.db")).unwrap()
}

#[tokio::test]
async fn a_kill_during_the_first_start_or_a_restore_keeps_no_later_start_from_working() {
    let mut fresh = Desk::new();
    kill_during_switch_to_wal(&fresh, &[]).await;
    let _fresh = fresh.serve();
    fresh.admin().set_up(contest()).await;

    let mut restored = Desk::new();
    kill_during_switch_to_wal(&restored, &a_backup().await).await;
    let _restored = restored.serve();
    assert_eq!(restored.admin().row("ann").await.solved, 1);
    assert!(!fresh.path("judge.db-journal").exists() && !restored.path("judge.db-journal").exists());
}

#[test]
#[ignore = "needs libfaketime"]
fn the_systems_clock_is_logged_at_each_step_and_ends_a_contest_only_for_real() {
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
    let mut server = serve(&mut desk);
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
    assert_eq!(["+0", "-30m", "+1d", "+0"].map(|offset| is_practice_at(&desk, offset)), [false; 4]);
    for step in ["back by 1", "ahead by 8", "back by 8"] {
        server.wait_for(&format!("the clock stepped {step}"));
    }
    drop(server);
    // A start has nothing to hold the clock against, so it takes the clock's word.
    desk.write("offset", "+2h");
    let server = serve(&mut desk);
    assert_eq!(["+2h", "+0"].map(|offset| is_practice_at(&desk, offset)), [true; 2]);
    drop(server);
    let _server = serve(&mut desk);
    assert!(is_practice_at(&desk, "+0"));
    assert!(
        desk.run("submissions c --json").json()["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["id"].as_i64().unwrap())
            .eq(1..=7)
    );
}

#[tokio::test]
async fn the_command_line_repeats_a_submission_whose_reply_was_lost_across_a_restart() {
    let (mut desk, server) = playing().await;
    let (admin, relay) = (desk.admin(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (mut from_server, mut to_server) =
        TcpStream::connect(desk.url.trim_start_matches("http://")).await.unwrap().into_split();
    desk.url = format!("http://{}", relay.local_addr().unwrap());
    let mut command = desk.command(ADMIN_TOKEN, "submit c A --as ann --json");
    let command = tokio::task::spawn_blocking(move || Ran::of(&mut command, EASY));
    let (mut from_client, mut to_client) =
        in_time("the command to connect", relay.accept()).await.unwrap().0.into_split();
    let relay_until_stored = async {
        let mut bytes = [0; 4096];
        loop {
            let count = from_server.read(&mut bytes).await.unwrap();
            assert_ne!(count, 0, "the server hung up");
            if !admin.submissions().await.is_empty() {
                break;
            }
            to_client.write_all(&bytes[..count]).await.unwrap();
        }
    };
    tokio::select! {
        () = in_time("the submission to be stored", relay_until_stored) => {}
        _ = tokio::io::copy(&mut from_client, &mut to_server) => panic!("the command hung up"),
    }
    drop((server, relay, from_client, to_client));
    let _server = desk.serve();
    assert_eq!(command.await.unwrap().json()["submission"]["id"], 1);
    assert_eq!(desk.admin().submissions().await.len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_taken_under_load_restores() {
    let mut desk = Desk::new();
    desk.write("judge.db.copying/copy.db", "what a killed server left");
    let _server = desk.serve();
    desk.admin().set_up(v1::Contest { end_time: at(1 << 31), ..contest() }).await;
    let (admin, mut restored) = (desk.admin(), Desk::new());
    let first = admin.submit(for_ann("first", EASY)).await.unwrap();
    let load = tokio::spawn(async move {
        for nth in 0..100_000 {
            admin.submit(for_ann(&nth.to_string(), EASY)).await.unwrap();
        }
    });
    let reader = desk.admin();
    in_time("the load to begin", async { while reader.submissions().await.len() < 2 {} }).await;
    desk.run(&format!("backup '{}'", restored.path("judge.db").display())).ok();
    assert!(!load.is_finished() && !desk.path("judge.db.copying").exists());
    load.abort();
    let _restored = restored.serve();
    let copied = restored.admin().submissions().await;
    assert!(copied.len() >= 2, "the copy holds none of the load");
    assert_eq!(copied, desk.admin().submissions().await[..copied.len()]);
    assert_eq!(restored.admin().row("ann").await.cells[0].tries as usize, copied.len());
    assert_eq!(restored.admin().submit(for_ann("first", EASY)).await.unwrap(), first);
}
