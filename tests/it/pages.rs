//! The pages, gRPC-Web and the live leaderboard.

use crate::support::{
    binary::{BINARY, Desk, Ran},
    http::{bearer, http},
    *,
};

#[tokio::test]
async fn a_watcher_gets_the_top_and_its_own_row_and_skips_to_the_newest() {
    let judge = Judge::playing(contest()).await;
    let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), top: 1, unfrozen: false };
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
async fn names_stay_text_and_the_freeze_holds_on_the_pages() {
    let mut seen = Vec::new();
    for frozen in [FULL, EASY] {
        let judge =
            Judge::playing(v1::Contest { title: "<i>".into(), freeze_time: at(60), ..contest() }).await;
        judge
            .admin
            .update_problem(
                v1::Problem { id: "A".into(), statement: "<i>".into(), ..Default::default() },
                &[],
            )
            .await
            .unwrap();
        judge.play(1, "ann", "B", &[FULL]).await;
        judge.play(60, "ann", "A", &[frozen]).await;
        for path in ["/", "/contests/%3Ci%3E", "/parts/c/problems/A"] {
            let (_, page) =
                http(&judge.url, &format!("GET {path}"), &bearer(&judge.tokens["bob"]), b"").await;
            assert!(
                page.contains("&#60;i&#62;") && !page.contains("<i>") && page.contains("default-src 'none'"),
                "{page}"
            );
        }
        for path in ["board", "desk"] {
            let (_, part) =
                http(&judge.url, &format!("GET /parts/c/{path}"), &bearer(&judge.tokens["bob"]), b"").await;
            seen.push(part.split_once("\r\n\r\n").unwrap().1.to_owned());
        }
        assert_eq!(http(&judge.url, "GET /nothing", &[], b"").await.0, 404);
    }
    assert!(
        seen[..2] == seen[2..] && seen[0].contains("0 + 1 pending") && seen[0].contains("<svg"),
        "{seen:#?}"
    );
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

#[test]
#[ignore = "needs Chromium, and Node.js with playwright-core on NODE_PATH"]
fn a_contestant_solves_a_puzzle_in_the_browser() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.write("easy.txt", EASY);
    desk.run("contest create c --end +1h").ok();
    desk.run("problem create c A --kind solve easy.txt").ok();
    desk.run("problem create c B --kind valid easy.txt").ok();
    let credentials = desk.run("participant create c ann --name '<b>Ann</b>' --json").json();
    let mut node = std::process::Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/browser.cjs"));
    desk.write("other.txt", full_with(&[(80, '.')]));
    let token = credentials["credentials"][0]["token"].as_str().unwrap();
    node.current_dir(desk.path(""))
        .env("SUDOKU_JUDGE_TOKEN", ADMIN_TOKEN)
        .env("SUDOKU_JUDGE_SERVER", &desk.url);
    Ran::of(node.args([BINARY, token, FULL]), "").ok();
    let stored = desk.run("submissions c --json").json()["submissions"].take();
    let outcomes = stored
        .as_array()
        .unwrap()
        .iter()
        .map(|one| format!("{} {} {}", one["problem_id"], one["verdict"], one["practice"]));
    assert_eq!(
        outcomes.map(|outcome| outcome.replace('"', "")).collect::<Vec<_>>(),
        [
            "A VERDICT_WRONG_ANSWER false",
            "A VERDICT_ACCEPTED false",
            "B VERDICT_ACCEPTED false",
            "A VERDICT_INCOMPLETE true",
            "A VERDICT_INCOMPLETE false"
        ]
    );
}
