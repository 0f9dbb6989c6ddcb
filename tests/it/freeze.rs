//! Nothing that a rival can read depends on a frozen verdict.

use tonic::Code;

use crate::support::{rivals::seen_by_rivals, *};

fn freezing(scoring: v1::Scoring) -> v1::Contest {
    v1::Contest { freeze_time: at(1800), ..scored(scoring) }
}

#[tokio::test(flavor = "multi_thread")]
async fn histories_that_differ_only_in_frozen_verdicts_look_the_same_to_a_rival() {
    for scoring in [v1::Scoring::Icpc, v1::Scoring::Ioi, v1::Scoring::Puzzle] {
        let mut histories = Vec::new();
        for (frozen, is_overruled) in [([FULL, FULL, EASY, FULL], false), (["?", EASY, FULL, "?"], true)] {
            let judge = Judge::playing(freezing(scoring)).await;
            judge.play(100, "cy", "A", &[FULL]).await;
            judge.play(200, "ann", "B", &[EASY]).await;
            for (second, (problem, answer)) in (1800..).zip(["A", "B", "B", "A"].into_iter().zip(frozen)) {
                judge.play(second, "ann", problem, &[answer]).await;
            }
            if is_overruled {
                judge.admin.overrule(4, v1::Verdict::Accepted).await;
            }
            let seen = seen_by_rivals(&judge).await;
            assert!(seen[0].contains("pending: 2"), "the rival was not shown the frozen board: {}", seen[0]);
            let judge = judge.restart().await;
            histories.push((seen, seen_by_rivals(&judge).await, judge.admin.unfrozen_board().await.rows));
        }
        assert_eq!((&histories[0].0, &histories[0].1), (&histories[1].0, &histories[1].1));
        assert_ne!(histories[0].2, histories[1].2);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rival_cannot_tell_whether_a_frozen_program_has_been_judged_or_how() {
    for scoring in [v1::Scoring::Icpc, v1::Scoring::Ioi, v1::Scoring::Puzzle] {
        let mut histories = Vec::new();
        for fate in ["pending", "right", "echo", "compile error"] {
            let judge = Judge::taking_programs_in(freezing(scoring)).await;
            let runner = judge.admin.as_runner("one");
            // This one was sent before the freeze, so its verdict is public although it comes later.
            judge.set_time(1799);
            judge.hand_in("cy", "right").await;
            judge.set_time(1800);
            judge.hand_in("ann", fate).await;
            runner.judge_next().await;
            match fate {
                "pending" => {}
                "compile error" => {
                    let report = v1::report_job_request::Report::CompileError("no".into());
                    runner.report(&runner.claim().await, report).await.unwrap();
                }
                _ => _ = runner.judge_next().await,
            }
            assert!(judge.anyone.row("cy").await.cells[2].first_to_solve);
            assert_eq!(judge.anyone.row("ann").await.cells[2].pending, 1);
            let seen = seen_by_rivals(&judge).await;
            histories.push((seen, seen_by_rivals(&judge.restart().await).await));
        }
        for history in &histories[1..] {
            assert_eq!(history, &histories[0]);
        }
    }
}

#[tokio::test]
async fn a_cap_on_tries_does_not_show_whether_a_frozen_one_was_accepted() {
    let judge = Judge::playing(freezing(v1::Scoring::Icpc)).await;
    judge
        .admin
        .update_problem(v1::Problem { id: "A".into(), max_tries: Some(2), ..Default::default() }, &[])
        .await
        .unwrap();
    judge.set_time(1800);
    for (who, first) in [("ann", FULL), ("bob", EASY)] {
        for answer in [first, EASY, EASY] {
            _ = judge.by(who).submit(submission("A", &[answer])).await;
        }
        assert_eq!(judge.anyone.row(who).await.cells[0].pending, 2);
    }
}

#[tokio::test]
async fn frozen_submissions_are_pending_until_the_board_is_unfrozen() {
    let judge = Judge::playing(freezing(v1::Scoring::Icpc)).await;
    judge.play(1799, "bob", "B", &[FULL]).await;
    assert!(!judge.anyone.board().await.frozen);
    for (second, answer) in [(1800, "?"), (1801, FULL), (1802, &wrong())] {
        judge.play(second, "ann", "A", &[answer]).await;
    }
    judge.play(1803, "bob", "B", &[EASY]).await;
    let own = judge.by("ann").row("ann").await.cells.remove(0);
    assert_eq!(own, v1::LeaderboardCell { problem_id: "A".into(), pending: 3, ..Default::default() });
    assert_eq!(judge.anyone.row("bob").await.cells[1].pending, 0);
    refused(judge.admin.unfreeze().await, Code::FailedPrecondition, "ends at");

    judge.play(3600, "cy", "A", &[FULL]).await;
    assert!(judge.anyone.board().await.frozen);
    assert_eq!(judge.anyone.row("cy").await.cells[0].pending, 0);
    judge.admin.unfreeze().await.unwrap();
    assert_eq!(judge.anyone.board().await, judge.admin.unfrozen_board().await);
    assert!(judge.anyone.row("ann").await.cells[0].first_to_solve);

    judge.admin.update_contest(v1::Contest { end_time: at(7200), ..contest() }, &["end_time"]).await.unwrap();
    assert!(judge.anyone.board().await.frozen);
}
