//! Past a limit comes a refusal that names it.

use tonic::Code::{InvalidArgument, ResourceExhausted};

use crate::support::{binary::run, http::HalfSent, *};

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
    for (count, cause) in [(1_001, "limit of 1000"), (100_000, "limit of 20000 items")] {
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
async fn items_are_counted_at_every_depth_before_they_take_memory() {
    let judge = Judge::playing(contest()).await;
    for (requests, answers) in [(1, 20_001), (300, 1_000)] {
        let request = v1::SubmitRequest { answers: vec![Default::default(); answers], ..Default::default() };
        let batch = v1::BatchSubmitRequest { contest_id: "c".into(), requests: vec![request; requests] };
        let cause = "answers: past the limit of 20000 items a list or 250000 a request";
        refused(judge.anyone.contest().batch_submit(batch).await, InvalidArgument, cause);
    }
}

#[tokio::test]
async fn a_request_that_pauses_is_refused() {
    let judge = Judge::playing(contest()).await;
    let call = HalfSent::call(&judge.url, "Submit", &judge.tokens["ann"], &submission("A", &[FULL])).await;
    tokio::time::pause();
    tokio::time::advance(std::time::Duration::from_secs(31)).await;
    tokio::time::resume();
    let reply = call.reply().await;
    assert!(
        reply.contains("grpc-status: 8") && reply.contains("paused%20past%20the%20limit%20of%2030"),
        "{reply}"
    );
}
