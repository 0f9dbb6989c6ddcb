//! Runners, run reports and hidden tests.

use tonic::Code;
use v1::Verdict::*;

use crate::support::*;

const FINE: v1::RunReport = v1::RunReport { time_ms: 2000, memory_bytes: 64 << 20, exit_status: 0 };
const SLOW: v1::RunReport = v1::RunReport { time_ms: 2001, ..FINE };

fn ran(runs: &[(&str, v1::RunReport)]) -> v1::SubmitRequest {
    let answers =
        runs.iter().zip(1..).map(|(&(text, run), test)| v1::Answer { run: Some(run), ..answer(test, text) });
    v1::SubmitRequest { participant_id: "ann".into(), answers: answers.collect(), ..submission("R", &[]) }
}

async fn judge_with(visibility: v1::TestVisibility) -> (Api, Judge) {
    let mut judge = Judge::playing(contest()).await;
    let tests = vec![test(EASY), v1::Test { visibility: visibility.into(), ..test(EASY) }];
    judge.admin.add_problem(problem("R", v1::ProblemKind::Solve), tests).await.unwrap();
    (judge.add_runner().await, judge)
}

#[tokio::test]
async fn run_reports_are_held_against_the_limits() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    let compile_error = v1::SubmitRequest { compile_error: Some("no main".into()), ..ran(&[]) };
    for (request, verdict) in [
        (compile_error, CompileError),
        (ran(&[(FULL, FINE)]), Malformed),
        (ran(&[(FULL, SLOW)]), TimeLimit),
        (ran(&[(FULL, FINE), (FULL, v1::RunReport { memory_bytes: (64 << 20) + 1, ..FINE })]), MemoryLimit),
        (ran(&[(FULL, v1::RunReport { exit_status: 139, ..FINE })]), RuntimeError),
        (ran(&[("garbage", FINE)]), WrongAnswer),
        (ran(&[(&wrong(), FINE), (FULL, SLOW)]), WrongAnswer),
        (ran(&[(&wrong(), FINE)]), WrongAnswer),
        (ran(&[(FULL, FINE), (FULL, FINE)]), Accepted),
    ] {
        assert_eq!(runner.submit(request.clone()).await.unwrap().verdict(), verdict, "{request:?}");
    }
    assert_eq!((judge.anyone.row("ann").await.cells[2].tries, judge.anyone.board().await.total_rows), (7, 3));
}

#[tokio::test]
async fn a_contestant_cannot_probe_a_test_by_leaving_the_rest_out() {
    let (_, judge) = judge_with(v1::TestVisibility::Open).await;
    for (first, verdict) in
        [((FULL, FINE), Malformed), ((&wrong(), FINE), Malformed), ((FULL, SLOW), TimeLimit)]
    {
        assert_eq!(judge.by("ann").submit(ran(&[first])).await.unwrap().verdict(), verdict);
    }
}

#[tokio::test]
async fn nothing_of_a_hidden_test_reaches_a_contestant() {
    let (runner, judge) = judge_with(v1::TestVisibility::Hidden).await;
    let ann = judge.by("ann");
    assert_eq!((ann.tests("R").await.unwrap().len(), runner.tests("R").await.unwrap().len()), (1, 2));
    refused(ann.submit(submission("R", &[FULL, FULL])).await, Code::FailedPrecondition, "hidden tests");
    for (second, verdict, message) in [
        ((&*wrong(), FINE), WrongAnswer, "test 2: wrong answer"),
        ((FULL, SLOW), TimeLimit, "test 2: time limit"),
    ] {
        let graded = runner.submit(ran(&[(FULL, FINE), second])).await.unwrap();
        assert_ne!(graded.results[1].message, "");
        let seen = ann.submission(graded.id).await.unwrap();
        assert_eq!(
            seen.results[1],
            v1::TestResult { test: 2, verdict: verdict.into(), ..Default::default() }
        );
        assert_eq!(
            (seen.answers.len(), seen.message.as_str(), seen.judgements[0].message.as_str()),
            (1, message, message)
        );
    }
}

#[tokio::test]
async fn where_a_runner_stopped_is_not_shown_under_verdict_only_feedback() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    judge
        .admin
        .update_problem(
            v1::Problem { id: "R".into(), feedback: v1::Feedback::VerdictOnly.into(), ..Default::default() },
            &[],
        )
        .await
        .unwrap();
    let id = runner.submit(ran(&[(EASY, FINE)])).await.unwrap().id;
    assert_eq!(
        (
            judge.by("ann").submission(id).await.unwrap().answers.len(),
            runner.submission(id).await.unwrap().answers.len()
        ),
        (0, 1)
    );
}

#[tokio::test]
async fn a_new_runner_does_not_inherit_a_deleted_ones_request_ids() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    let request = v1::SubmitRequest { request_id: "1".into(), ..ran(&[(FULL, SLOW)]) };
    runner.submit(request.clone()).await.unwrap();
    judge
        .admin
        .admin()
        .delete_participant(v1::DeleteParticipantRequest {
            contest_id: "c".into(),
            participant_id: "runner".into(),
        })
        .await
        .unwrap();
    let mut judge = judge.restart().await;
    assert_eq!(judge.add_runner().await.submit(request).await.unwrap().id, 2);
}

