//! `CheckerService`.

use tonic::Code;
use tonic_types::StatusExt;

use crate::support::*;

fn solved(text: &str) -> v1::CheckSolvedRequest {
    v1::CheckSolvedRequest { text: text.into(), ..Default::default() }
}

#[tokio::test]
async fn right_sums_and_latin_squares_are_not_solved() {
    let judge = Judge::start().await;
    let sums_of_45 = full_with(&[(0, '2'), (1, '1'), (9, '3'), (10, '6')]);
    let last_cell_wrong = full_with(&[(80, '1')]);
    let text = [FULL, &"5".repeat(81), &sums_of_45, LATIN, EASY, &last_cell_wrong].join("\n");
    let results = judge.admin.checker().check_solved(solved(&text)).await.unwrap().into_inner().results;
    assert_eq!(
        results.iter().map(|result| result.answer.as_str()).collect::<Vec<_>>(),
        ["YES", "NO", "NO", "NO", "NO", "NO"]
    );
    assert!(!results[3].conflicts.is_empty());
    assert!(results[3].conflicts.iter().all(|conflict| conflict.unit() == v1::Unit::Box));
    assert!(results[4].conflicts.is_empty());
    let cells: Vec<_> = results[5].conflicts[0].cells.iter().map(|cell| (cell.row, cell.column)).collect();
    assert_eq!(cells, [(9, 5), (9, 9)]);
}

#[tokio::test]
async fn valid_need_not_be_solvable() {
    let judge = Judge::start().await;
    let text = format!("12345678.{}9{}\n{}", ".".repeat(35), ".".repeat(36), wrong());
    let request = v1::CheckValidRequest { text: text.clone(), ..Default::default() };
    let results = judge.admin.checker().check_valid(request).await.unwrap().into_inner().results;
    assert_eq!(
        results.iter().map(|result| (result.answer.as_str(), result.ok)).collect::<Vec<_>>(),
        [("true", true), ("false", false)]
    );
    let request =
        v1::SolveRequest { text: format!("{text}\n{EASY}\n{}", ".".repeat(81)), ..Default::default() };
    let counts: Vec<_> = judge
        .admin
        .checker()
        .solve(request)
        .await
        .unwrap()
        .into_inner()
        .results
        .iter()
        .map(v1::SolveResult::count)
        .collect();
    assert_eq!(
        counts,
        [v1::SolutionCount::None, v1::SolutionCount::None, v1::SolutionCount::One, v1::SolutionCount::Many]
    );
}

#[tokio::test]
async fn euler_counts_a_repeat_twice_and_names_a_puzzle_without_one_solution() {
    let judge = Judge::start().await;
    let sum = async |text: String| {
        judge.admin.checker().sum_euler(v1::SumEulerRequest { text, ..Default::default() }).await
    };
    assert_eq!(sum(format!("{EASY}\n{EASY}")).await.unwrap().into_inner().sum, 246);
    refused(sum(format!("{EASY}\n{LATIN}")).await, Code::InvalidArgument, "puzzle 2 has no solution");
    refused(sum(".".repeat(81)).await, Code::InvalidArgument, "puzzle 1 has several solutions");
    refused(sum("1234341221434321".into()).await, Code::InvalidArgument, "puzzle 1 is not 9x9");
}

#[tokio::test]
async fn checks_are_recorded_unless_dry_or_refused() {
    let judge = Judge::start().await;
    let mut checker = judge.admin.checker();
    let first = checker.check_solved(solved(&format!("{FULL}\n{LATIN}"))).await.unwrap().into_inner();
    let dry = checker
        .check_solved(v1::CheckSolvedRequest { dry_run: true, ..solved(FULL) })
        .await
        .unwrap()
        .into_inner();
    assert_eq!((first.check_id, dry.check_id), (1, 0));
    let status = refused(
        checker.check_solved(solved(&FULL[1..])).await,
        Code::InvalidArgument,
        "line 1, column 1: 80 cells",
    );
    assert_eq!(status.get_details_bad_request().unwrap().field_violations[0].field, "text");
    assert_eq!(status.get_details_error_info().unwrap().reason, "UNREADABLE_TEXT");
    checker.sum_euler(v1::SumEulerRequest { text: EASY.into(), ..Default::default() }).await.unwrap();

    let judge = judge.restart().await;
    let mut checker = judge.admin.checker();
    let page = checker
        .list_checks(v1::ListChecksRequest { page_size: 1, ..Default::default() })
        .await
        .unwrap()
        .into_inner();
    let rest = checker
        .list_checks(v1::ListChecksRequest {
            page_size: 5,
            page_token: page.next_page_token,
            ..Default::default()
        })
        .await
        .unwrap()
        .into_inner();
    assert_eq!(
        (page.checks[0].ok_count, rest.checks.len(), rest.checks[0].sum, rest.next_page_token.as_str()),
        (1, 1, Some(123), "")
    );
    let check =
        checker.get_check(v1::GetCheckRequest { check_id: 1 }).await.unwrap().into_inner().check.unwrap();
    assert_eq!((check.results, check.boards.len()), (first.results, 2));
}

#[tokio::test]
async fn typed_boards_and_read_options_carry_a_shape() {
    let judge = Judge::start().await;
    let line = "521364615432342651156243234516463125";
    let check =
        async |request| Ok(judge.admin.checker().check_solved(request).await?.into_inner().results[0].ok);
    let typed = |cells, box_rows, box_columns| v1::CheckSolvedRequest {
        boards: vec![v1::Board { cells, box_rows, box_columns }],
        ..Default::default()
    };
    let cells = || line.bytes().map(|digit| u32::from(digit - b'0')).collect();
    assert!(!check(typed(cells(), 0, 0)).await.unwrap());
    assert!(check(typed(cells(), 3, 2)).await.unwrap());
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    assert!(check(v1::CheckSolvedRequest { read_options, ..solved(line) }).await.unwrap());
    for (request, cause) in [
        (typed(vec![1; 80], 0, 0), "boards[0].cells: no board has 80 cells"),
        (typed(vec![266; 81], 0, 0), "266 at row 1, column 1 is too large"),
        (typed(cells(), u32::MAX, u32::MAX), "no board has boxes"),
        (solved(""), "either text or boards"),
        (v1::CheckSolvedRequest { text: FULL.into(), ..typed(cells(), 0, 0) }, "either text or boards"),
    ] {
        refused(check(request).await, Code::InvalidArgument, cause);
    }
}

#[tokio::test]
async fn an_open_checker_serves_anybody_and_records_nothing_of_it() {
    let judge = Judge::start_with(|config| config.open_checker()).await;
    let reply = judge.anyone.checker().check_solved(solved(FULL)).await.unwrap().into_inner();
    assert_eq!((reply.check_id, reply.results[0].ok), (0, true));
    assert!(
        judge
            .admin
            .checker()
            .list_checks(v1::ListChecksRequest::default())
            .await
            .unwrap()
            .into_inner()
            .checks
            .is_empty()
    );
    refused(
        judge.anyone.checker().list_checks(v1::ListChecksRequest::default()).await,
        Code::Unauthenticated,
        "token",
    );
}

#[tokio::test]
async fn options_for_text_are_refused_beside_typed_boards() {
    let judge = Judge::start().await;
    let request = v1::CheckValidRequest {
        boards: vec![v1::Board { cells: vec![0; 36], ..Default::default() }],
        read_options: Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() }),
        ..Default::default()
    };
    refused(
        judge.admin.checker().check_valid(request).await,
        tonic::Code::InvalidArgument,
        "read_options: are for text",
    );
}
