//! Past a limit comes a refusal that names it, and the others are still served.

use tonic::Code::{InvalidArgument, ResourceExhausted};

use crate::support::{binary::run, *};

#[tokio::test]
async fn each_size_limit_is_named() {
    let judge = Judge::playing(contest()).await;
    let (ann, admin) = (judge.by("ann"), &judge.admin);
    refused(
        ann.submit(submission("A", &[&"1".repeat(5 << 20)])).await,
        ResourceExhausted,
        "limit of 4194304 request bytes",
    );
    refused(
        ann.submit(v1::SubmitRequest { request_id: "x".repeat(129), ..submission("A", &[]) }).await,
        InvalidArgument,
        "limit of 128",
    );
    for (count, cause) in [(1_001, "limit of 1000"), (100_000, "limit of 20000 list items")] {
        let batch =
            v1::BatchSubmitRequest { contest_id: "c".into(), requests: vec![Default::default(); count] };
        refused(ann.contest().batch_submit(batch).await, InvalidArgument, cause);
    }
    let boards = |count| v1::CheckSolvedRequest {
        text: format!("{}\n", "1".repeat(81)).repeat(count),
        ..Default::default()
    };
    refused(admin.checker().check_solved(boards(10_001)).await, InvalidArgument, "limit of 10000 boards");
    // The client would refuse a reply past 4 MiB.
    assert!(
        admin.checker().check_solved(boards(10_000)).await.unwrap().into_inner().results[9_999]
            .conflicts_omitted
    );
    refused(
        admin.add_problem(problem("P", v1::ProblemKind::Valid), vec![test(EASY); 1_001]).await,
        InvalidArgument,
        "limit of 1000",
    );
    refused(
        admin.update_contest(v1::Contest { title: "x".repeat(201), ..contest() }, &[]).await,
        InvalidArgument,
        "limit of 200",
    );
    run("check valid", "1".repeat(5 << 20)).fails(2, "limit of 4194304 bytes");
    assert_eq!(ann.verdict("A", &[FULL]).await, v1::Verdict::Accepted);
}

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

    let watch = async |who: &str| {
        judge
            .by(who)
            .contest()
            .watch_leaderboard(v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() })
            .await
    };
    let _open = futures_util::future::try_join_all((0..16).map(|_| watch("ann"))).await.unwrap();
    refused(watch("ann").await, ResourceExhausted, "16 watchers a token");
    assert!(watch("bob").await.is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn idle_connections_make_way() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let mut desk = binary::Desk::new();
    let server = desk.serve();
    prlimit(
        Some(Pid::from_child(&server.child)),
        Resource::Nofile,
        Rlimit { current: Some(64), maximum: Some(64) },
    )
    .unwrap();
    let idle: Vec<_> = (0..200)
        .map(|_| std::net::TcpStream::connect(desk.url.trim_start_matches("http://")).unwrap())
        .collect();
    desk.run("contest create c --end +1h").ok();
    // The newest is still open, so room was made and not waited for.
    idle[199].set_nonblocking(true).unwrap();
    assert_eq!(idle[199].peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}
