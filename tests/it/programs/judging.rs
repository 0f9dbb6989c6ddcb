//! Tolerances, points test by test, large tests, and which runner gets which job.

use std::time::{Duration, Instant};

use tonic::Code;
use v1::{Verdict, report_job_request::Report};

use crate::support::{
    binary::{Desk, Ran},
    programs::*,
    *,
};

const MANIFEST: &str = "id = 'c'\nstart = 'now'\nend = '+1h'\n";

/// Writes the problem `p`, whose test N has the input N and the Nth of `answers`, in the group before any slash.
fn write_problem(desk: &Desk, contest_keys: &str, problem_keys: &str, answers: &[(&str, &str)]) {
    desk.write(
        "c/contest.toml",
        format!("{MANIFEST}{contest_keys}\n[[problem]]\nid = 'p'\nkind = 'text'\n{problem_keys}"),
    );
    for (name, answer) in answers {
        desk.write(&format!("c/p/data/secret/{name}.in"), name);
        desk.write(&format!("c/p/data/secret/{name}.ans"), answer);
    }
}

fn import(desk: &Desk) {
    desk.run("contest import c").ok();
    desk.run("participant create c ann").ok();
}

fn submit(desk: &Desk, answers: &[&str]) -> Ran {
    let mut files = String::new();
    for (answer, number) in answers.iter().zip(1..) {
        desk.write(&format!("{number}.out"), answer);
        files += &format!(" {number}.out");
    }
    desk.run(&format!("submit c p --as ann --json {files}"))
}

fn verdict_of(ran: &Ran) -> String {
    let reply: serde_json::Value = serde_json::from_str(&ran.output).unwrap_or_else(|_| panic!("{ran:#?}"));
    reply["submission"]["verdict"].as_str().unwrap().to_owned()
}

fn points_of_ann(desk: &Desk) -> u64 {
    desk.run("leaderboard c --json").json()["rows"][0]["points"].as_u64().unwrap()
}

#[test]
fn the_server_and_the_adapter_compare_alike() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let right = "Yes 1000 0 inf\n";
    write_problem(&desk, "", "tolerance = 1e-3\nignore_case = true", &[("1", right)]);
    import(&desk);
    for (answer, is_right) in [
        ("yES 1000.9 -0.0009 INF", true),
        ("Yes 1e3 +0 inf", true),
        ("Yes 1001.1 0 inf", false),
        ("Yes 1000 0.0011 inf", false),
        ("Yes nan 0 inf", false),
        ("Yes inf 0 inf", false),
        ("Yes 1000x 0 inf", false),
        ("Yes 1000 0", false),
    ] {
        assert_eq!(verdict_of(&submit(&desk, &[answer])) == "VERDICT_ACCEPTED", is_right, "{answer}");
        let files = "c/p/data/secret/1.in c/p/data/secret/1.ans .";
        let ran = desk.run_as(
            "",
            &format!("adapter kattis --kind text --ignore-case {files} float_tolerance 1e-3"),
            answer,
        );
        assert_eq!(ran.status, Some(if is_right { 42 } else { 43 }), "{answer}");
    }

    desk.run("problem update c p --tolerance none").ok();
    assert!(desk.run("problem show c p").ok().contains("Judging: any letter case"));
    assert!(desk.run("rejudge c p").ok().contains("Verdict changes: 2."));
}

#[test]
fn each_test_earns_its_share_and_the_best_of_each_group_adds_up_except_under_best() {
    for (scoring, expected) in [("ioi", 20 + 35), ("best", 10 + 35)] {
        let mut desk = Desk::new();
        let server = desk.serve();
        let tests = ["a/1", "a/2", "a/3", "b/4", "b/5"].map(|name| (name, "yes"));
        let keys = "points_per_test = true\ngroups = { a = 30, b = 70 }";
        write_problem(&desk, &format!("scoring = '{scoring}'"), keys, &tests);
        import(&desk);
        submit(&desk, &["yes", "no", "yes", "no", "no"]);
        assert_eq!(points_of_ann(&desk), 20);
        submit(&desk, &["no", "yes", "no", "no", "yes"]);
        assert_eq!(points_of_ann(&desk), expected);

        drop(server);
        let _server = desk.serve();
        assert_eq!(points_of_ann(&desk), expected);
        desk.run("problem replace-tests c p c/p --group a=60 --group b=40").ok();
        desk.run("rejudge c p --apply").ok();
        assert_eq!(points_of_ann(&desk), if scoring == "ioi" { 40 + 20 } else { 40 });
    }
}

