//! Which tests a program is run on, and what its author learns of the runs.

use tonic::Code;
use v1::{TestVisibility, Verdict};

use crate::support::{programs::*, *};

const SECRET: u64 = 987_653;

#[tokio::test]
async fn nothing_of_a_hidden_test_gets_back_to_the_contestant() {
    for feedback in [v1::Feedback::Full, v1::Feedback::VerdictOnly] {
        let judge = Judge::playing(contest()).await;
        let problem = v1::Problem { feedback: feedback.into(), ..squares("P") };
        judge.admin.add_problem(problem, square_tests(&[SECRET])).await.unwrap();
        for source in ["echo", "crash", "right"] {
            let id = judge.hand_in("ann", source).await;
            judge.admin.as_runner("one").judge_next().await;
            let ann = judge.by("ann");
            let sources = v1::ListProgramsRequest { contest_id: "c".into(), ..Default::default() };
            let own = format!(
                "{:?}",
                (
                    ann.wait_for_verdict(id).await,
                    ann.submission(id).await,
                    ann.submissions().await,
                    ann.contest().list_programs(sources).await
                )
            );
            let jurys = format!("{:?}", judge.admin.submission(id).await);
            // The pretend run's memory ends in the test's digits too.
            assert!(jurys.contains("987653") && !own.contains("987653"), "{own}\n{jurys}");
        }
    }
}

#[tokio::test]
async fn time_and_memory_are_shown_as_feedback_allows() {
    let rounded = Some(v1::Usage { time_ms: 130, memory_bytes: 5 << 20 });
    for (feedback, visibility, source, shown) in [
        (v1::Feedback::Full, TestVisibility::Open, "echo", rounded),
        (v1::Feedback::Full, TestVisibility::Hidden, "echo", None),
        (v1::Feedback::VerdictOnly, TestVisibility::Open, "echo", None),
        (v1::Feedback::VerdictOnly, TestVisibility::Hidden, "right", rounded),
    ] {
        let judge = Judge::playing(contest()).await;
        judge
            .admin
            .add_problem(
                v1::Problem { feedback: feedback.into(), ..squares("P") },
                vec![square_test(7, visibility)],
            )
            .await
            .unwrap();
        let id = judge.hand_in("ann", source).await;
        judge.admin.as_runner("one").judge_next().await;
        assert_eq!(judge.by("ann").submission(id).await.unwrap().usage, shown);
        assert_eq!(
            judge.admin.submission(id).await.unwrap().usage,
            Some(v1::Usage { time_ms: 123, memory_bytes: 5_000_007 })
        );
    }
}

#[tokio::test]
async fn runs_stop_at_the_first_failure_or_under_ioi_at_each_groups_first() {
    for (scoring, run_on, points) in
        [(v1::Scoring::Icpc, vec![1], None), (v1::Scoring::Ioi, vec![1, 3, 4], Some(50))]
    {
        let judge = Judge::playing(scored(scoring)).await;
        let tests = [(5, "a"), (6, "a"), (7, "b"), (8, "b")].map(|(number, group)| v1::Test {
            group: group.into(),
            ..square_test(number, TestVisibility::Hidden)
        });
        judge.admin.add_problem(squares("P"), tests.to_vec()).await.unwrap();
        let id = judge.hand_in("ann", "fails 5").await;
        assert_eq!(judge.admin.as_runner("one").judge_next().await, run_on);
        let own = judge.by("ann").submission(id).await.unwrap();
        assert_eq!((own.verdict(), own.points), (Verdict::WrongAnswer, points));
    }
}

#[tokio::test]
async fn a_try_on_the_samples_shows_the_output_and_costs_nothing() {
    let judge = Judge::taking_programs().await;
    let (ann, runner) = (judge.by("ann"), judge.admin.as_runner("one"));
    runner.renew(&[]).await;
    let (trial, run_on) = tokio::join!(ann.try_program(program("P", "c", "echo")), runner.judge_next());
    let trial = trial.unwrap();
    assert_eq!((trial.verdict(), run_on), (Verdict::WrongAnswer, vec![1]));
    assert_eq!((&*trial.results[0].output, &*trial.results[0].error_output), ("3", "read 3"));
    assert_eq!(judge.admin.submissions().await, []);

    judge
        .admin
        .update_contest(v1::Contest { start_time: at(60), ..contest() }, &["start_time"])
        .await
        .unwrap();
    refused(ann.try_program(program("P", "c", "right")).await, Code::FailedPrecondition, "start");
}

#[tokio::test]
async fn a_source_is_read_by_its_author_and_the_jury_as_sent_and_compiled_as_utf8_inside_its_harness() {
    let judge = Judge::playing(contest()).await;
    let harnesses = vec![v1::Harness { language: "c".into(), text: "before\n// {{source}}\nafter\n".into() }];
    judge.admin.add_problem(v1::Problem { harnesses, ..squares("P") }, square_tests(&[7])).await.unwrap();
    let utf16: Vec<u8> = "\u{feff}// größe {{source}}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let id = judge.by("ann").submit(program("P", "c", utf16.clone())).await.unwrap().id;
    assert_eq!(source_of(&judge.admin.as_runner("one").claim().await), "before\n// größe {{source}}\nafter");
    for reader in [judge.by("ann"), judge.admin.clone()] {
        assert_eq!(reader.submission(id).await.unwrap().program.unwrap().source, utf16);
    }
    refused(judge.by("bob").submission(id).await, Code::NotFound, "submission");
    let request = v1::ListProgramsRequest { contest_id: "c".into(), ..Default::default() };
    assert_eq!(judge.by("bob").contest().list_programs(request).await.unwrap().into_inner().submissions, []);
}

#[tokio::test]
async fn text_is_compared_by_its_words_and_strict_takes_only_the_kinds_own() {
    let judge = Judge::playing(contest()).await;
    let words = v1::Test { answer: "1 two\nThree\n".into(), ..test("any text") };
    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), vec![words]).await.unwrap();
    let strict = v1::Problem { strict: true, ..problem("S", v1::ProblemKind::Solved) };
    judge.admin.add_problem(strict, vec![test(FULL)]).await.unwrap();
    for (problem, answer, is_right) in [
        ("T", "\u{feff} 1\ttwo Three\r\n\r\n", true),
        ("T", "1 two three", false),
        ("T", "1 two", false),
        ("T", "1 two Three 4", false),
        ("T", "01 two Three", false),
        ("S", "YES\r\n", true),
        ("S", "yes", false),
        ("S", "true", false),
    ] {
        let verdict = judge.admin.submit(replayed("ann", 0, problem, &[answer])).await.unwrap().verdict();
        assert_eq!(verdict == Verdict::Accepted, is_right, "{answer:?}: {verdict:?}");
    }
    let no_answer = judge.admin.add_problem(problem("U", v1::ProblemKind::Text), vec![test("x")]).await;
    refused(no_answer, Code::InvalidArgument, "needs the jury's answer");
}
