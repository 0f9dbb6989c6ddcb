//! Revisions, rejudges, overrides and disqualifications.

mod commands;
mod previews;
mod puzzles;
mod updating;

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
async fn a_rejudge_leaves_an_override_alone_and_says_so() {
    let judge = Judge::playing(contest()).await;
    judge.play(1, "ann", "A", &[FULL]).await;
    let appealed = judge.play(2, "bob", "B", &[EASY]).await;
    assert_eq!(judge.admin.overrule(appealed.id, Accepted).await.rank_change_count, 2);
    judge.admin.replace_tests("A", vec![test(".2.4.4.221434321")]).await;
    let report = judge.admin.rejudge(false).await;
    let skipped: Vec<_> = report.skipped.iter().map(|one| (one.submission_id, one.reason())).collect();
    assert_eq!(skipped, [(2, v1::SkipReason::Overridden)]);
    assert_eq!(judge.anyone.standings().await, ["1 ann 1 0 0", "1 bob 1 0 0", "3 cy 0 0 0"]);
    assert_eq!(judge.by("bob").submission(appealed.id).await.unwrap().message, "on appeal");
}

#[tokio::test]
async fn an_override_hides_no_test_and_can_be_taken_off_even_past_the_cap() {
    let judge = Judge::playing(contest()).await;
    judge
        .admin
        .update_problem(v1::Problem { id: "A".into(), max_tries: Some(1), ..Default::default() }, &[])
        .await
        .unwrap();
    let first = judge.play(1, "ann", "A", &[&wrong()]).await;
    let take_off = v1::RejudgeRequest { overridden_submission_id: first.id, ..Default::default() };
    refused(judge.admin.rejudge_with(take_off.clone()).await, Code::InvalidArgument, "no override");
    judge.admin.overrule(first.id, Malformed).await;
    assert_eq!(judge.admin.submission(first.id).await.unwrap().results, first.results);
    judge.play(60, "ann", "A", &[FULL]).await;

    judge.admin.rejudge_with(take_off).await.unwrap();
    let judge = judge.restart().await;
    assert_eq!(judge.anyone.standings().await[0], "1 ann 1 21 0");
    let history = judge.by("ann").submission(first.id).await.unwrap().judgements;
    let history: Vec<_> = history.iter().map(|one| (one.verdict(), one.overridden)).collect();
    assert_eq!(history, [(WrongAnswer, false), (Malformed, true), (WrongAnswer, false)]);
}

#[tokio::test]
async fn a_confirmed_verdict_is_current_whatever_the_feedback() {
    let judge = Judge::playing(contest()).await;
    judge
        .admin
        .add_problem(problem("P", v1::ProblemKind::Solved), vec![test(FULL), test(LATIN)])
        .await
        .unwrap();
    judge.play(1, "ann", "P", &["NO", "NO"]).await;
    judge.play(2, "ann", "P", &["YES", "NO"]).await;
    judge.admin.overrule(judge.play(3, "ann", "P", &["?", "?"]).await.id, WrongAnswer).await;
    judge.admin.replace_tests("P", vec![test(FULL)]).await;
    let judge = judge.restart().await;
    assert_eq!(judge.admin.queue().await.rejudges[0].outdated_count, 3);

    assert_eq!(judge.admin.rejudge(false).await.verdict_change_count, 0);
    assert_eq!(judge.admin.queue().await.rejudges, []);
    for id in 1..=3 {
        assert_eq!(judge.by("ann").submission(id).await.unwrap().judgements.last().unwrap().revision, 2);
    }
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
    assert_eq!(
        judge.restart().await.anyone.standings().await,
        ["1 ann 0 0 50", "1 bob 0 0 50", "3 cy 0 0 0"]
    );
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

#[tokio::test]
async fn an_answer_is_rejudged_in_the_symbols_of_the_test_that_it_answered() {
    let from_zero = |board: &str| -> String {
        board.chars().map(|cell| if cell == '.' { cell } else { char::from(cell as u8 - 1) }).collect()
    };
    let judge = Judge::playing(contest()).await;
    let read_options = Some(v1::ReadOptions { symbols: v1::Symbols::FromZero.into(), ..Default::default() });
    judge.admin.replace_tests("A", vec![v1::Test { read_options, ..test(&from_zero(EASY)) }]).await;
    assert_eq!(judge.play(1, "ann", "A", &[&from_zero(FULL)]).await.verdict(), Accepted);
    judge.admin.replace_tests("A", vec![test(EASY)]).await;
    let report = judge.admin.rejudge(false).await;
    assert_eq!((report.graded_count, report.verdict_change_count), (1, 0));
}

#[tokio::test]
async fn an_answer_is_rejudged_when_only_the_reading_of_its_test_is_corrected() {
    // The two 1s share a box only if boxes are three rows high.
    let board = format!("1{}1{}", ".".repeat(12), ".".repeat(22));
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("V", v1::ProblemKind::Valid), vec![test(&board)]).await.unwrap();
    assert_eq!(judge.play(1, "ann", "V", &["false"]).await.verdict(), WrongAnswer);
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    judge.admin.replace_tests("V", vec![v1::Test { read_options, ..test(&board) }]).await;
    let report = judge.admin.rejudge(false).await;
    assert_eq!(report.skipped, []);
    assert_eq!(report.verdict_changes[0].new_verdict(), Accepted);
}

#[tokio::test]
async fn a_result_says_when_conflicts_are_left_out() {
    let judge = Judge::playing(contest()).await;
    judge.admin.replace_tests("A", vec![test(EASY); 5]).await;
    // Each of these boards has 27 conflicts.
    let graded = judge.play(1, "ann", "A", &[&*"1".repeat(81); 5]).await;
    let stored = judge.by("ann").submission(graded.id).await.unwrap();
    let kept: Vec<_> =
        stored.results.iter().map(|one| (one.conflicts.len(), one.conflicts_omitted)).collect();
    assert_eq!(kept, [(27, false), (27, false), (27, false), (19, true), (0, true)]);
}

