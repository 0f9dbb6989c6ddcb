//! Variants as the tests of a problem, and over the API.

use serde_json::json;
use tonic::Code;
use v1::{ProblemKind, Verdict};

use super::{JIGSAW_SOLUTION, file, givens, jigsaw, killer, killer_with, link, swapped};
use crate::support::*;

async fn judge_with(input: &str) -> Judge {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("K", ProblemKind::Solve), vec![test(input)]).await.unwrap();
    judge
}

fn cell(row: u32, column: u32) -> v1::Position {
    v1::Position { row, column }
}

/// The same puzzle as [`killer`].
fn typed_killer() -> v1::Puzzle {
    let cells = givens().chars().map(|digit| digit.to_digit(10).unwrap_or(0)).collect();
    let cage = v1::Constraint {
        rule: v1::Rule::Cage.into(),
        cells: vec![cell(1, 1), cell(2, 1)],
        other_cells: Vec::new(),
        numbers: vec![5],
    };
    v1::Puzzle { givens: Some(v1::Board { cells, box_rows: 3, box_columns: 3 }), constraints: vec![cage] }
}

#[tokio::test]
async fn a_wrong_answer_names_its_rule_and_cells_after_a_restart_too() {
    let judge = judge_with(&link(&killer())).await;
    let wrong = judge.by("ann").submit(submission("K", &[&swapped()])).await.unwrap();
    let expected = v1::Violation {
        rule: v1::Rule::Cage.into(),
        cells: vec![cell(1, 1), cell(2, 1)],
        message: "the cage at r1c1 sums to 6, not 5".into(),
    };
    assert_eq!((wrong.verdict(), &wrong.results[0].violations[..]), (Verdict::WrongAnswer, &[expected][..]));

    let judge = judge.restart().await;
    let ann = judge.by("ann");
    assert_eq!(ann.submission(wrong.id).await.unwrap().results, wrong.results);
    assert_eq!(ann.verdict("K", &[&swapped()]).await, Verdict::WrongAnswer);
    assert_eq!(ann.verdict("K", &[&full_with(&[(0, '.')])]).await, Verdict::Incomplete);
    assert_eq!(ann.verdict("K", &[FULL]).await, Verdict::Accepted);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_jigsaw_may_have_a_prime_side() {
    let judge = judge_with(&jigsaw()).await.restart().await;
    assert_eq!(judge.by("ann").verdict("K", &[JIGSAW_SOLUTION]).await, Verdict::Accepted);
    let desk = judge.desk();
    desk.write("wrong", JIGSAW_SOLUTION.replace("45123", "45132"));
    let told = desk.run_as(&judge.tokens["bob"], "submit c K wrong", "");
    assert!(told.output.contains("column 4 repeats 3"), "{told:?}");
}

#[tokio::test]
async fn the_setters_solution_is_checked_and_never_served() {
    let with_solution = |solution: &str| {
        let mut puzzle: serde_json::Value = serde_json::from_str(&killer()).unwrap();
        puzzle["solution"] = solution.chars().map(|digit| digit.to_digit(10)).collect();
        link(&puzzle.to_string())
    };
    let judge = judge_with(&with_solution(FULL)).await;
    let without = judge_with(&killer()).await;
    let served = judge.by("ann").tests("K").await.unwrap();
    assert_eq!(served, without.by("ann").tests("K").await.unwrap());
    assert_eq!(served[0].puzzle, Some(typed_killer()));

    let upload = |input: String| async move {
        without.admin.add_problem(problem("L", ProblemKind::Solve), vec![test(&input)]).await
    };
    refused(
        upload(with_solution(&swapped())).await,
        Code::InvalidArgument,
        "`solution` does not solve it: the cage at r1c1",
    );
}

#[tokio::test]
async fn an_upload_refuses_what_cannot_be_played_and_warns_of_slips() {
    let judge = judge_with(&killer()).await;
    let upload = async |problem, input: &str| {
        let request = v1::CreateProblemRequest {
            contest_id: "c".into(),
            problem: Some(problem),
            tests: vec![test(input)],
        };
        judge.admin.admin().create_problem(request).await.map(|reply| reply.into_inner().warnings)
    };
    let solve = || problem("L", ProblemKind::Solve);
    let personal = || v1::Problem { personal: true, ..problem("P", ProblemKind::Solve) };
    refused(upload(solve(), &killer_with(9)).await, Code::InvalidArgument, "has no solution");
    refused(upload(problem("L", ProblemKind::Valid), &killer()).await, Code::InvalidArgument, "is a variant");
    refused(
        upload(personal(), &killer()).await,
        Code::InvalidArgument,
        "the disguise would break the cage at r1c1",
    );

    upload(personal(), &file(EASY, &json!({}))).await.unwrap();
    let tests = vec![test(&killer())];
    let request =
        v1::ReplaceTestsRequest { contest_id: "c".into(), problem_id: "P".into(), tests, groups: Vec::new() };
    refused(judge.admin.admin().replace_tests(request).await, Code::InvalidArgument, "cannot be personal");

    let loose = file(&".".repeat(81), &json!({ "antiking": true, "odd": [{ "cell": "R1C1", "hue": 1 }] }));
    let warnings = upload(solve(), &loose).await.unwrap();
    assert!(
        warnings[0].contains("`hue` in `odd`") && warnings[1].contains("several solutions"),
        "{warnings:?}"
    );
}

#[tokio::test]
async fn an_answer_follows_its_test_by_the_constraints() {
    let judge = Judge::playing(contest()).await;
    let both = || vec![test(&killer_with(5)), test(&killer_with(6))];
    judge.admin.add_problem(problem("K", ProblemKind::Solve), both()).await.unwrap();
    let right = judge.by("ann").submit(submission("K", &[FULL, &swapped()])).await.unwrap();
    judge.admin.replace_tests("K", both().into_iter().rev().collect()).await;
    let rejudge = async || {
        let request =
            v1::RejudgeRequest { contest_id: "c".into(), problem_id: "K".into(), ..Default::default() };
        judge.admin.admin().rejudge(request).await.unwrap().into_inner().report.unwrap()
    };
    assert_eq!(rejudge().await.skipped, []);
    assert_eq!(judge.admin.submission(right.id).await.unwrap().verdict(), Verdict::Accepted);

    let odd_corner = file(&givens(), &json!({ "odd": [{ "cell": "R1C1" }] }));
    judge.admin.replace_tests("K", vec![test(&killer_with(6)), test(&odd_corner)]).await;
    judge
        .admin
        .rejudge_with(v1::RejudgeRequest { corrected_only: Some(true), ..Default::default() })
        .await
        .unwrap();
    assert_eq!(judge.admin.verdicts().await, [Verdict::Accepted]);
}

#[tokio::test]
async fn typed_constraints_are_solved_graded_and_uploaded() {
    let judge = Judge::playing(contest()).await;
    let solve =
        async |request| judge.admin.checker().solve(request).await.map(|reply| reply.into_inner().results);
    let typed = |puzzle| v1::SolveRequest { puzzles: vec![puzzle], ..Default::default() };
    let results = solve(typed(typed_killer())).await.unwrap();
    assert_eq!(results[0].count(), v1::SolutionCount::One);
    assert_eq!(
        results,
        solve(v1::SolveRequest { text: link(&killer()), ..Default::default() }).await.unwrap()
    );
    for (stray, cause) in [(cell(10, 1), "r10c1, which is outside"), (cell(257, 1), "r257c1 is outside")] {
        let mut puzzle = typed_killer();
        puzzle.constraints[0].cells.push(stray);
        refused(solve(typed(puzzle)).await, Code::InvalidArgument, cause);
    }

    let item = v1::GradeItem { typed_puzzle: Some(typed_killer()), answer: swapped(), ..Default::default() };
    let graded =
        judge.admin.checker().grade(v1::GradeRequest { items: vec![item], ..Default::default() }).await;
    let grade = graded.unwrap().into_inner().results.remove(0);
    assert_eq!((grade.reason(), grade.cells), (v1::GradeReason::BrokenRule, vec![cell(1, 1), cell(2, 1)]));

    let typed_test = v1::Test { puzzle: Some(typed_killer()), ..Default::default() };
    judge.admin.add_problem(problem("K", ProblemKind::Solve), vec![typed_test]).await.unwrap();
    assert_eq!(judge.by("ann").verdict("K", &[&swapped()]).await, Verdict::WrongAnswer);

    let check = v1::CheckValidRequest { text: killer(), ..Default::default() };
    refused(judge.admin.checker().check_valid(check).await, Code::InvalidArgument, "is a variant");
}

#[test]
fn the_example_round_imports_with_no_warning_and_is_solved() {
    let mut desk = binary::Desk::new();
    let _server = desk.serve();
    let round = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/variants");
    let imported = desk.run(&format!("contest import {round}"));
    assert!(!imported.errors.contains("warning"), "{imported:?}");
    imported.ok();
    let token = desk.run("participant create variants ann --json").json()["credentials"][0]["token"].take();
    let mut count = 0;
    for folder in
        std::fs::read_dir(round).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        let solution = desk.run(&format!("solve {}", folder.join("puzzle.in").display())).ok();
        let line = format!("submit variants {} -", folder.file_name().unwrap().display());
        assert!(desk.run_as(token.as_str().unwrap(), &line, &solution).ok().contains("accepted"));
        count += 1;
    }
    assert_eq!(count, 6);
}
