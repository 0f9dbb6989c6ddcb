//! One caller who takes all that they can is refused by name, and the others are still served.

use std::{num::NonZeroU32, sync::Arc, time::SystemTime};

use futures_util::{StreamExt, future::try_join_all, stream::FuturesUnordered};
use sudoku_judge::server::{Clock, Config};
use tonic::Code::{AlreadyExists, FailedPrecondition, ResourceExhausted};

use crate::support::*;

#[tokio::test]
async fn a_flood_is_slowed_and_nobody_else_is() {
    let judge = Judge::playing(contest()).await;
    let flood: Vec<_> = (0..300)
        .map(|nth| v1::SubmitRequest {
            request_id: nth.to_string(),
            participant_id: "ann".into(),
            ..submission("A", &["?"])
        })
        .collect();
    let results = judge.by("ann").submit_batch(flood.clone()).await;
    assert_eq!(results.iter().flatten().count(), 200);
    refused(
        judge.by("ann").submit(submission("A", &[FULL])).await,
        ResourceExhausted,
        "rate limit of 50 a second",
    );
    assert_eq!(judge.by("bob").verdict("A", &[FULL]).await, v1::Verdict::Accepted);
    assert_eq!(judge.admin.submit_batch(flood.clone()).await.iter().flatten().count(), 300);
    judge.set_time(2);
    assert_eq!(judge.by("ann").submit_batch(flood).await.iter().flatten().count(), 300);
}

#[tokio::test]
async fn watchers_are_bounded_for_a_token_a_connection_onlookers_and_all() {
    let judge = Judge::playing(contest()).await;
    let open = async |api: &Api, count| try_join_all((0..count).map(|_| api.watch())).await.unwrap();
    let mut watchers = open(&judge.by("ann"), 16).await;
    refused(judge.by("ann").watch().await, ResourceExhausted, "16 watchers a token");
    watchers.extend(open(&judge.anyone, 1_024 - 16).await);
    refused(judge.by("bob").watch().await, ResourceExhausted, "1024 streams a connection");
    assert_eq!(judge.by("bob").verdict("A", &[FULL]).await, v1::Verdict::Accepted);
    let admin = || Api::connect(&judge.url).with_token(ADMIN_TOKEN);
    let onlooker = || Api::connect(&judge.url);
    for (opener, most, late, cause) in [
        (&onlooker as &dyn Fn() -> Api, 16 + 2_500, onlooker(), "limit of 2500 watchers an address"),
        (&admin, 5_000, onlooker(), "limit of 5000 watchers"),
        (&admin, 10_000, admin(), "limit of 10000 watchers"),
    ] {
        while watchers.len() < most {
            watchers.extend(open(&opener(), (most - watchers.len()).min(1_000)).await);
        }
        refused(late.watch().await, ResourceExhausted, cause);
    }
}

#[tokio::test]
async fn unread_replies_are_bounded_for_a_caller_and_in_all() {
    let judge = Judge::playing(contest()).await;
    let mebibyte = format!("{EASY}\n{}", "-".repeat((1 << 20) - 100));
    judge.admin.add_problem(problem("big", v1::ProblemKind::Valid), vec![test(&mebibyte)]).await.unwrap();
    let hoarders: Vec<_> = (0..10).map(|nth| format!("hoarder{nth}")).collect();
    let mut unread = Vec::new();
    for token in judge.admin.enrol(&hoarders, v1::Role::Contestant).await.unwrap().values() {
        let channel = tonic::transport::Channel::from_shared(judge.url.clone()).unwrap();
        let channel = channel.initial_stream_window_size(1 << 14).timeout(DEADLINE).connect_lazy();
        let hoarder = Api::on(channel).with_token(token);
        for _ in 0..20 {
            let request = v1::ListTestsRequest {
                contest_id: "c".into(),
                problem_id: "big".into(),
                ..Default::default()
            };
            unread.push(api::unread(&hoarder, "ListTests", request).await);
        }
    }
    assert_eq!(judge.by("ann").verdict("A", &[FULL]).await, v1::Verdict::Accepted);
    assert_eq!(judge.anyone.board().await.rows[0].participant_id, "ann");
    let mut outcomes = Vec::new();
    for reply in unread {
        outcomes.push(in_time("an unread reply", async { reply?.message().await }).await);
    }
    // The manual's limits are 16 MiB for a caller and 128 MiB in all, and each reply is about 1 MiB.
    let held: Vec<usize> = outcomes.chunks(20).map(|own| own.iter().flatten().count()).collect();
    assert!(held[0] >= 12 && held.iter().all(|&mebibytes| mebibytes <= 16), "{held:?}");
    assert!((96..=128).contains(&held.iter().sum::<usize>()), "{held:?}");
    refused(outcomes.pop().unwrap(), ResourceExhausted, "limit of 134217728 bytes in flight");
    refused(
        outcomes.into_iter().find(Result::is_err).unwrap(),
        ResourceExhausted,
        "bytes in flight a caller",
    );
    assert_eq!(judge.by("ann").tests("big").await.unwrap().len(), 1);
}

