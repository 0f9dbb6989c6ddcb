//! Every program that is taken gets one verdict, whatever becomes of the runners.

use tonic::Code;
use v1::{Verdict, report_job_request::Report};

use crate::support::{
    http::{bearer, http},
    programs::*,
    *,
};

async fn verdicts_of(judge: &Judge, id: i64) -> Vec<Verdict> {
    judge.admin.submission(id).await.unwrap().judgements.iter().map(v1::Judgement::verdict).collect()
}

#[tokio::test]
async fn a_program_is_pending_through_a_restart_and_counts_at_the_time_it_was_sent() {
    let judge = Judge::taking_programs().await;
    judge.set_time(3540);
    let id = judge.hand_in("ann", "right").await;
    let before_restart = judge.admin.as_runner("one").claim().await;
    assert_eq!(judge.anyone.row("ann").await.cells[2].pending, 1);

    judge.set_time(4000);
    let judge = judge.restart().await;
    let runner = judge.admin.as_runner("one");
    refused(runner.finish(&before_restart).await, Code::Aborted, "no longer this runner's");
    assert_eq!(runner.judge_next().await, [2, 3]);
    assert_eq!(judge.by("ann").wait_for_verdict(id).await.verdict(), Verdict::Accepted);
    assert_eq!(judge.admin.standings().await[0], "1 ann 1 59 0");

    let board = judge.anyone.board().await;
    let judge = judge.restart().await;
    assert_eq!((judge.anyone.board().await, judge.admin.queue().await.waiting_count), (board, 0));
}

#[tokio::test]
async fn an_abandoned_claim_goes_to_another_runner_and_the_first_makes_no_second_result() {
    let judge = Judge::taking_programs().await;
    let id = judge.hand_in("ann", "right").await;
    let (sleeper, other) = (judge.admin.as_runner("sleeper"), judge.admin.as_runner("other"));
    let abandoned = sleeper.claim().await;
    judge.set_time(10);
    assert_eq!(sleeper.renew(&[abandoned.lease]).await, [0_u64; 0]);
    judge.set_time(24);
    assert_eq!(judge.admin.queue().await.running_count, 1);

    judge.set_time(25);
    let taken_over = other.claim().await;
    let late = Report::CompileError("late".into());
    refused(sleeper.report(&abandoned, late.clone()).await, Code::Aborted, "no longer");
    other.finish(&taken_over).await.unwrap();
    refused(sleeper.report(&abandoned, late.clone()).await, Code::Aborted, "no longer");
    refused(other.report(&taken_over, late).await, Code::Aborted, "no longer");
    assert_eq!(sleeper.renew(&[abandoned.lease]).await, [abandoned.lease]);
    assert_eq!(verdicts_of(&judge, id).await, [Verdict::Accepted]);
}

#[tokio::test]
async fn a_runner_serves_its_own_contest_its_own_languages_and_its_own_leases() {
    let mut judge = Judge::taking_programs().await;
    judge.by("ann").submit(program("P", "python", "right")).await.unwrap();
    judge.hand_in("bob", "right in C").await;
    let ours = judge.add_runner().await.as_runner("ours");
    let job = ours.claim().await;
    assert_eq!(source_of(&job), "right in C");
    refused(judge.admin.as_runner("ours").finish(&job).await, Code::Aborted, "no longer");
    let queue = judge.admin.queue().await;
    assert_eq!((queue.waiting_count, queue.running_count), (1, 1));
    assert_eq!(queue.languages_without_runner, LANGUAGES[1..]);

    let problems = vec![v1::NewProblem { problem: Some(squares("P")), tests: square_tests(&[5]) }];
    let other = Some(v1::Contest { id: "other".into(), ..contest() });
    judge.admin.admin().create_contest(v1::CreateContestRequest { contest: other, problems }).await.unwrap();
    let participants = vec![v1::Participant { id: "x".into(), ..Default::default() }];
    let request = v1::CreateParticipantsRequest { contest_id: "other".into(), participants };
    judge.admin.admin().create_participants(request).await.unwrap();
    let theirs = v1::SubmitRequest {
        contest_id: "other".into(),
        participant_id: "x".into(),
        ..program("P", "c", "theirs")
    };
    judge.admin.submit(theirs).await.unwrap();
    judge.hand_in("bob", "later").await;
    assert_eq!(source_of(&ours.claim().await), "later");
    assert_eq!(source_of(&judge.admin.as_runner("all").claim().await), "theirs");
}

