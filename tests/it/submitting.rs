//! Retries, timing, tries and listings.

use futures_util::future::join_all;
use tonic::Code;

use crate::support::*;

fn with_id(id: &str, answer: &str) -> v1::SubmitRequest {
    v1::SubmitRequest { request_id: id.into(), ..submission("A", &[answer]) }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_request_id_sent_many_times_at_once_stores_one_submission() {
    let judge = Judge::playing(contest()).await;
    let ann = judge.by("ann");
    let replies = join_all((0..40).map(|_| ann.submit(with_id("x", &wrong())))).await;
    assert!(replies.iter().all(|reply| reply.as_ref().unwrap() == replies[0].as_ref().unwrap()));
    assert_eq!((judge.admin.submissions().await.len(), judge.anyone.row("ann").await.cells[0].tries), (1, 1));
}

#[tokio::test]
async fn a_repeat_gets_the_first_result_after_a_restart_and_after_the_end() {
    let judge = Judge::playing(contest()).await;
    let first = judge.by("ann").submit(with_id("x", FULL)).await.unwrap();
    judge.set_time(9_000);
    let judge = judge.restart().await;
    assert_eq!(judge.by("ann").submit(with_id("x", FULL)).await.unwrap(), first);
    refused(judge.by("ann").submit(with_id("x", EASY)).await, Code::AlreadyExists, "other content");
    // Other callers and participants have ids of their own.
    assert_eq!(judge.by("bob").submit(with_id("x", FULL)).await.unwrap().id, 2);
    assert_eq!(
        judge
            .admin
            .submit(v1::SubmitRequest { participant_id: "ann".into(), ..with_id("x", FULL) })
            .await
            .unwrap()
            .id,
        3
    );
}

#[tokio::test]
async fn one_bad_item_never_fails_its_neighbours() {
    let judge = Judge::playing(contest()).await;
    let twice = v1::SubmitRequest { answers: vec![answer(1, FULL), answer(1, FULL)], ..submission("A", &[]) };
    let batch = vec![
        with_id("x", FULL),
        submission("Z", &[FULL]),
        with_id("x", FULL),
        with_id("x", EASY),
        twice,
        submission("A", &[FULL, FULL]),
        with_id("y", EASY),
    ];
    let results = judge.by("ann").submit_batch(batch).await;
    let summary: Vec<_> = results
        .iter()
        .map(|result| result.as_ref().map(|stored| stored.id).map_err(|failure| failure.reason.as_str()))
        .collect();
    assert_eq!(
        summary,
        [
            Ok(1),
            Err("NOT_FOUND"),
            Ok(1),
            Err("REQUEST_ID_REUSED"),
            Err("INVALID_FIELD"),
            Err("INVALID_FIELD"),
            Ok(2)
        ]
    );
    assert_eq!(judge.admin.submissions().await.len(), 2);
}

#[tokio::test]
async fn early_is_refused_and_late_stays_practice_after_an_extension() {
    let judge = Judge::playing(v1::Contest { start_time: at(60), ..contest() }).await;
    refused(judge.by("ann").submit(submission("A", &[FULL])).await, Code::FailedPrecondition, "starts at");
    refused(judge.by("ann").tests("A").await, Code::FailedPrecondition, "starts at");
    assert!(!judge.play(60, "ann", "A", &[FULL]).await.practice);
    refused(
        judge.admin.submit(replayed("bob", 59, "A", &[FULL])).await,
        Code::FailedPrecondition,
        "starts at",
    );
    refused(
        judge.admin.submit(replayed("bob", 61, "A", &[FULL])).await,
        Code::InvalidArgument,
        "in the future",
    );
    refused(
        judge.by("bob").submit(replayed("bob", 60, "A", &[FULL])).await,
        Code::PermissionDenied,
        "submit_time",
    );
    refused(
        judge.by("bob").submit(replayed("cy", 60, "A", &[FULL])).await,
        Code::PermissionDenied,
        "somebody else",
    );
    assert!(judge.play(3600, "bob", "A", &[FULL]).await.practice);
    judge.admin.update_contest(v1::Contest { end_time: at(7200), ..contest() }, &["end_time"]).await.unwrap();
    assert!(!judge.play(3660, "cy", "A", &[FULL]).await.practice);
    assert_eq!(judge.restart().await.anyone.standings().await, ["1 ann 1 0 0", "2 cy 1 60 0", "3 bob 0 0 0"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_cap_on_tries_holds_under_a_race_and_spares_the_malformed() {
    let judge = Judge::playing(contest()).await;
    judge
        .admin
        .update_problem(v1::Problem { id: "A".into(), max_tries: Some(3), ..Default::default() }, &[])
        .await
        .unwrap();
    let (ann, wrong) = (judge.by("ann"), wrong());
    assert_eq!(ann.verdict("A", &["?"]).await, v1::Verdict::Malformed);
    let replies = join_all((0..20).map(|_| ann.submit(submission("A", &[&wrong])))).await;
    assert_eq!(replies.iter().filter(|reply| reply.is_ok()).count(), 3);
    refused(ann.submit(submission("A", &[FULL])).await, Code::FailedPrecondition, "which allows 3");
    assert!(judge.play(3600, "ann", "A", &[FULL]).await.practice);
}

#[tokio::test]
async fn listings_filter_and_page_in_the_order_that_counts() {
    let judge = Judge::playing(contest()).await;
    judge.set_time(1000);
    let run = |nth: i64| {
        replayed(
            ["ann", "bob", "cy"][nth as usize % 3],
            nth * 37 % 20,
            ["A", "B"][nth as usize % 2],
            &[[FULL, EASY, "?"][nth as usize % 5 % 3]],
        )
    };
    let mut all: Vec<_> =
        judge.admin.submit_batch((0..60).map(run).collect()).await.into_iter().map(Result::unwrap).collect();
    all.sort_by_key(|one| (one.submit_time.unwrap().seconds, one.id));
    for choice in 0..32 {
        let on = |bit: u32| choice >> bit & 1 == 1;
        let text = |bit, text: &str| if on(bit) { text.to_owned() } else { String::new() };
        let filter = v1::ListSubmissionsRequest {
            participant_id: text(0, "bob"),
            problem_id: text(1, "A"),
            verdict: if on(2) { v1::Verdict::Accepted.into() } else { 0 },
            start_time: at(5).filter(|_| on(3)),
            end_time: at(15).filter(|_| on(3)),
            newest_first: on(4),
            page_size: 4,
            ..Default::default()
        };
        let wanted = |one: &&v1::Submission| {
            let is_within =
                (at(5).unwrap().seconds..at(15).unwrap().seconds).contains(&one.submit_time.unwrap().seconds);
            [
                one.participant_id == "bob",
                one.problem_id == "A",
                one.verdict() == v1::Verdict::Accepted,
                is_within,
            ]
            .into_iter()
            .zip(0..)
            .all(|(is, bit)| is || !on(bit))
        };
        let mut expected: Vec<_> = all.iter().filter(wanted).map(|one| one.id).collect();
        assert!(!expected.is_empty(), "{choice:05b}");
        if on(4) {
            expected.reverse();
        }
        assert_eq!(
            judge.admin.submissions_where(filter).await.iter().map(|one| one.id).collect::<Vec<_>>(),
            expected,
            "{choice:05b}"
        );
    }
    assert!(judge.by("cy").submissions().await.iter().map(|one| one.participant_id.as_str()).eq(["cy"; 20]));
    refused(judge.by("cy").submission(1).await, Code::NotFound, "no submission");

    let first = v1::ListSubmissionsRequest { contest_id: "c".into(), page_size: 1, ..Default::default() };
    let page_token =
        judge.admin.contest().list_submissions(first.clone()).await.unwrap().into_inner().next_page_token;
    let other_filter = v1::ListSubmissionsRequest { page_token, problem_id: "A".into(), ..first };
    refused(judge.admin.contest().list_submissions(other_filter).await, Code::InvalidArgument, "page_token");
}

#[tokio::test]
async fn an_answer_to_a_deleted_problem_is_refused_at_no_cost_by_the_one_that_has_its_id() {
    let judge = Judge::playing(contest()).await;
    let answer_to = |revision| v1::SubmitRequest { revision, ..submission("A", &[FULL]) };
    let deletion = v1::DeleteProblemRequest { contest_id: "c".into(), problem_id: "A".into() };
    judge.admin.admin().delete_problem(deletion).await.unwrap();
    let judge = judge.restart().await;
    let again = judge
        .admin
        .add_problem(problem("A", v1::ProblemKind::Solve), vec![test(&".".repeat(16))])
        .await
        .unwrap();
    assert_eq!(again.revision, 2);
    let judge = judge.restart().await;
    refused(judge.by("ann").submit(answer_to(1)).await, tonic::Code::Aborted, "at revision 2");
    assert_eq!(judge.admin.submissions().await, []);

    let deletion = v1::DeleteContestRequest { contest_id: "c".into(), ..Default::default() };
    judge.admin.admin().delete_contest(deletion).await.unwrap();
    let ann = judge.anyone.with_token(&judge.admin.set_up(contest()).await["ann"]);
    refused(ann.submit(answer_to(2)).await, tonic::Code::Aborted, "at revision 3");
    assert_eq!(ann.submit(answer_to(3)).await.unwrap().verdict(), v1::Verdict::Accepted);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_spends_no_try_on_a_board_for_a_puzzle_that_was_replaced() {
    let judge = Judge::playing(contest()).await;
    let desk = judge.desk();
    let swap = |board: &str| board.replace('1', "x").replace('2', "1").replace('x', "2");
    desk.write("new.in", swap(EASY));
    desk.run("problem replace-tests c A new.in").ok();
    let stale = desk.run_as(&judge.tokens["ann"], "submit c A", FULL);
    assert!(stale.status == Some(1) && stale.errors.contains("nothing was submitted"), "{stale:?}");
    assert!(judge.admin.submissions().await.is_empty());
    assert!(desk.run_as(&judge.tokens["ann"], "submit c A", &swap(FULL)).ok().contains("accepted"));
}
