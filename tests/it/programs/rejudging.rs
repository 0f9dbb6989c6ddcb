//! A rejudge runs the stored sources again.

use tonic::Code;
use v1::{Verdict, report_job_request::Report};

use crate::support::{programs::*, *};

/// Ann's and Bob's programs are accepted, and Ann's fails on a test that has been added since.
async fn with_a_corrected_test() -> (Judge, PretendRunner) {
    let judge = Judge::taking_programs().await;
    let runner = judge.admin.as_runner("one");
    for (who, source) in [("ann", "fails 9"), ("bob", "right")] {
        judge.hand_in(who, source).await;
        runner.judge_next().await;
    }
    judge.admin.replace_tests("P", square_tests(&[7, 9])).await;
    (judge, runner)
}

fn changes(report: &v1::RejudgeReport) -> Vec<(i64, Verdict)> {
    report.verdict_changes.iter().map(|change| (change.submission_id, change.new_verdict())).collect()
}

#[tokio::test]
async fn the_preview_runs_the_programs_and_applying_it_uses_those_runs() {
    let (judge, runner) = with_a_corrected_test().await;
    let run_both = async {
        runner.judge_next().await;
        assert_eq!(judge.admin.queue().await.rejudge_count, 1);
        runner.judge_next().await;
    };
    let (preview, ()) = tokio::join!(judge.admin.rejudge(true), run_both);
    assert_eq!(
        (changes(&preview), preview.graded_count, preview.skipped_count),
        (vec![(1, Verdict::WrongAnswer)], 2, 0)
    );
    assert_eq!(judge.admin.verdicts().await, [Verdict::Accepted; 2]);

    assert_eq!(judge.admin.rejudge(false).await, preview);
    assert_eq!(judge.restart().await.admin.verdicts().await, [Verdict::WrongAnswer, Verdict::Accepted]);
}

#[tokio::test]
async fn live_programs_go_first_and_no_verdict_moves_until_all_are_run() {
    let (judge, runner) = with_a_corrected_test().await;
    let meanwhile = async {
        runner.judge_next().await;
        judge.hand_in("cy", "right, and live").await;
        let live = runner.claim().await;
        assert_eq!(source_of(&live), "right, and live");
        runner.finish(&live).await.unwrap();
        assert_eq!(judge.admin.verdicts().await, [Verdict::Accepted; 3]);
        runner.judge_next().await;
    };
    tokio::join!(judge.admin.rejudge(false), meanwhile);
    assert_eq!(judge.admin.verdicts().await, [Verdict::WrongAnswer, Verdict::Accepted, Verdict::Accepted]);
}

#[tokio::test]
async fn a_preview_is_not_used_once_the_problem_has_changed_again() {
    let (judge, runner) = with_a_corrected_test().await;
    let run_both = async || {
        runner.judge_next().await;
        runner.judge_next().await;
    };
    tokio::join!(judge.admin.rejudge(true), run_both());
    judge.admin.replace_tests("P", square_tests(&[7, 10])).await;
    refused(judge.admin.rejudge_with(Default::default()).await, Code::Aborted, "preview");
    tokio::join!(judge.admin.rejudge(true), run_both());
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.verdicts().await, [Verdict::Accepted; 2]);
}

#[tokio::test]
async fn a_program_that_the_runners_fail_on_keeps_its_verdict_and_is_named() {
    let (judge, runner) = with_a_corrected_test().await;
    let fail_on_the_first = async {
        for _ in 0..3 {
            runner.report(&runner.claim().await, Report::Fault("broken".into())).await.unwrap();
        }
        runner.judge_next().await;
    };
    let (report, ()) = tokio::join!(judge.admin.rejudge(false), fail_on_the_first);
    assert_eq!(
        report.skipped,
        [v1::SkippedSubmission { submission_id: 1, reason: v1::SkipReason::JudgeError.into() }]
    );
    assert_eq!(judge.admin.verdicts().await, [Verdict::Accepted; 2]);
}

#[tokio::test]
async fn a_rejudge_mends_a_judge_error() {
    let judge = Judge::taking_programs().await;
    let runner = judge.admin.as_runner("one");
    judge.hand_in("ann", "right").await;
    for _ in 0..3 {
        runner.report(&runner.claim().await, Report::Fault("broken".into())).await.unwrap();
    }
    tokio::join!(judge.admin.rejudge(false), runner.judge_next());
    assert_eq!(
        (judge.admin.verdicts().await, judge.admin.queue().await.judge_error_count),
        (vec![Verdict::Accepted], 0)
    );
}

#[tokio::test]
async fn a_rejudge_with_no_runner_is_refused() {
    let (judge, _) = with_a_corrected_test().await;
    judge.set_time(60);
    refused(
        judge.admin.rejudge_with(Default::default()).await,
        Code::FailedPrecondition,
        "no runner for `c`",
    );
    assert_eq!(judge.admin.queue().await.rejudge_count, 0);
}