#[tokio::test]
async fn reads_that_stall_keep_none_of_their_callers_others_waiting() {
    let judge = Judge::playing(contest()).await;
    let (request, mut stalled) = (v1::GetContestRequest { contest_id: "c".into() }, Vec::new());
    for _ in 0..8 {
        stalled.push(http::HalfSent::call(&judge.url, "GetContest", &judge.tokens["ann"], &request).await);
    }
    assert_eq!(judge.by("ann").board().await.total_rows, 3);
    for call in stalled {
        assert!(call.finish().await.contains("grpc-status:0"));
    }
}

#[tokio::test]
async fn unread_pages_and_web_replies_are_bounded_too() {
    use base64::Engine;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let judge = Judge::playing(contest()).await;
    // Each control character takes six bytes in JSON, so that one reply is more than the kernel buffers.
    let large = v1::Test { answer: "7".into(), ..test(&"\u{1}".repeat((1 << 20) - 40)) };
    judge.admin.add_problem(problem("big", v1::ProblemKind::Text), vec![large; 2]).await.unwrap();
    let request =
        v1::ListTestsRequest { contest_id: "c".into(), problem_id: "big".into(), ..Default::default() };
    let text = base64::engine::general_purpose::STANDARD.encode(http::framed(&request));

    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4_096).unwrap();
    let mut page = socket.connect(judge.server.address()).await.unwrap();
    let head = format!(
        "GET /parts/c/problems/big/sheet HTTP/1.1\r\nauthorization: Bearer {}\r\n\r\n",
        judge.tokens["ann"]
    );
    page.write_all(head.as_bytes()).await.unwrap();
    in_time("the page to begin", page.read_exact(&mut [0])).await.unwrap();
    let ask = async |who: &str| {
        http::http(&judge.url, "GET /parts/c/problems/big/sheet", &http::bearer(&judge.tokens[who]), b"")
            .await
            .0
    };
    assert_eq!((ask("ann").await, ask("bob").await), (429, 200));

    // Over HTTP/2 the client's window holds a reply back, whatever the kernel would take.
    let channel = tonic::transport::Channel::from_shared(judge.url.clone()).unwrap();
    let channel = channel.initial_stream_window_size(1 << 14).timeout(DEADLINE).connect_lazy();
    let mut unread = Vec::new();
    for _ in 0..20 {
        let call = ::http::Request::post("/sudoku_judge.v1.ContestService/ListTests")
            .header("content-type", "application/grpc-web-text")
            .header("accept", "application/grpc-web-text")
            .header("authorization", format!("Bearer {}", judge.tokens["cy"]));
        let call = call.body(tonic::body::Body::new(text.clone())).unwrap();
        unread.push(tower::ServiceExt::oneshot(channel.clone(), call).await.unwrap());
    }
    refused(judge.by("cy").tests("big").await, ResourceExhausted, "bytes in flight a caller");
}

#[tokio::test]
async fn an_update_holds_fewer_rows_where_they_are_long() {
    let judge = Judge::playing(contest()).await;
    for nth in 0..20 {
        judge
            .admin
            .add_problem(problem(&format!("{nth:064}"), v1::ProblemKind::Valid), vec![test(EASY)])
            .await
            .unwrap();
    }
    judge
        .admin
        .enrol(&(0..100).map(|nth| nth.to_string()).collect::<Vec<_>>(), v1::Role::Contestant)
        .await
        .unwrap();
    let rows = in_time("the first update", judge.anyone.watch().await.unwrap().message())
        .await
        .unwrap()
        .unwrap()
        .rows;
    let all = judge.anyone.board().await.rows;
    let bytes = |count| all[..count].iter().map(prost::Message::encoded_len).sum::<usize>();
    assert!(rows == all[..rows.len()] && bytes(rows.len()) <= 65_536 && bytes(rows.len() + 1) > 65_536);
}

