//! Until their window is over, nothing that somebody can read depends on other people's results.

use serde_json::json;
use tonic::Code;

use super::*;
use crate::support::{
    feed::Viewer,
    http::{bearer, http},
    rivals::{pages_seen_by, seen_by_rivals},
};

/// In the two stories, other people start at other times or never, and get other verdicts. Both have the same number
/// of submissions, because ids are counted for the whole server.
async fn after_story(scoring: v1::Scoring, is_first: bool) -> Judge {
    let bonus_per_minute = if scoring == v1::Scoring::Puzzle { 10 } else { 0 };
    let contest =
        v1::Contest { bonus_per_minute, public_attributes: vec!["class".into()], ..weekend(scoring) };
    let judge = Judge::playing(contest).await;
    if is_first {
        judge.begin(10, "ann").await;
        for (second, problem, answer) in [(20, "A", FULL), (30, "B", FULL), (WINDOW + 10, "A", EASY)] {
            judge.play(second, "ann", problem, &[answer]).await;
        }
    } else {
        judge.begin(500, "cy").await;
        judge.play(600, "cy", "B", &[EASY]).await;
        judge.begin(700, "ann").await;
        judge.play(800, "ann", "B", &["?"]).await;
        judge.play(900, "ann", "A", &[&wrong()]).await;
        judge.admin.overrule(1, v1::Verdict::Accepted).await;
        judge.admin.extend("cy", 600).await.unwrap();
    }
    judge.set_time(DAY);
    judge
}

async fn all_that_is_seen(judge: &Judge) -> Vec<String> {
    let mut seen = seen_by_rivals(judge).await;
    seen.extend(pages_seen_by(judge, &judge.tokens["bob"]).await);
    seen.extend(pages_seen_by(judge, "").await);
    seen
}

#[tokio::test(flavor = "multi_thread")]
async fn twin_contests_look_the_same_to_a_stranger_and_to_somebody_who_has_not_finished() {
    for scoring in SCORINGS {
        let mut twins = Vec::new();
        for is_first in [true, false] {
            let judge = after_story(scoring, is_first).await;
            let mut seen = all_that_is_seen(&judge).await;
            judge.begin(DAY, "bob").await;
            judge.set_time(DAY + WINDOW - 1);
            seen.extend(all_that_is_seen(&judge).await);
            let judge = judge.restart().await;
            seen.extend(all_that_is_seen(&judge).await);
            let own = judge.by("bob").board().await;
            assert!(own.withheld && own.rows.len() == 1 && own.rows[0].solved == 2, "{own:?}");
            judge.set_time(DAY + WINDOW);
            twins.push((seen, judge.by("bob").board().await.rows));
        }
        for (first, second) in twins[0].0.iter().zip(&twins[1].0) {
            assert_eq!(first, second);
        }
        assert_ne!(twins[0].1, twins[1].1);
    }
}

