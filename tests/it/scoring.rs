//! The three scoring rules, and the leaderboard's pages.

use tonic::Code;

use crate::support::*;

#[tokio::test]
async fn accept_wrong_accept_scores_as_the_first_accept() {
    let judge = Judge::playing(contest()).await;
    for (second, answer) in [(30, "?"), (60, EASY), (179, FULL), (300, &wrong()), (400, FULL)] {
        judge.play(second, "ann", "A", &[answer]).await;
    }
    judge.play(500, "ann", "B", &[&wrong()]).await;
    let row = judge.anyone.row("ann").await;
    assert_eq!((row.solved, row.penalty_minutes), (1, 22));
    let cells: Vec<_> =
        row.cells.iter().map(|cell| (cell.tries, cell.solve_minute, cell.first_to_solve)).collect();
    assert_eq!(cells, [(2, Some(2), true), (1, None, false)]);
}

#[tokio::test]
async fn icpc_ties_go_by_the_minute_of_the_last_solve_and_leave_a_gap() {
    let judge = Judge::playing(v1::Contest { penalty_minutes: Some(0), ..contest() }).await;
    judge.admin.enrol(&["dee", "eve"], v1::Role::Contestant).await.unwrap();
    judge.set_time(3000);
    for (who, seconds) in [("cy", [60, 599]), ("bob", [119, 540]), ("dee", [300, 300]), ("ann", [0, 600])] {
        for (problem, second) in ["A", "B"].into_iter().zip(seconds) {
            judge.admin.submit(replayed(who, second, problem, &[FULL])).await.unwrap();
        }
    }
    judge.admin.submit(replayed("dee", 10, "A", &[EASY])).await.unwrap();
    assert_eq!(
        judge.anyone.standings().await,
        ["1 dee 2 10 0", "2 bob 2 10 0", "2 cy 2 10 0", "4 ann 2 10 0", "5 eve 0 0 0"]
    );
    assert_eq!(judge.anyone.row("cy").await.rank, 2);
}

fn in_group(group: impl ToString) -> v1::Test {
    v1::Test { group: group.to_string(), ..test(EASY) }
}

#[tokio::test]
async fn each_ioi_group_keeps_its_best_and_a_missing_answer_scores_nothing() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    let groups = [("small", 30), ("large", 50)]
        .map(|(name, points)| v1::Group { name: name.into(), points: Some(points), ..Default::default() })
        .to_vec();
    let tests = vec![in_group("small"), in_group("large"), in_group("large")];
    judge
        .admin
        .add_problem(v1::Problem { groups, ..problem("G", v1::ProblemKind::Solve) }, tests)
        .await
        .unwrap();
    assert_eq!(judge.play(1, "ann", "G", &[FULL, FULL]).await.points, Some(30));
    assert_eq!(judge.play(2, "bob", "G", &[FULL, FULL, "?"]).await.points, Some(0));
    assert_eq!(judge.play(3, "ann", "G", &[EASY, FULL, FULL]).await.points, Some(50));
    judge.play(900, "cy", "G", &[FULL, FULL, FULL]).await;
    assert_eq!(
        judge.restart().await.anyone.standings().await,
        ["1 ann 1 0 80", "1 cy 1 0 80", "3 bob 0 0 0"]
    );
}

#[tokio::test]
async fn nine_equal_groups_all_passed_give_full_points() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    judge
        .admin
        .add_problem(problem("N", v1::ProblemKind::Solve), (0..9).map(in_group).collect())
        .await
        .unwrap();
    assert_eq!(judge.play(1, "ann", "N", &[FULL; 8]).await.points, Some(88));
    assert_eq!(judge.play(2, "ann", "N", &[FULL; 9]).await.points, Some(100));
    assert_eq!(judge.anyone.row("ann").await.points, 100);
}

#[tokio::test]
async fn ioi_caps_tries_at_words_unless_told_not_to() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    let words = |id, max_tries| v1::Problem { max_tries, ..problem(id, v1::ProblemKind::Valid) };
    assert_eq!(
        judge.admin.add_problem(words("capped", None), vec![test(EASY)]).await.unwrap().effective_max_tries,
        Some(10)
    );
    judge.admin.add_problem(words("free", Some(0)), vec![test(EASY)]).await.unwrap();
    for (id, stored) in [("capped", 10), ("free", 12)] {
        assert_eq!(
            judge
                .by("ann")
                .submit_batch(vec![submission(id, &["false"]); 12])
                .await
                .into_iter()
                .flatten()
                .count(),
            stored
        );
    }
}

#[tokio::test]
async fn puzzle_points_fall_with_each_try_and_ties_go_to_the_earlier_solve_that_scored() {
    let judge = Judge::playing(scored(v1::Scoring::Puzzle)).await;
    let others = ["p0", "p1", "p2", "p3", "p4"];
    judge.admin.enrol(&others, v1::Role::Contestant).await.unwrap();
    judge
        .admin
        .update_problem(v1::Problem { id: "A".into(), points: Some(15), ..Default::default() }, &["points"])
        .await
        .unwrap();
    judge.set_time(3000);
    let solve = async |who: &str, problem: &str, wrong_tries: usize, second: i64| {
        let mut batch = vec![replayed(who, 0, problem, &[EASY]); wrong_tries];
        batch.push(replayed(who, second, problem, &[FULL]));
        judge.admin.submit_batch(batch).await;
    };
    for (wrong_tries, who) in others.into_iter().enumerate() {
        solve(who, "A", wrong_tries, 5).await;
    }
    solve("bob", "B", 0, 10).await;
    solve("bob", "A", 4, 2000).await;
    solve("ann", "B", 0, 11).await;
    let expected = [
        "1 bob 2 0 100",
        "2 ann 1 0 100",
        "3 p0 1 0 15",
        "4 p1 1 0 13",
        "5 p2 1 0 10",
        "6 p3 1 0 6",
        "7 cy 0 0 0",
        "7 p4 1 0 0",
    ];
    assert_eq!(judge.anyone.standings().await, expected);
}

#[tokio::test]
async fn the_pages_of_a_listing_come_from_one_snapshot_or_abort() {
    let judge = Judge::playing(contest()).await;
    let page = async |page_token: &str| {
        judge
            .anyone
            .page(v1::GetLeaderboardRequest {
                page_size: 2,
                page_token: page_token.into(),
                ..Default::default()
            })
            .await
    };
    let first = page("").await.unwrap();
    judge.play(1, "cy", "A", &[FULL]).await;
    let second = page(&first.next_page_token).await.unwrap();
    assert_eq!(
        (second.version, second.rows[0].participant_id.as_str(), second.rows[0].rank, second.rows[0].solved),
        (first.version, "cy", 1, 0)
    );
    // A listing that has got past its first page outlasts any number that are only begun.
    let begun = page("").await.unwrap();
    for second in 2..22 {
        judge.play(second, "ann", "A", &[EASY]).await;
        assert!(page("").await.unwrap().version > first.version);
    }
    assert_eq!(page(&first.next_page_token).await.unwrap(), second);
    refused(page(&begun.next_page_token).await, Code::Aborted, "start again");
}
