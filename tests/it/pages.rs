//! The pages' HTML, gRPC-Web and the live leaderboard.

use crate::support::{
    http::{bearer, http},
    *,
};

#[tokio::test]
async fn a_watcher_gets_the_top_and_its_own_row_and_skips_to_the_newest() {
    let judge = Judge::playing(contest()).await;
    let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), top: 1, ..Default::default() };
    let mut updates = judge.by("cy").contest().watch_leaderboard(request).await.unwrap().into_inner();
    let first = in_time("the first update", updates.message()).await.unwrap().unwrap();
    judge.by("bob").submit_batch(["A", "B"].map(|problem| submission(problem, &[FULL])).to_vec()).await;
    let next = in_time("the next update", updates.message()).await.unwrap().unwrap();
    assert_eq!(
        (next.version - first.version, next.rows.len(), next.rows[0].solved, next.own_row.unwrap().rank),
        (2, 1, 2, 2)
    );
    let _judge = judge.restart().await;
    refused(in_time("the watch to end", updates.message()).await, tonic::Code::Unavailable, "stopping");
}

#[tokio::test]
async fn names_stay_text_in_the_html_and_each_page_has_the_security_policy() {
    let judge = Judge::playing(v1::Contest { title: "<i>".into(), ..contest() }).await;
    for path in ["/", "/contests/%3Ci%3E", "/contests/%3Ci%3E/play", "/contests/%3Ci%3E/jury"] {
        let (_, page) = http(&judge.url, &format!("GET {path}"), &bearer(&judge.tokens["bob"]), b"").await;
        assert!(
            page.contains("&#60;i&#62;") && !page.contains("<i>") && page.contains("default-src 'none'"),
            "{page}"
        );
    }
    assert_eq!(http(&judge.url, "GET /nothing", &[], b"").await.0, 404);
}

#[tokio::test]
async fn grpc_web_is_open_to_the_allowed_origin_alone() {
    let judge = Judge::start_with(|config| config.allow_origin("https://ours.example")).await;
    let path = "/sudoku_judge.v1.ContestService/WhoAmI";
    for (origin, is_allowed) in [("https://ours.example", true), ("https://theirs.example", false)] {
        let preflight = [format!("origin: {origin}"), "access-control-request-method: POST".into()];
        assert_eq!(
            http(&judge.url, &format!("OPTIONS {path}"), &preflight, b"")
                .await
                .1
                .contains("access-control-allow-origin"),
            is_allowed
        );
    }
    let headers =
        ["content-type: application/grpc-web+proto".into(), format!("authorization: Bearer {ADMIN_TOKEN}")];
    let (_, reply) = http(&judge.url, &format!("POST {path}"), &headers, &[0; 5]).await;
    assert!(reply.contains("\x08\x03") && reply.contains("grpc-status:0"), "{reply:?}");
}