#[tokio::test]
async fn a_third_fault_is_a_judge_error_which_costs_nothing_and_only_the_jury_reads() {
    let judge = Judge::taking_programs().await;
    let id = judge.hand_in("ann", "right").await;
    let runner = judge.admin.as_runner("broken");
    for _ in 0..3 {
        assert_eq!(judge.admin.submission(id).await.unwrap().verdict(), Verdict::Pending);
        runner.report(&runner.claim().await, Report::Fault("no space on /srv".into())).await.unwrap();
    }
    let own = judge.by("ann").submission(id).await.unwrap();
    assert_eq!(own.verdict(), Verdict::JudgeError);
    assert!(!format!("{own:?}").contains("/srv"), "{own:?}");
    assert_eq!(judge.admin.submission(id).await.unwrap().message, "runner broken: no space on /srv");
    assert_eq!(
        judge.anyone.row("ann").await.cells[2],
        v1::LeaderboardCell { problem_id: "P".into(), ..Default::default() }
    );

    let queue = judge.admin.queue().await;
    assert_eq!((queue.judge_error_count, queue.runners[0].fault_count), (1, 3));
    assert_eq!(queue.runners[0].last_fault, "no space on /srv");
    judge.hand_in("bob", "right").await;
    let (_, metrics) = http(&judge.url, "GET /metrics", &bearer(ADMIN_TOKEN), b"").await;
    for figure in [
        "judge_errors_total 1",
        "runner_faults_total 3",
        "programs_waiting 1",
        "runner_slots{runner=\"broken\"} 1",
    ] {
        assert!(metrics.contains(figure), "no {figure} in {metrics}");
    }
}

#[tokio::test]
async fn a_third_lease_that_runs_out_is_a_judge_error_and_the_queue_goes_on() {
    let judge = Judge::taking_programs().await;
    let id = judge.hand_in("ann", "stops its runner").await;
    let runner = judge.admin.as_runner("one");
    for lost in 1..=3 {
        assert_eq!(source_of(&runner.claim().await), "stops its runner");
        judge.set_time(15 * lost);
    }
    judge.hand_in("ann", "right").await;
    assert_eq!(source_of(&runner.claim().await), "right");
    let given_up = judge.admin.submission(id).await.unwrap();
    assert_eq!(given_up.verdict(), Verdict::JudgeError);
    assert!(given_up.message.contains("runner one") && given_up.message.contains("lease"), "{given_up:?}");
    assert_eq!(judge.admin.queue().await.runners[0].fault_count, 3);
}

#[tokio::test]
async fn a_job_that_stops_its_runner_does_not_take_its_neighbour_to_a_judge_error() {
    let judge = Judge::taking_programs().await;
    judge.hand_in("ann", "stops its runner").await;
    judge.hand_in("bob", "right").await;
    let runner = judge.admin.as_runner("one");
    runner.claim().await;
    runner.claim().await;
    judge.set_time(15);
    assert_eq!(source_of(&runner.claim().await), "stops its runner");
    judge.hand_in("bob", "new").await;
    assert_eq!(source_of(&runner.claim().await), "new");
}

#[tokio::test]
async fn the_mark_for_the_first_solve_waits_for_an_earlier_program_and_moves_on_if_that_fails() {
    for (earlier, first) in [("right", "ann"), ("echo", "bob")] {
        let judge = Judge::taking_programs().await;
        judge.hand_in("ann", earlier).await;
        judge.set_time(5);
        judge.hand_in("bob", "right").await;
        let runner = judge.admin.as_runner("one");
        let slow = runner.claim().await;
        runner.judge_next().await;
        let marked = async || {
            let rows = judge.anyone.board().await.rows.into_iter();
            rows.filter(|row| row.cells[2].first_to_solve).map(|row| row.participant_id).collect::<Vec<_>>()
        };
        assert_eq!(judge.anyone.row("bob").await.solved, 1);
        assert_eq!(marked().await, [""; 0]);
        runner.finish(&slow).await.unwrap();
        assert_eq!(marked().await, [first]);
    }
}

#[tokio::test]
async fn contestants_are_taken_in_turn() {
    let judge = Judge::taking_programs().await;
    for (who, source) in
        [("ann", "a1"), ("ann", "a2"), ("ann", "a3"), ("bob", "b1"), ("cy", "c1"), ("bob", "b2")]
    {
        judge.hand_in(who, source).await;
    }
    let mut order = Vec::new();
    for _ in 0..6 {
        order.push(source_of(&judge.admin.as_runner("one").claim().await));
    }
    assert_eq!(order, ["a1", "b1", "c1", "a2", "b2", "a3"]);
}

#[tokio::test]
async fn a_pending_program_holds_a_try_and_a_compile_error_gives_it_back() {
    let judge = Judge::taking_programs().await;
    judge
        .admin
        .update_problem(v1::Problem { max_tries: Some(1), ..squares("P") }, &["max_tries"])
        .await
        .unwrap();
    let id = judge.hand_in("ann", "rigth").await;
    refused(judge.by("ann").submit(program("P", "c", "right")).await, Code::FailedPrecondition, "tries");
    let runner = judge.admin.as_runner("one");
    runner.report(&runner.claim().await, Report::CompileError("main.c:1: what?".into())).await.unwrap();
    let own = judge.by("ann").wait_for_verdict(id).await;
    assert_eq!((own.verdict(), own.message.as_str()), (Verdict::CompileError, "main.c:1: what?"));
    judge.hand_in("ann", "right").await;
}