#[test]
fn a_group_earns_nothing_without_the_groups_that_it_requires() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    write_problem(&desk, "scoring = 'ioi'", "", &["a/1", "b/2", "c/3"].map(|name| (name, "yes")));
    desk.write("c/p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
    desk.write("c/p/data/secret/a/test_group.yaml", "max_score: 20");
    desk.write("c/p/data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a");
    desk.write("c/p/data/secret/c/test_group.yaml", "max_score: 50\nrequire_pass: [secret/b]");
    import(&desk);
    submit(&desk, &["no", "yes", "yes"]);
    assert_eq!(points_of_ann(&desk), 0);
    submit(&desk, &["yes", "no", "yes"]);
    assert_eq!(points_of_ann(&desk), 20);
}

#[test]
fn a_large_test_is_stored_once_comes_back_whole_and_goes_with_its_problem() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let large: String = (0..400_000).map(|number| format!("{number}\n")).collect();
    write_problem(&desk, "", "", &[("1", "1"), ("2", "2")]);
    desk.write("c/p/data/secret/1.in", &large);
    desk.write("c/p/data/secret/2.in", format!("\u{feff}{large}"));
    desk.run("contest import c --check")
        .fails(2, "1.in: past the limit of 1048576 bytes; only a hidden test");
    write_problem(&desk, "", "languages = ['c']", &[]);
    import(&desk);

    desk.run("problem tests c p --out saved").ok();
    assert!(desk.read("saved/1.in") == large && desk.read("saved/2.in") == large);
    assert!(desk.run("contest import c --update").ok().contains("Nothing of c differs"));
    desk.write("c/p/data/secret/2.in", large.clone() + "1");
    assert!(desk.run("contest import c --update").ok().contains("with another input"));
    submit(&desk, &["1", "2"]).fails(1, "program");
    desk.run("problem update c p --open").fails(2, "too large to be open");

    let count_chunks = || {
        let count = async {
            use sqlx::Connection;
            let url = format!("sqlite://{}?mode=ro", desk.path("judge.db").display());
            let mut database = sqlx::SqliteConnection::connect(&url).await.unwrap();
            sqlx::query_scalar::<_, i64>("SELECT count(*) FROM chunks")
                .fetch_one(&mut database)
                .await
                .unwrap()
        };
        tokio::runtime::Runtime::new().unwrap().block_on(count)
    };
    // Three of the input, one more for its new end, and the two answers.
    assert_eq!(count_chunks(), 6);
    desk.run("contest delete c").ok();
    // The server removes them after it has answered.
    let deadline = Instant::now() + Duration::from_secs(30);
    while count_chunks() > 0 {
        assert!(Instant::now() < deadline, "the chunks are still there");
    }

    std::fs::File::create(desk.path("c/p/data/secret/1.in")).unwrap().set_len(257 << 20).unwrap();
    desk.run("contest import c --check").fails(2, "1.in: past the limit of 268435456 bytes");
}

#[test]
fn a_contest_that_no_one_request_holds_is_imported() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let mut manifest = MANIFEST.to_owned();
    for problem in ["p", "q"] {
        manifest += &format!("[[problem]]\nid = '{problem}'\nkind = 'text'\n");
        for test in 0..18 {
            desk.write(&format!("c/{problem}/{test}.in"), "1 ".repeat(480_000));
            desk.write(&format!("c/{problem}/{test}.ans"), "1");
        }
    }
    desk.write("c/contest.toml", manifest);
    desk.run("contest import c").ok();
    assert_eq!(desk.run("problem list c --json").json()["problems"].as_array().unwrap().len(), 2);
}

