//! Revisions, rejudges, overrides and disqualifications.

use tonic::Code;
use v1::Verdict::*;

use crate::support::*;

#[tokio::test]
async fn a_rejudge_that_accepts_an_earlier_try_moves_its_time_and_the_first_solve() {
    let judge = Judge::playing(contest()).await;
    judge
        .admin
        .add_problem(problem("P", v1::ProblemKind::Solved), vec![test(LATIN), test(FULL)])
        .await
        .unwrap();
    let early = judge.play(60, "ann", "P", &["YES", "YES"]).await;
    judge.play(300, "bob", "P", &["NO", "YES"]).await;
    judge.play(600, "ann", "P", &["NO", "YES"]).await;
    judge.admin.replace_tests("P", vec![test(FULL)]).await;
    let before = judge.anyone.board().await;

    let preview = judge.admin.rejudge(true).await;
    assert_eq!(judge.anyone.board().await, before);
    assert_eq!(
        preview
            .verdict_changes
            .iter()
            .map(|change| (change.submission_id, change.new_verdict()))
            .collect::<Vec<_>>(),
        [(early.id, Accepted)]
    );
    let moves: Vec<_> = preview
        .rank_changes
        .iter()
        .map(|change| (change.participant_id.as_str(), change.old_rank, change.new_rank))
        .collect();
    assert_eq!(moves, [("ann", 2, 1), ("bob", 1, 2)]);
    assert_eq!(judge.admin.rejudge(false).await, preview);

    let after = judge.anyone.board().await;
    let cells: Vec<_> = after
        .rows
        .iter()
        .map(|row| (row.cells[2].tries, row.cells[2].solve_minute, row.cells[2].first_to_solve))
        .collect();
    assert_eq!(cells, [(1, Some(1), true), (1, Some(5), false), (0, None, false)]);
    let judge = judge.restart().await;
    assert_eq!(judge.anyone.board().await, after);
    let history = judge.by("ann").submission(early.id).await.unwrap().judgements;
    assert_eq!(
        history.iter().map(|one| (one.verdict(), one.revision)).collect::<Vec<_>>(),
        [(WrongAnswer, 1), (Accepted, 2)]
    );
    assert_eq!(judge.admin.rejudge(false).await.verdict_change_count, 0);
}

#[tokio::test]
async fn a_rejudge_skips_changed_inputs_and_overrides_and_says_so() {
    let judge = Judge::playing(contest()).await;
    judge.play(1, "ann", "A", &[FULL]).await;
    let appealed = judge.play(2, "bob", "B", &[EASY]).await;
    assert_eq!(judge.admin.overrule(appealed.id, Accepted).await.rank_change_count, 2);
    judge.admin.replace_tests("A", vec![test(".2.4.4.221434321")]).await;
    let report = judge.admin.rejudge(false).await;
    let skipped: Vec<_> = report.skipped.iter().map(|one| (one.submission_id, one.reason())).collect();
    assert_eq!(skipped, [(1, v1::SkipReason::InputChanged), (2, v1::SkipReason::Overridden)]);
    assert_eq!(judge.anyone.standings().await, ["1 ann 1 0 0", "1 bob 1 0 0", "3 cy 0 0 0"]);
    assert_eq!(judge.by("bob").submission(appealed.id).await.unwrap().message, "on appeal");
}

#[tokio::test]
async fn an_answer_to_an_old_revision_is_refused_at_no_cost() {
    let judge = Judge::playing(contest()).await;
    judge.admin.replace_tests("A", vec![test(".2.4.4.221434321")]).await;
    let stale = v1::SubmitRequest { revision: 1, ..submission("A", &[FULL]) };
    refused(judge.by("ann").submit(stale).await, Code::Aborted, "revision 2");
    assert_eq!(judge.admin.submissions().await, []);
}

#[tokio::test]
async fn ioi_groups_keep_their_meaning_across_revisions() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    let in_group = |group: &str| v1::Test { group: group.into(), ..test(EASY) };
    judge
        .admin
        .add_problem(problem("G", v1::ProblemKind::Solve), vec![in_group("a"), in_group("b")])
        .await
        .unwrap();
    judge.play(1, "ann", "G", &[FULL, EASY]).await;
    judge.play(1, "bob", "G", &[EASY, FULL]).await;
    judge.admin.replace_tests("G", vec![in_group("b"), in_group("c"), in_group("d"), in_group("e")]).await;
    assert_eq!(judge.restart().await.anyone.standings().await, ["1 bob 0 0 25", "2 ann 0 0 0", "2 cy 0 0 0"]);
}

#[tokio::test]
async fn disqualifying_moves_ranks_and_firsts_and_reinstating_moves_them_back() {
    let judge = Judge::playing(contest()).await;
    judge.play(60, "ann", "A", &[FULL]).await;
    judge.play(120, "bob", "A", &[FULL]).await;
    let before = judge.anyone.board().await.rows;
    judge.admin.set_disqualified("ann", true).await;
    assert_eq!(judge.anyone.standings().await, ["1 bob 1 2 0", "2 cy 0 0 0"]);
    assert!(judge.anyone.row("bob").await.cells[0].first_to_solve);
    refused(judge.by("ann").submit(submission("B", &[FULL])).await, Code::PermissionDenied, "disqualified");
    judge.admin.set_disqualified("ann", false).await;
    assert_eq!(judge.anyone.board().await.rows, before);
}
