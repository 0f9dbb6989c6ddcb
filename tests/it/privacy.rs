//! Nothing that a rival can read depends on a private attribute or a private question.

use tonic::Code;

use crate::support::{feed::Viewer, rivals::seen_by_rivals, *};

fn with_public_class() -> v1::Contest {
    v1::Contest { public_attributes: vec!["class".into()], ..contest() }
}

/// What bob's pages are sent when they open.
async fn shown_on_pages(judge: &Judge) -> Vec<String> {
    let mut shown = Vec::new();
    for path in [
        "/live/contests/c/board",
        "/live/contests/c/board?where=%7B%22class%22:%5B%229A%22%5D%7D",
        "/live/contests/c/desk",
    ] {
        let mut viewer = Viewer::open(&judge.url, path, &judge.tokens["bob"]).await.unwrap();
        viewer.change().await;
        shown.push(serde_json::to_string(&viewer.parts).unwrap());
    }
    shown
}

#[tokio::test(flavor = "multi_thread")]
async fn contests_that_differ_only_in_private_attributes_and_questions_look_the_same_to_a_rival() {
    let mut histories = Vec::new();
    for has_secrets in [false, true] {
        let mut judge = Judge::playing(with_public_class()).await;
        judge.admin.give_attributes("ann", &[("class", "9A")]).await.unwrap();
        judge.play(10, "ann", "A", &[FULL]).await;
        if has_secrets {
            judge.admin.give_attributes("ann", &[("school", "North"), ("diet", "none")]).await.unwrap();
            judge.admin.give_attributes("bob", &[("school", "South")]).await.unwrap();
            judge.by("cy").ask("B", "Unanswered").await.unwrap();
            judge.by("ann").ask("A", "Private").await.unwrap();
            judge.admin.answer("ann/1", "Hush", v1::Audience::Asker).await.unwrap();
        }
        let public = judge.by("ann").ask("A", "Public").await.unwrap();
        judge.admin.answer(&public.id, "Hear all", v1::Audience::Everybody).await.unwrap();
        judge.by("bob").ask("A", "His own").await.unwrap();

        let mut seen = Vec::new();
        for _ in 0..2 {
            seen.extend(shown_on_pages(&judge).await);
            seen.extend(seen_by_rivals(&judge).await);
            judge = judge.restart().await;
        }
        assert!(["9A", "Hear all", "His own"].iter().all(|text| seen.concat().contains(text)));
        assert_eq!(judge.admin.row("ann").await.attributes.contains_key("school"), has_secrets);
        histories.push(seen);
    }
    assert_eq!(histories[0].len(), histories[1].len());
    for (plain, with_secrets) in histories[0].iter().zip(&histories[1]) {
        assert_eq!(plain, with_secrets);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_jury_filters_by_a_private_attribute() {
    let mut judge = Judge::playing(with_public_class()).await;
    let juror = judge.add_juror().await;
    let runner = judge.add_runner().await;
    judge.admin.give_attributes("ann", &[("class", "9A"), ("school", "North")]).await.unwrap();
    let board =
        |name| v1::GetLeaderboardRequest { attributes: attributes(&[(name, "North")]), ..Default::default() };
    assert_eq!(juror.page(board("School")).await.unwrap().total_rows, 1);

    for api in [judge.by("ann"), runner] {
        refused(api.page(board("School")).await, Code::PermissionDenied, "not public");
        let attributes = board("school").attributes;
        let watch = v1::WatchLeaderboardRequest {
            contest_id: "c".into(),
            attributes: attributes.clone(),
            ..Default::default()
        };
        refused(api.contest().watch_leaderboard(watch).await, Code::PermissionDenied, "not public");
        let list = v1::ListSubmissionsRequest { contest_id: "c".into(), attributes, ..Default::default() };
        refused(api.contest().list_submissions(list).await, Code::PermissionDenied, "not public");
    }
    assert!(judge.anyone.page(board("school")).await.is_err());
    let page = Viewer::open(
        &judge.url,
        "/live/contests/c/board?where=%7B%22school%22:%5B%22North%22%5D%7D",
        &judge.tokens["ann"],
    )
    .await;
    assert_eq!(page.err(), Some(403));
    for line in ["leaderboard c --by school", "export c --format csv --attributes school"] {
        judge.desk().run_as(&judge.tokens["ann"], line, "").fails(2, "that you may read");
    }
}

#[tokio::test]
async fn a_watch_by_an_attribute_ends_when_that_becomes_private() {
    let judge = Judge::playing(with_public_class()).await;
    let request = v1::WatchLeaderboardRequest {
        contest_id: "c".into(),
        attributes: attributes(&[("class", "9A")]),
        ..Default::default()
    };
    let mut stream = judge.by("bob").contest().watch_leaderboard(request).await.unwrap().into_inner();
    in_time("the first update", stream.message()).await.unwrap();
    judge.admin.update_contest(contest(), &["public_attributes"]).await.unwrap();
    judge.admin.give_attributes("ann", &[("class", "9A")]).await.unwrap();
    refused(in_time("the watch to end", stream.message()).await, Code::PermissionDenied, "not public");
}

#[tokio::test]
async fn an_old_page_token_does_not_show_an_attribute_that_has_become_private() {
    let judge = Judge::playing(with_public_class()).await;
    judge.admin.give_attributes("bob", &[("class", "9B")]).await.unwrap();
    let first = v1::GetLeaderboardRequest { page_size: 1, ..Default::default() };
    let page_token = judge.anyone.page(first.clone()).await.unwrap().next_page_token;
    judge.admin.update_contest(contest(), &["public_attributes"]).await.unwrap();
    refused(
        judge.anyone.page(v1::GetLeaderboardRequest { page_token, ..first }).await,
        Code::Aborted,
        "gone",
    );
}
