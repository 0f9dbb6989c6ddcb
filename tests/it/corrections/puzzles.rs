//! What becomes of the boards for a puzzle that is corrected, and of answers that lack a new test.

use tonic::Code;
use v1::{Unanswered, Verdict::*};

use crate::support::*;

/// The first given is mistyped.
pub const TYPO: &str = "32.4.4.221434321";
pub const FIXED: &str = "12.4.4.221434321";
pub const SOLVES_TYPO: &str = "3214143221434321";
pub const SOLVES_FIXED: &str = "1234341221434321";
pub const SOLVES_NEITHER: &str = "3234341221434321";

fn corrected_only(is_only: bool) -> v1::RejudgeRequest {
    v1::RejudgeRequest { corrected_only: Some(is_only), ..Default::default() }
}

fn marked(input: &str, row: u32) -> v1::Test {
    v1::Test { marked_lines: Some(v1::MarkedLines { rows: vec![row], columns: Vec::new() }), ..test(input) }
}

fn in_group(group: &str, input: &str) -> v1::Test {
    v1::Test { group: group.into(), ..test(input) }
}

#[tokio::test]
async fn a_board_may_solve_either_puzzle_and_any_other_gives_its_try_back() {
    let judge = Judge::playing(scored(v1::Scoring::Puzzle)).await;
    let capped = v1::Problem { max_tries: Some(2), ..problem("P", v1::ProblemKind::Solve) };
    judge.admin.add_problem(capped, vec![test(TYPO)]).await.unwrap();
    let boards = [SOLVES_NEITHER, SOLVES_FIXED, SOLVES_TYPO, "nonsense", SOLVES_NEITHER, TYPO];
    for (who, board) in ["ann", "ann", "bob", "cy", "cy", "cy"].into_iter().zip(boards) {
        judge.play(1, who, "P", &[board]).await;
    }
    judge.admin.replace_tests("P", vec![test(FIXED)]).await;
    assert_eq!(judge.admin.rejudge(false).await.skipped, []);
    assert_eq!(judge.admin.verdicts().await, [Void, Accepted, Accepted, Malformed, Void, Void]);
    assert!(judge.by("bob").submission(3).await.unwrap().message.contains("before the jury corrected it"));
    judge.play(2, "cy", "P", &[SOLVES_FIXED]).await;
    assert_eq!(judge.anyone.standings().await, ["1 ann 1 0 100", "1 bob 1 0 100", "3 cy 1 0 100"]);

    judge.admin.rejudge_with(corrected_only(true)).await.unwrap();
    let judge = judge.restart().await;
    assert_eq!(judge.admin.rejudge(false).await.verdict_changes, []);
    assert_eq!(
        judge.anyone.row("bob").await.cells[2],
        v1::LeaderboardCell { problem_id: "P".into(), ..Default::default() }
    );
    judge.admin.rejudge_with(corrected_only(false)).await.unwrap();
    assert_eq!(judge.anyone.row("bob").await.points, 100);
}

#[tokio::test]
async fn a_key_is_read_in_the_lines_that_were_served() {
    let judge = Judge::playing(contest()).await;
    judge.admin.replace_tests("A", vec![marked(TYPO, 2)]).await;
    for key in ["3412", "1432", "1234"] {
        judge.play(1, "ann", "A", &[key]).await;
    }
    judge.admin.replace_tests("A", vec![marked(FIXED, 1)]).await;
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.verdicts().await, [Accepted, Accepted, Void]);
}

#[tokio::test]
async fn among_several_tests_only_the_corrected_one_is_forgiven_and_the_others_keep_their_points() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    let tests = vec![in_group("x", "4.2.2.4.34121234"), in_group("a", EASY), in_group("b", TYPO)];
    judge.admin.add_problem(problem("P", v1::ProblemKind::Solve), tests).await.unwrap();
    judge.play(1, "ann", "P", &[SOLVES_NEITHER, FULL, SOLVES_FIXED]).await;
    judge.play(2, "bob", "P", &[SOLVES_NEITHER, FULL, SOLVES_NEITHER]).await;
    judge.play(3, "cy", "P", &[SOLVES_NEITHER, &wrong(), SOLVES_TYPO]).await;
    judge.admin.replace_tests("P", vec![in_group("b", FIXED), in_group("a", EASY)]).await;
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.verdicts().await, [Accepted, Void, WrongAnswer]);
    let judge = judge.restart().await;
    let cells: Vec<_> =
        judge.anyone.board().await.rows.iter().map(|row| (row.points, row.cells[2].tries)).collect();
    assert_eq!(cells, [(100, 1), (50, 0), (50, 1)]);

    let request = v1::GetProblemRequest { contest_id: "c".into(), problem_id: "P".into() };
    let problem = judge.by("ann").contest().get_problem(request).await.unwrap().into_inner().problem.unwrap();
    let changes = problem.last_correction.unwrap();
    let given = v1::Position { row: 1, column: 1 };
    assert_eq!(
        changes.corrected,
        [v1::CorrectedTest { test: 1, givens: vec![given], constraints_changed: false }]
    );
    assert_eq!((changes.added, changes.removed_count), (Vec::new(), 1));
}

