//! Scores through replaced tests, changed groups and a change of the scoring rule.

use v1::Verdict::*;

use crate::support::*;

/// The `nth` of several puzzles whose solution is `FULL`, in this group.
fn in_group(group: &str, nth: usize) -> v1::Test {
    v1::Test { group: group.into(), ..test(&full_with(&[(0, '.'), (nth + 1, '.')])) }
}

/// The problem G has the groups `a` and `b`, with one test each.
async fn judge_with_two_groups(scoring: v1::Scoring) -> Judge {
    let judge = Judge::playing(scored(scoring)).await;
    let tests = vec![in_group("a", 0), in_group("b", 1)];
    judge.admin.add_problem(problem("G", v1::ProblemKind::Solve), tests).await.unwrap();
    judge
}

/// Ann has passed the group `a`, and Bob the group `b`.
async fn one_group_each() -> Judge {
    let judge = judge_with_two_groups(v1::Scoring::Ioi).await;
    judge.play(1, "ann", "G", &[FULL, &wrong()]).await;
    judge.play(2, "bob", "G", &[&wrong(), FULL]).await;
    judge
}

async fn points(judge: &Judge) -> [u32; 2] {
    [judge.anyone.row("ann").await.points, judge.anyone.row("bob").await.points]
}

/// Checks that nothing moves before the rejudge is applied, and that a restart changes nothing on either side.
async fn replace_and_rejudge(judge: Judge, tests: Vec<v1::Test>) -> (Judge, v1::RejudgeReport) {
    let before = judge.anyone.board().await.rows;
    judge.admin.replace_tests("G", tests).await;
    let preview = judge.admin.rejudge(true).await;
    assert_eq!(judge.anyone.board().await.rows, before);
    let judge = judge.restart().await;
    assert_eq!(judge.anyone.board().await.rows, before);

    assert_eq!(judge.admin.rejudge(false).await, preview);
    let after = judge.anyone.board().await.rows;
    let judge = judge.restart().await;
    assert_eq!(judge.anyone.board().await.rows, after);
    assert_eq!(judge.admin.rejudge(true).await.verdict_changes, []);
    (judge, preview)
}

async fn change_scoring(judge: &Judge, scoring: v1::Scoring) {
    judge.admin.update_contest(scored(scoring), &["scoring"]).await.unwrap();
}

#[tokio::test]
async fn a_removed_group_moves_nothing_until_the_rejudge_which_reports_it() {
    let (judge, report) = replace_and_rejudge(one_group_each().await, vec![in_group("a", 0)]).await;
    let changes: Vec<_> = report.verdict_changes.iter().map(|one| (one.old_points, one.new_points)).collect();
    assert_eq!(changes, [(Some(50), Some(100)), (Some(50), Some(0))]);
    assert_eq!(report.rank_change_count, 2);
    assert_eq!(points(&judge).await, [100, 0]);
}

#[tokio::test]
async fn a_renamed_group_keeps_its_points() {
    let (judge, _) =
        replace_and_rejudge(one_group_each().await, vec![in_group("x", 0), in_group("b", 1)]).await;
    assert_eq!(points(&judge).await, [50, 50]);
    judge.play(3, "ann", "G", &[&wrong(), FULL]).await;
    assert_eq!(points(&judge).await, [100, 50]);
}

#[tokio::test]
async fn under_verdict_only_feedback_a_rejudge_does_not_show_which_tries_passed_a_group() {
    let judge = judge_with_two_groups(v1::Scoring::Icpc).await;
    let quiet =
        v1::Problem { id: "G".into(), feedback: v1::Feedback::VerdictOnly.into(), ..Default::default() };
    judge.admin.update_problem(quiet, &[]).await.unwrap();
    let id = judge.play(1, "ann", "G", &[FULL, &wrong()]).await.id;
    let mut expected = judge.by("ann").submission(id).await.unwrap();
    // A rejudge makes every submission current, so the revision tells nothing.
    expected.judgements[0].revision = 2;
    let (judge, _) = replace_and_rejudge(judge, vec![in_group("x", 0), in_group("b", 1)]).await;
    assert_eq!(judge.admin.submission(id).await.unwrap().judgements.len(), 2);
    assert_eq!(judge.by("ann").submission(id).await.unwrap(), expected);
}

