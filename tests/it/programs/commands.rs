//! The commands around programs, as far as they need no sandbox.

use sudoku_judge::client::{Client, Submission, Verdict};

use crate::support::{
    binary::{Desk, Ran},
    *,
};

fn desk_of(judge: &Judge) -> Desk {
    let mut desk = Desk::new();
    desk.url.clone_from(&judge.url);
    desk
}

#[tokio::test(flavor = "multi_thread")]
async fn a_contestant_submits_a_file_and_the_jury_reads_the_queue_and_the_sources() {
    let judge = Judge::taking_programs().await;
    let desk = desk_of(&judge);
    let by_ann = |line: &str| desk.run_as(&judge.tokens["ann"], line, "");
    desk.write("mine.C", "echo\r\n");
    desk.write("mine", "right\x1b[2J");
    by_ann("submit c P mine.C").fails(2, "submit it with --program");
    by_ann("submit c P --program mine").fails(2, "give its --language");
    assert_eq!(
        by_ann("submit c P --program mine.C --no-wait").ok(),
        "submission 1: pending\nit has not been run yet\n"
    );
    let queue = desk.run("queue c").ok();
    assert!(
        queue.starts_with("Waiting: 1. Running: 0.") && queue.contains("No runner takes c, cpp"),
        "{queue}"
    );

    let runner = judge.admin.as_runner("lab-1");
    runner.judge_next().await;
    let judging = tokio::spawn(async move { runner.judge_next().await });
    let waited = by_ann("submit c P --program mine --language C").ok();
    assert_eq!(waited, "submission 2: accepted (130 ms, 5 MB)\nevery test is right\n");
    judging.await.unwrap();
    assert!(desk.run("queue c").ok().contains("lab-1   connected  0 of 1  2"));

    let shown = desk.run("submissions c 1").ok();
    assert!(
        shown.contains(
            "  output:\n    7\n  standard error:\n    read 7\n  first difference, in line 1 of the output"
        ) && shown.ends_with("source (c):\necho\n"),
        "{shown}"
    );
    assert!(desk.run("submissions c 2").ok().contains("right\\u{1b}[2J"));
    desk.run("export c --sources all").ok();
    assert_eq!(desk.read("all/P/ann/1-wrong-answer.c"), "echo\r\n");
    assert_eq!(desk.read("all/P/ann/2-accepted.c"), "right\x1b[2J");
    desk.run("export c --sources all").fails(2, "not empty");
    assert!(desk.run("export c --format clics-feed").ok().contains(r#""language_id":"c""#));
}

#[tokio::test]
async fn the_rust_client_tries_a_program_submits_it_and_waits() {
    let judge = Judge::taking_programs().await;
    let client = Client::builder(&judge.url).token(&judge.tokens["ann"]).build().unwrap();
    let runner = judge.admin.as_runner("one");
    runner.renew(&[]).await;
    let (trial, _) = tokio::join!(client.try_program("c", "P", "c", b"right"), runner.judge_next());
    assert_eq!(trial.unwrap().runs[0].output, "9");

    let pending = client.submit(&Submission::new("c", "P").program("c", "right")).await.unwrap();
    assert_eq!(pending.verdict, Verdict::Pending);
    let (graded, _) = tokio::join!(client.wait_for_verdict("c", pending.id), runner.judge_next());
    let graded = graded.unwrap();
    assert_eq!((graded.verdict, graded.usage.unwrap().time.as_millis()), (Verdict::Accepted, 130));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_problem_gets_its_languages_and_harnesses_from_flags_and_its_folder() {
    let judge = Judge::playing(contest()).await;
    let desk = desk_of(&judge);
    desk.write("p/data/secret/1.in", "1");
    desk.write("p/data/secret/1.ans", "");
    desk.write("p/harness/cpp.cpp", "no mark");
    desk.write("p/harness/main.js", "{{source}}");
    let create = "--json problem create c P p --kind text --languages C++,js,nim";
    desk.run(create)
        .fails(2, "needs one line that holds {{source}}")
        .fails(2, "main.js: a harness is named after");
    std::fs::remove_file(desk.path("p/harness/main.js")).unwrap();
    desk.write("p/harness/cpp.cpp", "first\n{{source}}\n");
    let created = desk.run(create);
    assert!(created.errors.contains("`nim` is none of c, cpp"), "{created:?}");
    let problem = &created.json()["problem"];
    assert_eq!(problem["languages"], serde_json::json!(["cpp", "javascript", "nim"]));
    assert_eq!(problem["hidden_test_count"], 1);

    desk.write("p/harness/cpp.cpp", "second\n{{source}}\n");
    assert!(
        desk.run("problem replace-tests c P p").errors.contains("differs from the problem in its harnesses")
    );
    desk.run("problem update c P --harnesses p/harness").ok();
    assert!(desk.run("problem show c P").ok().contains("harness:\nsecond\n"));
    desk.run("problem update c P --languages=").ok();
    assert!(!desk.run("problem show c P").ok().contains("Languages"));
}

#[test]
fn a_faulty_file_of_languages_is_refused_by_its_key() {
    let desk = Desk::new();
    for (file, cause) in [
        ("[nim]\nrun = ['x']", "[nim]: missing field `source_file`"),
        ("[c]\ncompiler = []", "[c]: unknown field `compiler`"),
        ("[c]\nrun = 'main'", "[c]: invalid type"),
        ("[c]\nsource_file = '../x.c'", "must be a file's name"),
        ("[c]\nreadable = ['opt']", "does not start with /"),
        ("[c]\nreadable = ['/tmp/gcc']", "a folder of its own"),
        ("[c\n", "line 1"),
    ] {
        desk.write("languages.toml", file);
        desk.run("runner --check --language-file languages.toml").fails(2, cause);
    }
    desk.run("runner --check --only c,nim").fails(2, "`nim` is none of c, cpp");
    desk.run("serve --jobs 2").fails(2, "--with-runner");
}

#[cfg(target_os = "linux")]
#[test]
fn without_bubblewrap_nothing_is_run_and_the_remedy_is_named() {
    let desk = Desk::new();
    desk.copy_example("example");
    for line in ["runner --check", "runner", "serve --with-runner --listen 127.0.0.1:0", "verify example"] {
        Ran::of(desk.command(ADMIN_TOKEN, line).env("PATH", ""), "").fails(1, "apt install bubblewrap");
    }
    assert!(!desk.path("judge.db").exists());
}
