//! One caller who takes all that they can is refused by name, and the others are still served.

use futures_util::{StreamExt, future::try_join_all, stream::FuturesUnordered};
use tonic::Code::ResourceExhausted;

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
    for (token, most) in [(None, 5_000), (Some(ADMIN_TOKEN), 10_000)] {
        let connect = || token.into_iter().fold(Api::connect(&judge.url), |api, token| api.with_token(token));
        while watchers.len() < most {
            watchers.extend(open(&connect(), (most - watchers.len()).min(1_000)).await);
        }
        refused(connect().watch().await, ResourceExhausted, &format!("limit of {most} watchers"));
    }
}

#[tokio::test]
async fn unread_replies_are_bounded_for_a_caller_and_in_all() {
    let judge = Judge::playing(contest()).await;
    let mebibyte = format!("{EASY}\n# {}", "x".repeat((1 << 20) - 100));
    judge.admin.add_problem(problem("big", v1::ProblemKind::Valid), vec![test(&mebibyte)]).await.unwrap();
    let hoarders: Vec<_> = (0..10).map(|nth| format!("hoarder{nth}")).collect();
    let mut unread = Vec::new();
    for token in judge.admin.enrol(&hoarders, v1::Role::Contestant).await.unwrap().values() {
        let channel = tonic::transport::Channel::from_shared(judge.url.clone()).unwrap();
        let channel = channel.initial_stream_window_size(1 << 14).connect_lazy();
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
        outcomes.push(async { reply?.message().await }.await);
    }
    assert_eq!(outcomes.iter().flatten().count(), 127);
    refused(outcomes.pop().unwrap(), ResourceExhausted, "limit of 134217728 bytes in flight");
    refused(outcomes.remove(15), ResourceExhausted, "limit of 16777216 bytes in flight a caller");
    assert_eq!(judge.by("ann").tests("big").await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_callers_reads_wait_in_a_line_of_their_own() {
    let judge = Judge::playing(contest()).await;
    let (ann, request) = (judge.by("ann"), v1::GetContestRequest { contest_id: "c".into() });
    let mut under_way = Vec::new();
    for _ in 0..4 {
        under_way.push(http::HalfSent::call(&judge.url, "GetContest", &judge.tokens["ann"], &request).await);
    }
    let mut fifth = std::pin::pin!(ann.board());
    let others = async {
        for _ in 0..5 {
            judge.by("bob").board().await;
        }
        ann.verdict("A", &[FULL]).await
    };
    tokio::select! {
        biased;
        _ = &mut fifth => panic!("the fifth read did not wait"),
        verdict = others => assert_eq!(verdict, v1::Verdict::Accepted),
    }
    under_way.remove(0).finish().await;
    assert_eq!(fifth.await.rows[0].solved, 1);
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
    let rows = judge.anyone.watch().await.unwrap().message().await.unwrap().unwrap().rows;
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
    let mut calls: FuturesUnordered<_> = (0..22).map(|_| judge.admin.submit(request.clone())).collect();
    refused(calls.next().await.unwrap(), ResourceExhausted, "write queue is at its limit of 67108864 bytes");
    assert_eq!(judge.anyone.row("ann").await.cells[0].tries, 0);
    drop(resume);
    assert!(calls.all(async |reply| reply.is_ok()).await);
    assert_eq!(judge.anyone.row("ann").await.cells[0].tries, 21);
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
        format!("GET /parts/whose HTTP/1.1\r\nhost: judge\r\nauthorization: Bearer {}\r\n\r\n", tokens[who])
    };
    let is_answered = async |stream: &mut TcpStream, who| {
        stream.write_all(greeting(who).as_bytes()).await.unwrap();
        stream.read(&mut [0; 2048]).await.is_ok_and(|count| count > 0)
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