#[tokio::test]
async fn a_full_write_queue_refuses_and_keeps_what_it_took() {
    let judge = Judge::playing(contest()).await;
    let (resume, held) = std::sync::mpsc::channel::<()>();
    judge.interrupt_writer(move || _ = held.recv()).await;
    // A run that failed is not read, so it is large and quick to grade.
    let run = Some(v1::RunReport { exit_status: 1, ..Default::default() });
    let answers = vec![v1::Answer { run, ..answer(1, &"x".repeat(3 << 20)) }];
    let request = v1::SubmitRequest { answers, ..replayed("ann", 0, "A", &[]) };
    let mut calls: FuturesUnordered<_> = (0..30).map(|_| judge.admin.submit(request.clone())).collect();
    refused(calls.next().await.unwrap(), ResourceExhausted, "write queue is at its limit of 67108864 bytes");
    assert_eq!(judge.anyone.row("ann").await.cells[0].tries, 0);
    drop(resume);
    let taken = calls.collect::<Vec<_>>().await.iter().flatten().count();
    assert!(taken >= 16, "the queue took only {taken} of 3 MiB each");
    assert_eq!(judge.anyone.row("ann").await.cells[0].tries as usize, taken);
}

#[tokio::test]
#[ignore = "slow"]
async fn a_pathological_puzzle_is_undecided_and_holds_nobody_up() {
    let judge = Judge::playing(contest()).await;
    let solve = async |text: String| {
        let reply = judge.admin.checker().solve(v1::SolveRequest { text, ..Default::default() }).await;
        reply.unwrap().into_inner().results[0].count()
    };
    let mut search = std::pin::pin!(solve(pathological()));
    let others = async {
        for _ in 0..20 {
            assert_eq!(solve(EASY.into()).await, v1::SolutionCount::One);
            assert_eq!(judge.by("ann").verdict("A", &[FULL]).await, v1::Verdict::Accepted);
        }
    };
    tokio::select! {
        biased;
        count = &mut search => panic!("the others waited for {count:?}"),
        () = others => assert_eq!(search.await, v1::SolutionCount::Undecided),
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn idle_connections_make_way_even_if_they_have_shown_a_token() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::TcpStream,
    };

    let mut desk = binary::Desk::new();
    let server = desk.serve();
    let files = Rlimit { current: Some(128), maximum: Some(128) };
    prlimit(Some(Pid::from_child(&server.child)), Resource::Nofile, files).unwrap();
    let tokens = desk.admin().set_up(v1::Contest { end_time: at(1 << 31), ..contest() }).await;
    let greeting = |who: &str| {
        format!(
            "GET /parts/c/attributes HTTP/1.1\r\nhost: judge\r\nauthorization: Bearer {}\r\n\r\n",
            tokens[who]
        )
    };
    let is_answered = async |stream: &mut TcpStream, who| {
        stream.write_all(greeting(who).as_bytes()).await.unwrap();
        let mut reply = Vec::new();
        while !reply.ends_with(b"\r\n\r\n[]")
            && in_time("a reply", stream.read_buf(&mut reply)).await.is_ok_and(|count| count > 0)
        {}
        !reply.is_empty()
    };
    let connect = async || TcpStream::connect(desk.url.trim_start_matches("http://")).await.unwrap();
    let (mut bob, mut idle) = (connect().await, Vec::new());
    assert!(is_answered(&mut bob, "bob").await);
    for nth in 0..400 {
        idle.push(connect().await);
        assert!(nth >= 200 || is_answered(&mut idle[nth], "ann").await);
    }
    // Reading a submission back opens more of the database's files.
    let cy = Api::connect(&desk.url).with_token(&tokens["cy"]);
    let id = cy.submit(submission("A", &[FULL])).await.unwrap().id;
    assert_eq!(cy.submission(id).await.unwrap().verdict(), v1::Verdict::Accepted);
    assert!(is_answered(&mut bob, "bob").await && !is_answered(&mut idle[16], "ann").await);
    // The newest is still open, so room was made and not waited for.
    assert!(is_answered(&mut idle[399], "ann").await);
}