#[tokio::test]
async fn a_new_test_waits_for_the_jurys_choice_where_that_matters() {
    for scoring in [v1::Scoring::Icpc, v1::Scoring::Ioi] {
        let judge = Judge::playing(scored(scoring)).await;
        judge.admin.add_problem(problem("P", v1::ProblemKind::Solved), vec![test(FULL)]).await.unwrap();
        judge.play(1, "bob", "P", &["NO"]).await;
        judge.admin.replace_tests("P", vec![test(FULL), test(EASY)]).await;
        assert_eq!(judge.admin.rejudge(false).await.unanswered_count, 0);

        judge.play(2, "ann", "P", &["YES", "NO"]).await;
        judge.admin.replace_tests("P", vec![test(FULL), test(EASY), test(LATIN)]).await;
        let preview = judge.admin.rejudge(true).await;
        assert_eq!((preview.needs_choice, preview.unanswered_submission_ids), (true, vec![2]));
        refused(judge.admin.rejudge_with(Default::default()).await, Code::FailedPrecondition, "--unanswered");
        for (choice, verdict) in [(Unanswered::Keep, Accepted), (Unanswered::Fail, WrongAnswer)] {
            judge.admin.rejudge_choosing(choice).await;
            assert_eq!(judge.admin.rejudge(false).await.verdict_changes, []);
            assert_eq!(judge.admin.verdicts().await, [WrongAnswer, verdict]);
        }
    }
}

#[tokio::test]
async fn an_unrelated_puzzle_in_another_group_is_new_and_no_correction() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    judge.admin.replace_tests("A", vec![in_group("easy", EASY), in_group("easy", FIXED)]).await;
    judge.play(1, "ann", "A", &[FULL, SOLVES_FIXED]).await;
    judge.admin.replace_tests("A", vec![in_group("easy", EASY), in_group("hard", "4.2..1.33.1..2.4")]).await;
    judge.admin.rejudge_choosing(Unanswered::Fail).await;
    assert_eq!(judge.anyone.row("ann").await.points, 50);
}

#[tokio::test]
async fn a_correction_is_not_told_by_a_number_that_has_passed_to_another_test() {
    let judge = Judge::playing(contest()).await;
    let correction = async || {
        let request = v1::GetProblemRequest { contest_id: "c".into(), problem_id: "A".into() };
        judge
            .admin
            .contest()
            .get_problem(request)
            .await
            .unwrap()
            .into_inner()
            .problem
            .unwrap()
            .last_correction
    };
    judge.admin.replace_tests("A", vec![test(EASY), test(TYPO)]).await;
    judge.admin.replace_tests("A", vec![test(EASY), test(FIXED)]).await;
    judge.admin.replace_tests("A", vec![test(EASY), test(FIXED)]).await;
    assert_eq!(correction().await.unwrap().corrected[0].test, 2);
    judge.admin.replace_tests("A", vec![test(FIXED), test(EASY)]).await;
    assert_eq!(correction().await, None);
}

#[tokio::test]
async fn an_answer_from_a_print_of_the_earlier_puzzle_costs_no_try_even_after_the_correction() {
    let judge = Judge::playing(contest()).await;
    for corrected in [marked(TYPO, 2), marked(FIXED, 2), marked(FIXED, 1)] {
        judge.admin.replace_tests("A", vec![corrected]).await;
    }
    let judge = judge.restart().await;
    for answer in ["1432", "3412", SOLVES_TYPO, "4321", SOLVES_NEITHER, "1234"] {
        judge.play(1, "ann", "A", &[answer]).await;
    }
    let verdicts = [Void, Void, Void, WrongAnswer, WrongAnswer, Accepted];
    assert_eq!(judge.admin.verdicts().await, verdicts);
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.verdicts().await, verdicts);
}