#[tokio::test]
async fn the_runs_go_on_after_a_hang_up_and_a_restart_and_nothing_is_applied_until_it_is_asked_again() {
    let (judge, runner) = with_a_corrected_test().await;
    tokio::select! {
        _ = judge.admin.rejudge(false) => panic!("the second program has not been run"),
        _ = runner.judge_next() => {}
    }
    let judge = judge.restart().await;
    let state =
        v1::RejudgeState { problem_id: "P".into(), outdated_count: 2, program_count: 2, finished_count: 1 };
    assert_eq!(judge.admin.queue().await.rejudges, [state]);
    judge.admin.as_runner("one").judge_next().await;
    assert_eq!(judge.admin.verdicts().await, [Verdict::Accepted; 2]);

    assert_eq!(changes(&judge.admin.rejudge(false).await), [(1, Verdict::WrongAnswer)]);
    assert_eq!(judge.admin.queue().await.rejudges, []);
}

#[tokio::test]
async fn a_rejudge_that_is_cancelled_or_whose_tests_change_leaves_no_job() {
    for is_cancelled in [true, false] {
        let (judge, runner) = with_a_corrected_test().await;
        let meanwhile = async {
            runner.judge_next().await;
            if is_cancelled {
                let request = v1::CancelRejudgeRequest { contest_id: "c".into(), ..Default::default() };
                judge.admin.admin().cancel_rejudge(request).await.unwrap();
            } else {
                judge.admin.replace_tests("P", square_tests(&[7])).await;
            }
        };
        refused(
            tokio::join!(judge.admin.rejudge_with(Default::default()), meanwhile).0,
            Code::Aborted,
            "cancelled",
        );
        let queue = judge.restart().await.admin.queue().await;
        assert_eq!((queue.rejudge_count, queue.rejudges[0].program_count), (0, 0));
    }
}

#[tokio::test]
async fn an_overridden_program_is_run_only_when_its_override_is_taken_off() {
    let (judge, runner) = with_a_corrected_test().await;
    judge.admin.overrule(1, Verdict::TimeLimit).await;
    tokio::join!(judge.admin.rejudge(false), runner.judge_next());
    let take_off = v1::RejudgeRequest { overridden_submission_id: 1, ..Default::default() };
    tokio::join!(judge.admin.rejudge_with(take_off), runner.judge_next()).0.unwrap();
    assert_eq!(judge.admin.verdicts().await, [Verdict::WrongAnswer, Verdict::Accepted]);
}

#[tokio::test]
async fn a_change_to_ioi_warns_that_a_stopped_program_earns_its_later_groups_by_a_rejudge() {
    let judge = Judge::playing(contest()).await;
    let tests = [5, 6, 7].map(|number| v1::Test {
        group: number.to_string(),
        ..square_test(number, v1::TestVisibility::Hidden)
    });
    judge.admin.add_problem(squares("P"), tests.to_vec()).await.unwrap();
    let runner = judge.admin.as_runner("one");
    judge.hand_in("ann", "fails 6").await;
    runner.judge_next().await;

    let request = v1::UpdateContestRequest { contest: Some(scored(v1::Scoring::Ioi)), ..Default::default() };
    let warnings = judge.admin.admin().update_contest(request).await.unwrap().into_inner().warnings;
    assert!(warnings[0].starts_with("1 of the submissions may need a rejudge"), "{warnings:?}");
    assert_eq!(judge.anyone.row("ann").await.points, 33);
    tokio::join!(judge.admin.rejudge(false), runner.judge_next());
    assert_eq!(judge.anyone.row("ann").await.points, 66);
}

#[tokio::test]
async fn a_rejudge_waits_for_a_silent_runner_and_goes_on_with_the_second_program() {
    let (judge, runner) = with_a_corrected_test().await;
    let go_silent_and_come_back = async {
        runner.judge_next().await;
        runner.claim().await;
        judge.set_time(15);
        assert_eq!(judge.admin.queue().await.languages_without_runner.len(), LANGUAGES.len());
        let job = runner.claim().await;
        assert_eq!(source_of(&job), "right");
        runner.finish(&job).await.unwrap();
    };
    let (report, ()) = tokio::join!(judge.admin.rejudge(false), go_silent_and_come_back);
    assert_eq!((changes(&report), report.graded_count), (vec![(1, Verdict::WrongAnswer)], 2));
}

#[tokio::test]
async fn a_new_preview_runs_again_what_the_runners_failed_on_and_a_later_program_is_named_as_skipped() {
    let judge = Judge::taking_programs().await;
    let runner = judge.admin.as_runner("one");
    judge.hand_in("ann", "right").await;
    runner.judge_next().await;
    let fail = async {
        for _ in 0..3 {
            runner.report(&runner.claim().await, Report::Fault("broken".into())).await.unwrap();
        }
    };
    assert_eq!(tokio::join!(judge.admin.rejudge(true), fail).0.skipped_count, 1);
    assert_eq!(tokio::join!(judge.admin.rejudge(true), runner.judge_next()).0.graded_count, 1);

    judge.hand_in("bob", "right").await;
    runner.judge_next().await;
    let skipped = judge.admin.rejudge(false).await.skipped;
    assert_eq!(
        skipped,
        [v1::SkippedSubmission { submission_id: 2, reason: v1::SkipReason::AfterPreview.into() }]
    );
}