#[tokio::test]
async fn only_the_start_of_a_malformed_answer_is_kept_and_a_repeat_is_still_known() {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("two", v1::ProblemKind::Solve), vec![test(EASY); 2]).await.unwrap();
    let (long_and_right, junk) =
        (format!("{FULL}\n# {}", "x".repeat(9_000)), format!("?{}", "я".repeat(9_000)));
    let request = |junk: &str| v1::SubmitRequest {
        request_id: "once".into(),
        ..submission("two", &[&long_and_right, junk])
    };
    let first = judge.by("ann").submit(request(&junk)).await.unwrap();
    assert_eq!(first.verdict(), v1::Verdict::Malformed);

    let judge = judge.restart().await;
    let kept = judge.admin.submission(first.id).await.unwrap().answers;
    let start = Some(v1::answer::Content::Output(junk[..4_095].into()));
    assert_eq!(kept, [answer(1, &long_and_right), v1::Answer { content: start, cut: true, ..answer(2, "") }]);
    assert_eq!(judge.by("ann").submit(request(&junk)).await.unwrap(), first);
    refused(judge.by("ann").submit(request(&format!("{junk}!"))).await, AlreadyExists, "other content");
}

#[tokio::test]
async fn a_cut_answer_stays_malformed_in_a_rejudge_though_its_start_is_right() {
    let judge = Judge::playing(contest()).await;
    let id = judge.play(1, "ann", "A", &[&format!("{FULL}\n# {}\n{FULL}", "x".repeat(5_000))]).await.id;
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.submission(id).await.unwrap().verdict(), v1::Verdict::Malformed);
}

#[tokio::test]
async fn what_one_contestant_stores_is_bounded_through_a_restart() {
    let with_one_mebibyte = |config: Config| config.contestant_storage_mb(NonZeroU32::MIN);
    let judge = Judge::playing(contest()).await.restart_with(with_one_mebibyte).await;
    let wrong_and_long = format!("{}\n# {}", wrong(), "x".repeat(300_000));
    for second in 0..4 {
        judge.play(10 * second, "ann", "A", &[&wrong_and_long]).await;
        judge.admin.submit(replayed("bob", 0, "A", &[&wrong_and_long])).await.unwrap();
    }
    let assert_only_ann_is_refused = async |judge: &Judge| {
        refused(judge.by("ann").submit(submission("B", &[FULL])).await, FailedPrecondition, "limit of 1 MiB");
        assert_eq!(judge.by("bob").verdict("B", &[FULL]).await, v1::Verdict::Accepted);
    };
    assert_only_ann_is_refused(&judge).await;
    let judge = judge.restart_with(with_one_mebibyte).await;
    assert_only_ann_is_refused(&judge).await;

    // Large tests need large answers.
    let large = text_test(&"7 ".repeat(50_000));
    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), large).await.unwrap();
    assert_eq!(judge.by("ann").verdict("B", &[FULL]).await, v1::Verdict::Accepted);
}

/// Whatever reads it on the side lane finds that an hour has passed in the lane's queue.
struct SlowSideLane;

impl Clock for SlowSideLane {
    fn now(&self) -> SystemTime {
        let has_waited = std::thread::current().name() == Some("side-lane");
        at(if has_waited { 3_700 } else { 100 }).unwrap().try_into().unwrap()
    }
}

#[tokio::test]
async fn a_large_submission_counts_at_its_arrival_however_long_it_then_waits() {
    let start = async || {
        Judge::playing(contest()).await.restart_with(|config| config.clock(Arc::new(SlowSideLane))).await
    };
    let large = submission("A", &[&format!("{FULL}\n# {}", "x".repeat(600_000))]);
    let judge = start().await;
    assert_eq!(judge.by("ann").submit(large.clone()).await.unwrap().submit_time, at(100));
    let judge = start().await;
    assert_eq!(judge.by("bob").submit_batch(vec![large]).await[0].as_ref().unwrap().submit_time, at(100));
}