#[tokio::test]
async fn deleted_problems_leave_room_for_new_ones_which_are_listed_last() {
    let judge = Judge::playing(contest()).await;
    let add =
        async |id: &str| judge.admin.add_problem(problem(id, v1::ProblemKind::Solve), vec![test(EASY)]).await;
    for number in 3..=100 {
        add(&format!("p{number}")).await.unwrap();
    }
    judge.play(60, "ann", "B", &[FULL]).await;
    let page_after = async |page_token| {
        let request = v1::ListProblemsRequest { contest_id: "c".into(), page_size: 1, page_token };
        judge.admin.contest().list_problems(request).await
    };
    let after_a = page_after(String::new()).await.unwrap().into_inner().next_page_token;
    refused(add("new").await, Code::InvalidArgument, "100 problems");
    let request = v1::DeleteProblemRequest { contest_id: "c".into(), problem_id: "A".into() };
    judge.admin.admin().delete_problem(request).await.unwrap();
    add("new").await.unwrap();
    refused(page_after(after_a).await, Code::Aborted, "the problems");
    refused(add("newer").await, Code::InvalidArgument, "100 problems");
    judge.play(120, "ann", "new", &[FULL]).await;

    let leaderboard = judge.anyone.board().await;
    assert_eq!([&leaderboard.problem_ids[0], &leaderboard.problem_ids[99]], ["B", "new"]);
    let cells = &leaderboard.rows[0].cells;
    assert_eq!([cells[0].solve_minute, cells[99].solve_minute], [Some(1), Some(2)]);
    assert_eq!(judge.restart().await.anyone.board().await, leaderboard);
}

#[tokio::test]
async fn a_runner_that_is_made_again_reads_none_of_its_predecessors_checks() {
    let check = async |runner: &Api| {
        let request = v1::CheckSolvedRequest { text: FULL.into(), ..Default::default() };
        runner.checker().check_solved(request).await.unwrap().into_inner().check_id
    };
    let listed = async |caller: &Api| -> Vec<i64> {
        let checks = caller.checker().list_checks(v1::ListChecksRequest::default()).await.unwrap();
        checks.into_inner().checks.iter().map(|check| check.id).collect()
    };
    let mut judge = Judge::playing(contest()).await;
    let first = check(&judge.add_runner().await).await;
    let request = v1::DeleteParticipantRequest { contest_id: "c".into(), participant_id: "runner".into() };
    judge.admin.admin().delete_participant(request).await.unwrap();
    let runner = judge.add_runner().await;
    let second = check(&runner).await;
    assert_eq!(listed(&runner).await, [second]);
    refused(
        runner.checker().get_check(v1::GetCheckRequest { check_id: first }).await,
        Code::NotFound,
        "check",
    );

    judge
        .admin
        .admin()
        .delete_contest(v1::DeleteContestRequest { contest_id: "c".into(), with_submissions: false })
        .await
        .unwrap();
    judge.admin.create_contest(contest()).await.unwrap();
    assert_eq!(listed(&judge.add_runner().await).await, [0; 0]);
    assert_eq!(listed(&judge.admin).await, [first, second]);
}

#[test]
fn admins_who_extend_a_contest_at_once_all_add_their_minute() {
    let mut desk = binary::Desk::new();
    let _server = desk.serve();
    desk.run("contest create c --start 2030-01-01T10:00Z --end 2030-01-01T11:00Z").ok();
    std::thread::scope(|scope| {
        for _ in 0..10 {
            scope.spawn(|| desk.run("contest update c --end +1m").ok());
        }
    });
    assert_eq!(desk.run("contest show c --json").json()["contest"]["end_time"], "2030-01-01T11:10:00Z");
}

#[tokio::test]
async fn an_update_is_refused_if_the_times_are_not_the_expected_ones() {
    let judge = Judge::playing(contest()).await;
    let request = v1::UpdateContestRequest {
        contest: Some(v1::Contest { end_time: at(3660), ..contest() }),
        update_mask: mask(&["end_time"]),
        expected_times: Some(v1::ContestTimes { start_time: at(0), end_time: at(3600), freeze_time: None }),
        move_bonus: false,
    };
    judge.admin.admin().update_contest(request.clone()).await.unwrap();
    refused(judge.admin.admin().update_contest(request).await, Code::Aborted, "times changed");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_column_that_breaks_an_icpc_tie_is_shown() {
    let judge = Judge::playing(contest()).await;
    for (minute, contestant, problem) in
        [(10, "ann", "A"), (20, "bob", "A"), (30, "bob", "B"), (40, "ann", "B")]
    {
        judge.play(60 * minute + 7, contestant, problem, &[FULL]).await;
    }
    let table = binary::run(&format!("leaderboard c --server {}", judge.url), "").ok();
    let lines: Vec<_> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[0], "rank participant name solved penalty last solve A B");
    assert_eq!(lines[1..3], ["1 bob bob 2 50 30 1/20 1/30*", "2 ann ann 2 50 40 1/10* 1/40"]);

    let mut page = feed::Viewer::open(&judge.url, "/live/contests/c/board", "").await.unwrap();
    page.next().await.unwrap();
    assert_eq!(page.parts["columns"]["totals"], serde_json::json!(["solved", "penalty", "lastSolveMinute"]));
    assert_eq!(page.parts["row bob"]["lastSolve"], 1_000 * at(30 * 60).unwrap().seconds);
}