#[tokio::test]
async fn a_higher_limit_rejudges_whole_runs_and_voids_those_that_stopped() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    runner.submit_batch(vec![ran(&[(FULL, SLOW)]), ran(&[(FULL, SLOW), (FULL, FINE)])]).await;
    judge
        .admin
        .update_problem(v1::Problem { id: "R".into(), time_limit_ms: Some(3000), ..Default::default() }, &[])
        .await
        .unwrap();
    judge.admin.rejudge(false).await;
    assert_eq!(runner.verdicts().await, [Void, Accepted]);
}

#[tokio::test]
async fn a_run_that_was_killed_at_a_limit_does_not_become_a_runtime_error_when_the_limit_is_raised() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    let killed = v1::RunReport { exit_status: 137, ..SLOW };
    runner.submit(ran(&[(FULL, FINE), ("", killed)])).await.unwrap();
    let raised = v1::Problem { id: "R".into(), time_limit_ms: Some(3000), ..Default::default() };
    judge.admin.update_problem(raised, &[]).await.unwrap();
    judge.admin.rejudge(false).await;
    assert_eq!(runner.verdicts().await, [Void]);
}

#[tokio::test]
async fn a_respaced_test_voids_a_programs_failure_and_not_a_persons() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    runner.submit(ran(&[(FULL, FINE), ("cannot parse", FINE)])).await.unwrap();
    judge.play(1, "bob", "R", &[FULL, &wrong()]).await;
    let spaced: String = EASY.chars().flat_map(|cell| [cell, ' ']).collect();
    judge.admin.replace_tests("R", vec![test(EASY), test(&spaced)]).await;
    judge.admin.rejudge(false).await;
    assert_eq!(runner.verdicts().await, [Void, WrongAnswer]);
}

#[tokio::test]
async fn under_verdict_only_feedback_no_report_tells_a_right_guess_from_a_wrong_one() {
    let judge = Judge::playing(contest()).await;
    let tests = vec![test(FULL), test(LATIN), test(FULL)];
    judge.admin.add_problem(problem("R", v1::ProblemKind::Solved), tests).await.unwrap();
    let crashed = v1::RunReport { exit_status: 1, ..FINE };
    let too_large = v1::RunReport { memory_bytes: 1 << 40, ..FINE };
    let spoilt_rests: [&[_]; 6] = [
        &[("NO", crashed)],
        &[("NO", SLOW)],
        &[("NO", too_large)],
        &[("nonsense", FINE)],
        &[("NO", FINE), ("YES", crashed)],
        &[("nonsense", FINE), ("YES", crashed)],
    ];
    let mut verdicts = Vec::new();
    for rest in spoilt_rests {
        let told = async |guess| {
            let graded = judge.by("ann").submit(ran(&[&[(guess, FINE)], rest].concat())).await.unwrap();
            (graded.verdict(), graded.message, graded.results)
        };
        let after_right_guess = told("YES").await;
        assert_eq!(told("NO").await, after_right_guess, "{rest:?}");
        verdicts.push(after_right_guess.0);
    }
    assert_eq!(verdicts, [RuntimeError, TimeLimit, MemoryLimit, WrongAnswer, RuntimeError, WrongAnswer]);
}

#[tokio::test]
async fn under_verdict_only_feedback_a_crash_at_the_runner_does_not_confirm_a_guess() {
    let (runner, judge) = judge_with(v1::TestVisibility::Hidden).await;
    let quiet =
        v1::Problem { id: "R".into(), feedback: v1::Feedback::VerdictOnly.into(), ..Default::default() };
    judge.admin.update_problem(quiet, &[]).await.unwrap();
    let crashed = v1::RunReport { exit_status: 1, ..FINE };
    for guess in [FULL, &wrong()] {
        let graded = runner.submit(ran(&[(guess, FINE), (FULL, crashed)])).await.unwrap();
        let seen = judge.by("ann").submission(graded.id).await.unwrap();
        assert_eq!((seen.verdict(), seen.results), (RuntimeError, vec![]));
    }
}

#[tokio::test]
async fn a_rejudge_never_undoes_an_override_that_was_made_while_it_ran() {
    let (runner, judge) = judge_with(v1::TestVisibility::Open).await;
    let set_time_limit = async |time_limit_ms| {
        let problem =
            v1::Problem { id: "R".into(), time_limit_ms: Some(time_limit_ms), ..Default::default() };
        judge.admin.update_problem(problem, &[]).await.unwrap();
    };
    // The two calls race, so it takes several rounds to meet the order that matters.
    for _ in 0..10 {
        set_time_limit(SLOW.time_ms - 1).await;
        let id = runner.submit(ran(&[(FULL, SLOW), (FULL, FINE)])).await.unwrap().id;
        set_time_limit(SLOW.time_ms).await;
        let rejudge = v1::RejudgeRequest { contest_id: "c".into(), ..Default::default() };
        let ruling = v1::OverrideVerdictRequest {
            contest_id: "c".into(),
            submission_id: id,
            verdict: TimeLimit.into(),
            reason: "on appeal".into(),
            dry_run: false,
        };
        let (mut one, mut other) = (judge.admin.admin(), judge.admin.admin());
        let (rejudged, overridden) = tokio::join!(one.rejudge(rejudge), other.override_verdict(ruling));
        // Either call may lose the race and be refused, but an override that succeeded stands.
        let expected = if overridden.is_ok() { TimeLimit } else { Accepted };
        for refusal in [rejudged.err(), overridden.err()].into_iter().flatten() {
            assert_eq!(refusal.code(), Code::Aborted);
        }
        assert_eq!(judge.admin.submission(id).await.unwrap().verdict(), expected);
    }
}