#[tokio::test]
async fn one_right_answer_does_not_earn_both_the_groups_that_its_test_has_been_in() {
    let judge = one_group_each().await;
    judge.admin.replace_tests("G", vec![in_group("b", 0), in_group("a", 1)]).await;
    judge.play(3, "ann", "G", &[FULL, &wrong()]).await;
    assert_eq!(points(&judge).await, [50, 50]);
    assert_eq!(points(&judge.restart().await).await, [50, 50]);
}

#[tokio::test]
async fn groups_still_add_up_after_one_test_is_exchanged() {
    let judge = one_group_each().await;
    judge.admin.replace_tests("G", vec![in_group("a", 0), in_group("b", 2)]).await;
    judge.play(3, "ann", "G", &[&wrong(), FULL]).await;
    assert_eq!(points(&judge).await, [100, 50]);
}

#[tokio::test]
async fn groups_that_swap_their_names_go_by_their_tests() {
    let (judge, _) =
        replace_and_rejudge(one_group_each().await, vec![in_group("b", 0), in_group("a", 1)]).await;
    judge.play(3, "ann", "G", &[FULL, &wrong()]).await;
    judge.play(4, "bob", "G", &[FULL, &wrong()]).await;
    assert_eq!(points(&judge).await, [50, 100]);
}

#[tokio::test]
async fn an_added_group_is_earned_only_by_an_accepted_submission_that_the_jury_keeps() {
    let judge = judge_with_two_groups(v1::Scoring::Ioi).await;
    judge.play(1, "ann", "G", &[FULL, FULL]).await;
    judge.play(2, "bob", "G", &[FULL, &wrong()]).await;
    judge.play(3, "bob", "G", &[&wrong(), FULL]).await;
    judge.admin.replace_tests("G", vec![in_group("a", 0), in_group("b", 1), in_group("c", 2)]).await;
    assert_eq!(judge.admin.rejudge_choosing(v1::Unanswered::Fail).await.unanswered_submission_ids, [1]);
    assert_eq!(points(&judge).await, [66, 66]);
    judge.admin.rejudge_choosing(v1::Unanswered::Keep).await;
    assert_eq!(points(&judge).await, [100, 66]);
}

#[tokio::test]
async fn new_points_for_the_groups_wait_for_the_rejudge_and_reach_overridden_solves() {
    for scoring in [v1::Scoring::Ioi, v1::Scoring::Puzzle] {
        let judge = judge_with_two_groups(scoring).await;
        judge.play(1, "ann", "G", &[FULL, FULL]).await;
        let appealed = judge.play(2, "bob", "G", &[&wrong(), FULL]).await;
        judge.admin.overrule(appealed.id, Accepted).await;
        let request = v1::ReplaceTestsRequest {
            contest_id: "c".into(),
            problem_id: "G".into(),
            tests: vec![in_group("a", 0), in_group("b", 1)],
            groups: ["a", "b"]
                .map(|name| v1::Group { name: name.into(), points: Some(80), ..Default::default() })
                .into(),
        };
        judge.admin.admin().replace_tests(request).await.unwrap();
        assert_eq!(points(&judge).await, [100, 100]);
        assert_eq!(judge.admin.rejudge(false).await.verdict_change_count, 2);
        assert_eq!(points(&judge).await, [160, 160]);
        assert_eq!(judge.by("bob").submission(appealed.id).await.unwrap().message, "on appeal");
    }
}

#[tokio::test]
async fn a_kept_solve_is_worth_as_much_as_a_later_one() {
    let judge = judge_with_two_groups(v1::Scoring::Puzzle).await;
    judge.play(1, "ann", "G", &[FULL, FULL]).await;
    let request = v1::ReplaceTestsRequest {
        contest_id: "c".into(),
        problem_id: "G".into(),
        tests: vec![in_group("a", 0), in_group("b", 1), in_group("c", 2)],
        groups: ["a", "b", "c"]
            .map(|name| v1::Group { name: name.into(), points: Some(50), ..Default::default() })
            .into(),
    };
    judge.admin.admin().replace_tests(request).await.unwrap();
    judge.admin.rejudge_choosing(v1::Unanswered::Keep).await;
    judge.play(2, "bob", "G", &[FULL; 3]).await;
    assert_eq!(points(&judge).await, [150, 150]);
}

