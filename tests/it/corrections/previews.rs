//! Applying a preview applies just that preview, or nothing.

use tonic::Code;
use v1::Verdict::*;

use super::puzzles::{FIXED, SOLVES_FIXED, SOLVES_NEITHER, TYPO};
use crate::support::*;

/// Returns the request that applies a preview, which accepts the one submission.
async fn previewed() -> (Judge, v1::RejudgeRequest) {
    let judge = Judge::playing(contest()).await;
    judge.admin.replace_tests("A", vec![test(TYPO)]).await;
    judge.play(1, "ann", "A", &[SOLVES_FIXED]).await;
    judge.admin.replace_tests("A", vec![test(FIXED)]).await;
    let preview = judge.admin.rejudge_with(v1::RejudgeRequest { dry_run: true, ..Default::default() }).await;
    (judge, v1::RejudgeRequest { preview_id: preview.unwrap().preview_id, ..Default::default() })
}

#[tokio::test]
async fn a_preview_holds_through_new_submissions_new_titles_and_a_restart_and_is_applied_once() {
    let (judge, apply) = previewed().await;
    judge.play(2, "bob", "A", &[SOLVES_NEITHER]).await;
    judge
        .admin
        .update_problem(v1::Problem { id: "A".into(), title: "New".into(), ..Default::default() }, &[])
        .await
        .unwrap();
    let judge = judge.restart().await;
    judge.admin.rejudge_with(apply.clone()).await.unwrap();
    assert_eq!(judge.admin.verdicts().await, [Accepted, WrongAnswer]);
    refused(judge.admin.rejudge_with(apply).await, Code::Aborted, "preview");
}

#[tokio::test]
async fn a_preview_that_no_longer_holds_is_refused_whether_or_not_it_is_named() {
    for change in ["tests", "limit", "scoring", "override"] {
        let (judge, apply) = previewed().await;
        let slower = v1::Problem { id: "A".into(), time_limit_ms: Some(9), ..Default::default() };
        match change {
            "tests" => judge.admin.replace_tests("A", vec![test(FIXED)]).await,
            "limit" => _ = judge.admin.update_problem(slower, &[]).await.unwrap(),
            "scoring" => {
                _ = judge.admin.update_contest(scored(v1::Scoring::Ioi), &["scoring"]).await.unwrap()
            }
            _ => _ = judge.admin.overrule(1, WrongAnswer).await,
        }
        let judge = judge.restart().await;
        let with_a_choice = v1::RejudgeRequest { corrected_only: Some(true), ..Default::default() };
        for request in [apply, Default::default(), with_a_choice] {
            refused(judge.admin.rejudge_with(request).await, Code::Aborted, "nothing was applied");
        }
        assert_eq!(judge.admin.verdicts().await, [WrongAnswer], "{change}");
        judge.admin.rejudge(true).await;
        judge.admin.rejudge(false).await;
    }
}

#[tokio::test]
async fn one_officials_old_preview_does_not_hold_another_up() {
    let (mut judge, _) = previewed().await;
    judge.admin.replace_tests("A", vec![test(FIXED)]).await;
    assert_eq!(judge.add_juror().await.rejudge(false).await.verdict_change_count, 1);
}

#[tokio::test]
async fn choices_that_were_not_previewed_are_not_applied() {
    let (judge, _) = previewed().await;
    let strictly = v1::RejudgeRequest { corrected_only: Some(true), ..Default::default() };
    refused(judge.admin.rejudge_with(strictly.clone()).await, Code::Aborted, "other choices");
    judge.admin.rejudge_with(v1::RejudgeRequest { dry_run: true, ..strictly.clone() }).await.unwrap();
    refused(judge.admin.rejudge_with(Default::default()).await, Code::Aborted, "other choices");
    judge.admin.rejudge_with(strictly).await.unwrap();
    assert_eq!(judge.admin.verdicts().await, [Accepted]);
}