async fn checked_squares(judge: &Judge) -> v1::Problem {
    let content = b"the checker".to_vec();
    let digest =
        judge.admin.admin().put_chunk(v1::PutChunkRequest { content }).await.unwrap().into_inner().digest;
    let source = Some(v1::StoredFile { chunks: vec![digest], size_bytes: 11 });
    let checker =
        v1::JuryTool { language: "c".into(), source, arguments: vec!["secret".into()], ..Default::default() };
    v1::Problem {
        judging: Some(v1::Judging { checker: Some(checker), ..Default::default() }),
        ..squares("Q")
    }
}

#[tokio::test]
async fn a_runner_that_checks_no_outputs_gets_only_the_jobs_that_it_can_do() {
    let judge = Judge::taking_programs().await;
    judge.admin.add_problem(checked_squares(&judge).await, square_tests(&[7])).await.unwrap();
    let checked = judge.by("ann").submit(program("Q", "c", "checked")).await.unwrap().id;
    judge.hand_in("ann", "right").await;

    let old = judge.admin.as_runner("old");
    let job = old.claim().await;
    assert_eq!(source_of(&job), "right");
    old.finish(&job).await.unwrap();
    assert!(judge.admin.queue().await.languages_without_runner.contains(&"c".to_owned()));

    let mut new = judge.admin.as_runner("new");
    new.description.checks_outputs = true;
    let job = new.claim().await;
    assert_eq!(job.tests[0].answer.as_deref(), Some(&b"49\n"[..]));
    // A run that comes without its check is no ground for a verdict.
    let unchecked = v1::TestRun {
        test: 2,
        ending: v1::RunEnding::Exited.into(),
        output: "49".into(),
        ..Default::default()
    };
    new.report(&job, Report::Runs(v1::TestRuns { runs: vec![unchecked] })).await.unwrap();
    assert_eq!(judge.admin.wait_for_verdict(checked).await.verdict(), Verdict::JudgeError);
}

#[tokio::test]
async fn a_checker_must_be_uploaded_stays_secret_and_outlasts_an_update_that_does_not_know_it() {
    let judge = Judge::playing(contest()).await;
    let problem = checked_squares(&judge).await;
    let mut unsent = problem.clone();
    unsent.judging.as_mut().unwrap().checker.as_mut().unwrap().source.as_mut().unwrap().chunks[0][0] ^= 1;
    refused(judge.admin.add_problem(unsent, square_tests(&[7])).await, Code::InvalidArgument, "PutChunk");
    let stored = judge.admin.add_problem(problem, square_tests(&[7])).await.unwrap();

    let request = v1::GetProblemRequest { contest_id: "c".into(), problem_id: "Q".into() };
    let shown = judge.by("ann").contest().get_problem(request).await.unwrap().into_inner().problem.unwrap();
    assert_eq!(shown.judging.unwrap().checker, Some(v1::JuryTool::default()));
    let updated =
        judge.admin.update_problem(v1::Problem { judging: None, ..stored.clone() }, &["*"]).await.unwrap();
    assert_eq!(updated.judging, stored.judging);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_runners_own_extensions_reach_the_commands() {
    let judge = Judge::playing(contest()).await;
    judge
        .admin
        .add_problem(v1::Problem { languages: vec!["haskell".into()], ..squares("P") }, square_tests(&[7]))
        .await
        .unwrap();
    let mut runner = judge.admin.as_runner("own");
    runner.description.languages = vec!["haskell".into()];
    runner.description.extensions =
        vec![v1::Language { id: "haskell".into(), extensions: vec!["hs".into()] }];
    runner.renew(&[]).await;
    let mut desk = Desk::new();
    desk.url = judge.url.clone();
    desk.write("a.hs", "main = print 49");
    desk.run("submit c P --as ann --program a.hs --no-wait").ok();
    desk.run("export c --sources out").ok();
    assert_eq!(desk.read("out/P/ann/1-pending.hs"), "main = print 49");
}