#[tokio::test]
async fn a_half_right_answer_scores_the_same_before_and_after_a_change_to_ioi() {
    for scoring in [v1::Scoring::Icpc, v1::Scoring::Puzzle] {
        let judge = judge_with_two_groups(scoring).await;
        assert_eq!(judge.play(1, "ann", "G", &[&wrong(), FULL]).await.points, None);
        let judge = judge.restart().await;
        change_scoring(&judge, v1::Scoring::Ioi).await;
        judge.play(2, "bob", "G", &[&wrong(), FULL]).await;
        assert_eq!(points(&judge).await, [50, 50]);
    }
}

#[tokio::test]
async fn a_test_that_was_not_run_earns_nothing_after_a_change_to_ioi() {
    let judge = judge_with_two_groups(v1::Scoring::Icpc).await;
    let mut stopped_early = replayed("ann", 0, "G", &[&wrong()]);
    stopped_early.answers[0].run = Some(v1::RunReport::default());
    judge.admin.submit(stopped_early).await.unwrap();
    change_scoring(&judge, v1::Scoring::Ioi).await;
    assert_eq!(points(&judge).await, [0, 0]);
}

#[tokio::test]
async fn a_rejudge_makes_no_more_tries_than_the_cap_allows() {
    let judge = judge_with_two_groups(v1::Scoring::Icpc).await;
    let capped = v1::Problem { id: "G".into(), max_tries: Some(1), ..Default::default() };
    judge.admin.update_problem(capped, &[]).await.unwrap();
    for guess in [&wrong(), &wrong(), FULL] {
        assert_eq!(judge.play(1, "ann", "G", &[guess, "?"]).await.verdict(), Malformed);
    }
    judge.play(2, "bob", "G", &[&wrong(), "?"]).await;
    judge.play(3, "bob", "G", &[FULL, FULL]).await;

    let (judge, report) = replace_and_rejudge(judge, vec![in_group("a", 0)]).await;
    let skipped: Vec<_> = report.skipped.iter().map(|one| (one.submission_id, one.reason())).collect();
    assert_eq!(skipped, [2, 3, 4].map(|id| (id, v1::SkipReason::NoTriesLeft)));
    assert_eq!(report.graded_count, 2);
    let verdicts: Vec<_> = judge.admin.submissions().await.iter().map(v1::Submission::verdict).collect();
    assert_eq!(verdicts, [WrongAnswer, Malformed, Malformed, Malformed, Accepted]);
}

#[tokio::test]
async fn groups_can_be_renamed_more_often_than_a_problem_may_have_groups() {
    let judge = one_group_each().await;
    for round in 0..40 {
        let names = [format!("a{round}"), format!("b{round}")];
        judge.admin.replace_tests("G", vec![in_group(&names[0], 0), in_group(&names[1], 1)]).await;
    }
    let (judge, _) = replace_and_rejudge(judge, vec![in_group("last", 1)]).await;
    assert_eq!(points(&judge).await, [0, 100]);
}

#[tokio::test]
async fn every_upload_warns_of_a_dropped_clue_and_of_mixed_sizes() {
    let judge = Judge::playing(contest()).await;
    let tests = vec![test(EASY), test(&".".repeat(81)), test(".2.4.4.221434321")];
    let doubtful = Some(problem("W", v1::ProblemKind::Solve));
    let mut admin = judge.admin.admin();
    let create =
        v1::CreateProblemRequest { contest_id: "c".into(), problem: doubtful.clone(), tests: tests.clone() };
    let warnings = admin.create_problem(create).await.unwrap().into_inner().warnings;
    assert!(warnings[0].starts_with("test 2: the puzzle has several solutions"), "{warnings:?}");
    assert_eq!(warnings.last().unwrap(), "test 3: the board is 4x4, but that of test 1 is 9x9");

    let replace = v1::ReplaceTestsRequest {
        contest_id: "c".into(),
        problem_id: "A".into(),
        tests: tests.clone(),
        groups: Vec::new(),
    };
    assert_eq!(admin.replace_tests(replace).await.unwrap().into_inner().warnings, warnings);
    let import = v1::CreateContestRequest {
        contest: Some(v1::Contest { id: "d".into(), ..contest() }),
        problems: vec![v1::NewProblem { problem: doubtful, tests }],
    };
    let in_contest: Vec<_> = warnings.iter().map(|warning| format!("problem W, {warning}")).collect();
    assert_eq!(admin.create_contest(import).await.unwrap().into_inner().warnings, in_contest);
}