#[tokio::test]
async fn a_result_for_tests_that_have_been_replaced_or_after_an_override_is_dropped() {
    let judge = Judge::taking_programs().await;
    let runner = judge.admin.as_runner("one");
    let id = judge.hand_in("ann", "fails 9").await;
    let on_old_tests = runner.claim().await;
    judge.admin.replace_tests("P", square_tests(&[9])).await;
    refused(runner.finish(&on_old_tests).await, Code::Aborted, "its problem changed");
    runner.judge_next().await;
    assert_eq!(verdicts_of(&judge, id).await, [Verdict::WrongAnswer]);

    let id = judge.hand_in("bob", "right").await;
    let overtaken = runner.claim().await;
    judge.admin.overrule(id, Verdict::WrongAnswer).await;
    refused(runner.finish(&overtaken).await, Code::Aborted, "no longer");
    assert_eq!(verdicts_of(&judge, id).await, [Verdict::WrongAnswer]);
    assert_eq!(judge.restart().await.admin.queue().await.waiting_count, 0);
}

#[tokio::test]
async fn what_cannot_be_judged_is_refused_at_once() {
    let judge = Judge::taking_programs().await;
    let ann = judge.by("ann");
    refused(
        ann.submit(program("A", "c", "right")).await,
        Code::InvalidArgument,
        "takes answers, and no programs",
    );
    refused(
        ann.submit(program("P", "go", "right")).await,
        Code::InvalidArgument,
        "does not take `go`, but c, cpp",
    );
    refused(
        ann.submit(program("P", "c", vec![b' '; 256 * 1024 + 1])).await,
        Code::InvalidArgument,
        "262144 bytes",
    );
    refused(ann.submit(submission("P", &["9", "49"])).await, Code::FailedPrecondition, "--program");
    let both = v1::SubmitRequest { answers: vec![answer(2, "49")], ..program("P", "c", "right") };
    refused(ann.submit(both).await, Code::InvalidArgument, "program");
    refused(ann.try_program(program("P", "c", "right")).await, Code::FailedPrecondition, "no runner for `c`");
    assert_eq!(judge.admin.submissions().await, []);

    let once = v1::SubmitRequest { request_id: "r".into(), ..program("P", "c", "right") };
    let id = ann.submit(once.clone()).await.unwrap().id;
    judge.admin.as_runner("one").judge_next().await;
    // A repeat gives the first reply again.
    let repeat = ann.submit(once).await.unwrap();
    assert_eq!(
        (repeat.id, repeat.verdict(), judge.admin.queue().await.waiting_count),
        (id, Verdict::Pending, 0)
    );
}

#[tokio::test]
async fn a_job_is_kept_from_the_runner_that_failed_on_it_while_a_sound_one_is_there() {
    let judge = Judge::taking_programs().await;
    let (broken, sound) = (judge.admin.as_runner("broken"), judge.admin.as_runner("sound"));
    sound.renew(&[]).await;
    judge.hand_in("ann", "first").await;
    judge.hand_in("bob", "second").await;
    for source in ["first", "second"] {
        let job = broken.claim().await;
        assert_eq!(source_of(&job), source);
        broken.report(&job, Report::Fault("broken".into())).await.unwrap();
    }
    assert_eq!(source_of(&sound.claim().await), "first");
    // The sound runner has gone silent, and has lost its lease.
    judge.set_time(15);
    assert_eq!(source_of(&broken.claim().await), "first");
}

#[tokio::test]
async fn a_runner_of_another_language_costs_nobody_their_turn() {
    let judge = Judge::taking_programs().await;
    for source in ["a1", "a2", "a3"] {
        judge.hand_in("ann", source).await;
    }
    judge.by("ann").submit(program("P", "python", "a4")).await.unwrap();
    let mut python = judge.admin.as_runner("python");
    python.description.languages = vec!["python".into()];
    python.claim().await;
    judge.hand_in("bob", "b1").await;
    let runner = judge.admin.as_runner("c");
    assert_eq!([source_of(&runner.claim().await), source_of(&runner.claim().await)], ["a1", "b1"]);
}

#[tokio::test]
async fn a_contestant_has_fifty_programs_pending_at_most() {
    let judge = Judge::taking_programs().await;
    let results = judge.by("ann").submit_batch(vec![program("P", "c", "right"); 51]).await;
    assert_eq!(results.iter().position(Result::is_err), Some(50));
    refused(
        judge.by("ann").submit(program("P", "c", "right")).await,
        Code::FailedPrecondition,
        "50 of your programs",
    );
    judge.hand_in("bob", "right").await;
    judge.admin.as_runner("one").judge_next().await;
    judge.hand_in("ann", "right").await;
    judge
        .admin
        .submit(v1::SubmitRequest { participant_id: "ann".into(), ..program("P", "c", "right") })
        .await
        .unwrap();
}
