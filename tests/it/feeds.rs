//! What the pages' feeds send, and to whom.

use serde_json::{Value, json};

use crate::support::{
    feed::Viewer,
    http::{bearer, http},
    *,
};

const BOARD: &str = "/live/contests/c/board";
const DESK: &str = "/live/contests/c/desk";

async fn watch(judge: &Judge, path: &str, token: &str) -> Viewer {
    let mut viewer = Viewer::open(&judge.url, path, token).await.unwrap();
    viewer.next().await.unwrap();
    viewer
}

#[tokio::test]
async fn a_viewer_gets_only_the_parts_that_changed_and_ends_up_with_what_a_newcomer_gets() {
    let judge = Judge::playing(contest()).await;
    let mut everybody = watch(&judge, BOARD, "").await;
    let mut searching = watch(&judge, &format!("{BOARD}?search=CY"), "").await;
    judge.play(1, "bob", "A", &[&wrong()]).await;
    assert_eq!(everybody.change().await, ["row bob"]);
    judge.play(2, "bob", "A", &[FULL]).await;
    assert_eq!(everybody.change().await, ["plot", "ranks", "row bob"]);
    assert_eq!(searching.change().await, ["plot", "ranks"]);
    assert_eq!(searching.parts["ranks"], json!([{"id": "cy", "rank": 2}]));

    judge.admin.set_disqualified("ann", true).await;
    assert_eq!(everybody.change().await, ["paging", "ranks", "row ann"]);
    assert_eq!(everybody.parts, watch(&judge, BOARD, "").await.parts);
}

#[tokio::test]
async fn a_frozen_verdict_changes_nothing_that_a_rival_is_fed_and_its_owner_sees_it() {
    let mut seen = Vec::new();
    for frozen in [FULL, EASY] {
        let judge = Judge::playing(v1::Contest { freeze_time: at(60), ..contest() }).await;
        judge.play(1, "ann", "B", &[FULL]).await;
        judge.play(60, "ann", "A", &[frozen]).await;
        let own = watch(&judge, DESK, &judge.tokens["ann"]).await;
        assert_eq!(own.parts["tabs"][0]["solved"], frozen == FULL);
        let board = watch(&judge, BOARD, &judge.tokens["ann"]).await;
        seen.push([board.parts, watch(&judge, DESK, &judge.tokens["bob"]).await.parts]);
    }
    assert_eq!(seen[0], seen[1]);
    assert_eq!(seen[0][0]["row ann"]["cells"][0]["pending"], 1);
}

#[tokio::test]
async fn only_the_jury_learns_the_problems_before_the_start() {
    let judge = Judge::playing(v1::Contest { start_time: at(60), ..contest() }).await;
    // The admin comes first, so it is their look at the standings that the others share.
    let _admins = watch(&judge, BOARD, ADMIN_TOKEN).await;
    let mut page = watch(&judge, BOARD, "").await;
    assert_eq!(page.parts["columns"]["problems"], json!([]));
    assert_eq!(watch(&judge, DESK, &judge.tokens["ann"]).await.parts["tabs"], json!([]));
    for (api, count) in [(judge.anyone.clone(), 0), (judge.by("ann"), 0), (judge.admin.clone(), 2)] {
        let board = api.board().await;
        let update = api.watch().await.unwrap().message().await.unwrap().unwrap();
        let request = v1::GetStatisticsRequest { contest_id: "c".into(), ..Default::default() };
        let statistics = api.contest().get_statistics(request).await.unwrap().into_inner().problems;
        let own_cells = update.own_row.map_or(count, |row| row.cells.len());
        let cells = [&board.rows[0], &update.rows[0], &api.row("bob").await].map(|row| row.cells.len());
        assert_eq!(
            [board.problem_ids.len(), update.problem_ids.len(), statistics.len(), own_cells],
            [count; 4]
        );
        assert_eq!(cells, [count; 3]);
    }

    let mut updates = judge.anyone.watch().await.unwrap();
    updates.message().await.unwrap();
    judge.set_time(60);
    assert_eq!(in_time("the start", updates.message()).await.unwrap().unwrap().problem_ids, ["A", "B"]);
    page.change().await;
    assert_eq!(page.parts["columns"]["problems"], json!(["A", "B"]));
}

#[tokio::test]
async fn a_feed_ends_with_its_viewers_access_and_counts_among_their_watchers() {
    let judge = Judge::playing(contest()).await;
    let mut viewers = vec![watch(&judge, BOARD, "").await];
    for path in [BOARD, DESK].repeat(8) {
        viewers.push(watch(&judge, path, &judge.tokens["ann"]).await);
    }
    assert_eq!(Viewer::open(&judge.url, BOARD, &judge.tokens["ann"]).await.err(), Some(429));
    let mut bobs = watch(&judge, BOARD, &judge.tokens["bob"]).await;

    let private = v1::Contest { visibility: v1::ContestVisibility::Participants.into(), ..contest() };
    judge.admin.update_contest(private, &["visibility"]).await.unwrap();
    let reset = v1::ResetTokensRequest { contest_id: "c".into(), participant_ids: vec!["ann".into()] };
    judge.admin.admin().reset_tokens(reset).await.unwrap();
    judge.play(1, "bob", "A", &[FULL]).await;
    assert!(bobs.change().await.contains(&"row bob".to_owned()));
    for mut viewer in viewers {
        in_time("a feed to end", async {
            while let Some(changed) = viewer.next().await {
                assert_eq!(changed, [""; 0]);
            }
        })
        .await;
    }
    let list = watch(&judge, "/live/contests", ADMIN_TOKEN).await;
    assert_eq!(list.parts["contests"], Value::Array(Vec::new()));
}

#[tokio::test]
async fn a_request_that_cannot_be_read_is_refused_in_the_judges_own_words() {
    let judge = Judge::playing(contest()).await;
    let too_large = vec![b' '; 5 << 20];
    let long_search = format!("GET {BOARD}?search={}", "a".repeat(201));
    for (request, body, status, message) in [
        ("GET /live/contests/c/board?page=x", &b""[..], 400, "the judge cannot read this request"),
        ("GET /parts/c/submissions/x", b"", 400, "the judge cannot read this request"),
        ("GET /contests/%FF", b"", 400, "the judge cannot read this request"),
        ("POST /parts/c/problems/A/reading", b"{", 400, "the judge cannot read this request"),
        ("POST /parts/c/problems/A/reading", b"{}", 422, "the judge cannot read this request"),
        ("POST /parts/c/problems/A/reading", &too_large, 413, "past the limit of 4194304 request bytes"),
        (&long_search, b"", 400, "search: past the limit of 200 characters"),
    ] {
        let reply = http(&judge.url, request, &bearer(&judge.tokens["ann"]), body).await;
        assert!(reply.0 == status && reply.1.contains(message), "{request}: {}", reply.1);
    }
}

#[tokio::test]
async fn a_file_is_read_only_for_a_test_that_its_contestant_may_read() {
    let judge = Judge::playing(contest()).await;
    let hidden = v1::Test { visibility: v1::TestVisibility::Hidden.into(), ..test(EASY) };
    judge.admin.replace_tests("A", vec![test(EASY), hidden]).await;
    for (revision, test, status) in [(2, 1, 200), (2, 2, 404), (2, 3, 404), (1, 1, 409)] {
        let body = json!({"revision": revision, "test": test, "base64": "MQ=="}).to_string();
        let headers = bearer(&judge.tokens["ann"]);
        let reply = http(&judge.url, "POST /parts/c/problems/A/reading", &headers, body.as_bytes()).await;
        assert_eq!(reply.0, status, "{}", reply.1);
    }
}