#[tokio::test]
async fn the_results_appear_to_a_watcher_when_their_window_ends_and_to_all_at_the_end() {
    let mut judge = after_story(v1::Scoring::Puzzle, true).await;
    assert_eq!(judge.add_runner().await.board().await.total_rows, 1);
    judge.begin(DAY, "bob").await;
    // The jury's look at the board, which viewers share, must not reach those who may not see it.
    let board = "/live/contests/c/board";
    let mut jurys_page = Viewer::open(&judge.url, board, ADMIN_TOKEN).await.unwrap();
    let mut bobs_page = Viewer::open(&judge.url, board, &judge.tokens["bob"]).await.unwrap();
    let mut watch = judge.by("bob").watch().await.unwrap();
    let mut next_update = async || in_time("an update", watch.message()).await.unwrap().unwrap();
    jurys_page.change().await;
    bobs_page.change().await;
    assert!(jurys_page.parts.contains_key("row ann"));
    assert_eq!(
        Vec::from_iter(bobs_page.parts.keys()),
        ["columns", "contest", "ranks", "row bob", "withheld"]
    );
    assert_eq!(bobs_page.parts["ranks"], serde_json::json!([{"id": "bob", "rank": 0}]));
    assert_eq!(next_update().await.own_row.unwrap().rank, 0);
    judge.play(DAY + 60, "bob", "A", &[FULL]).await;
    assert_eq!(next_update().await.rows[0].solved, 1);
    bobs_page.change().await;
    assert_eq!(bobs_page.parts["row bob"]["solved"], 1);

    judge.set_time(DAY + WINDOW);
    assert_eq!(next_update().await.own_row.unwrap().rank, 2);
    bobs_page.change().await;
    assert!(bobs_page.parts.contains_key("row ann") && !bobs_page.parts.contains_key("withheld"));
    let first_page = v1::GetLeaderboardRequest { page_size: 1, ..Default::default() };
    let page_token = judge.by("bob").page(first_page.clone()).await.unwrap().next_page_token;
    let second_page = v1::GetLeaderboardRequest { page_token, ..first_page };
    refused(judge.anyone.page(second_page).await, Code::Aborted, "snapshot");

    judge.admin.extend("bob", 600).await.unwrap();
    assert!(next_update().await.withheld);
    judge.set_time(WEEKEND);
    assert_eq!(judge.anyone.board().await, judge.admin.board().await);
    assert_eq!(judge.anyone.board().await.total_rows, 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_of_a_puzzle_is_readable_before_ones_start() {
    let mut judge = Judge::start().await;
    let contest = v1::Contest { start_time: at(60), ..with_bonus() };
    judge.tokens = judge.admin.set_up(contest).await;
    let secret = v1::Problem {
        title: "Secret title".into(),
        statement: "Secret statement".into(),
        attachments: vec![v1::Attachment { name: "a.txt".into(), content: b"Secret".into(), size_bytes: 0 }],
        ..problem("Secret", v1::ProblemKind::Solve)
    };
    judge.admin.add_problem(secret, vec![test(EASY)]).await.unwrap();
    judge.by("ann").ask("", "May I print it?").await.unwrap();
    judge.admin.answer("ann/1", "Yes", v1::Audience::Everybody).await.unwrap();
    judge.begin(60, "ann").await;
    judge.by("ann").ask("Secret", "Is it right?").await.unwrap();
    judge.by("ann").ask("", "Is the Secret cage right?").await.unwrap();
    for id in ["ann/2", "ann/3"] {
        judge.admin.answer(id, "Yes", v1::Audience::Everybody).await.unwrap();
    }

    judge.set_time(DAY);
    let seen = all_that_is_seen(&judge).await.join("\n");
    assert!(seen.contains("May I print it?") && !seen.contains("Secret") && !seen.contains(EASY), "{seen}");
    let bob = judge.by("bob");
    for id in ["Secret", "none"] {
        refused(bob.tests(id).await, Code::FailedPrecondition, "not begun");
        refused(bob.ask(id, "What is it?").await, Code::FailedPrecondition, "not begun");
        refused(bob.submit(submission(id, &[FULL])).await, Code::FailedPrecondition, "not begun");
    }
    let body = json!({"revision": 1, "test": 1, "base64": "", "language": "c", "source": ""}).to_string();
    for request in ["GET sheet", "POST reading", "POST trial"] {
        let request = request.replace(' ', " /parts/c/problems/Secret/");
        let (status, reply) =
            http(&judge.url, &request, &bearer(&judge.tokens["bob"]), body.as_bytes()).await;
        assert!(status == 409 && reply.contains("NOT_STARTED"), "{request}: {reply}");
    }

    judge.begin(DAY, "bob").await;
    assert_eq!(bob.clarifications("").await.unwrap().len(), 3);
    assert_eq!(bob.tests("Secret").await.unwrap()[0].input, EASY);
    assert!(judge.anyone.board().await.problem_ids.is_empty());
}

#[tokio::test]
async fn what_the_jury_says_to_all_after_the_start_waits_for_each_solvers_own_start() {
    let judge = Judge::playing(v1::Contest { start_time: at(100), ..with_bonus() }).await;
    let announce = async |text: &str| {
        let request =
            v1::CreateAnnouncementRequest { contest_id: "c".into(), text: text.into(), ..Default::default() };
        judge.admin.admin().create_announcement(request).await.unwrap();
    };
    let heard_by_ann = async || {
        let mut ann = judge.by("ann").contest();
        let request = v1::ListAnnouncementsRequest { contest_id: "c".into(), ..Default::default() };
        let announced = ann.list_announcements(request).await.unwrap().into_inner().announcements;
        let request = v1::ListClarificationsRequest { contest_id: "c".into(), ..Default::default() };
        let answered = ann.list_clarifications(request).await.unwrap().into_inner().clarifications;
        let texts =
            announced.into_iter().map(|one| one.text).chain(answered.into_iter().map(|one| one.answer));
        texts.collect::<Vec<_>>()
    };
    announce("Welcome").await;
    judge.by("bob").ask("", "Any hints?").await.unwrap();

    judge.set_time(100);
    announce("r1c3 is a 3").await;
    judge.admin.answer("bob/1", "r1c1 is a 1", v1::Audience::Everybody).await.unwrap();
    assert_eq!(heard_by_ann().await, ["Welcome"]);

    let postponed = v1::Contest { start_time: at(200), ..with_bonus() };
    judge.admin.update_contest(postponed, &["start_time"]).await.unwrap();
    announce("Postponed").await;
    assert_eq!(heard_by_ann().await, ["Welcome", "Postponed"]);
    judge.begin(200, "ann").await;
    assert_eq!(heard_by_ann().await, ["Welcome", "r1c3 is a 3", "Postponed", "r1c1 is a 1"]);
}
