//! Work that is stored in steps is all or nothing, wherever it is cut off.

use std::{path::Path, time::Duration};

use tonic::{Code, Status};

use crate::support::{
    binary::{Desk, Ran, Served},
    *,
};

const COUNT: usize = 4_000;
const JUDGEMENT_ROWS: &str = "SELECT count(*) || '' FROM later_judgements";

/// Every submission to `T` is wrong, and a rejudge would accept it.
async fn before_a_rejudge() -> (Desk, Served) {
    let mut desk = Desk::new();
    let server = desk.serve();
    let admin = desk.admin();
    admin.set_up(v1::Contest { end_time: at(1 << 31), ..contest() }).await;
    admin.add_problem(problem("T", v1::ProblemKind::Text), text_test("41")).await.unwrap();
    for _ in 0..COUNT / 1_000 {
        admin.submit_batch(vec![replayed("ann", 1, "T", &["42"]); 1_000]).await;
    }
    admin.replace_tests("T", text_test("42")).await;
    (desk, server)
}

async fn rejudge(admin: Api) -> Result<(), Status> {
    admin.admin().rejudge(v1::RejudgeRequest { contest_id: "c".into(), ..Default::default() }).await.map(drop)
}

/// Whether the rejudge counts. The leaderboard, the first submission, the last and the view must agree.
async fn is_applied(desk: &Desk) -> bool {
    let admin = desk.admin();
    let is_applied = admin.row("ann").await.solved == 1;
    for id in [1, COUNT as i64] {
        assert_eq!(admin.submission(id).await.unwrap().verdict() == v1::Verdict::Accepted, is_applied);
    }
    let accepted = "SELECT count(*) || '' FROM report_submissions WHERE verdict = 'accepted'";
    let expected = if is_applied { COUNT } else { 0 };
    assert_eq!(query_text(&desk.path("judge.db"), accepted).await, expected.to_string());
    is_applied
}

async fn wait_for(database: &Path, sql: &'static str, is_wanted: impl Fn(&str) -> bool) {
    let polling = async { while !is_wanted(&query_text(database, sql).await) {} };
    tokio::time::timeout(Duration::from_secs(60), polling).await.expect(sql);
}

#[tokio::test]
async fn a_rejudge_that_is_killed_while_it_is_stored_does_not_count_at_all() {
    let (mut desk, server) = before_a_rejudge().await;
    let database = desk.path("judge.db");
    // The last judgement takes minutes to store, so the kill cannot come too late.
    let delay = "CREATE TRIGGER a BEFORE INSERT ON later_judgements WHEN new.submission_id = (SELECT max(id) FROM submissions)
                 BEGIN SELECT count(*) FROM submissions a, submissions b, submissions c WHERE a.id + b.id > c.id; END";
    execute_sql(&database, delay).await;
    let rejudging = tokio::spawn(rejudge(desk.admin()));
    wait_for(&database, JUDGEMENT_ROWS, |count| count != "0").await;
    drop(server);
    assert!(rejudging.await.unwrap().is_err());
    let stored: usize = query_text(&database, JUDGEMENT_ROWS).await.parse().unwrap();
    assert!((1..COUNT).contains(&stored), "{stored}");
    execute_sql(&database, "DROP TRIGGER a").await;

    let _server = desk.serve();
    assert!(!is_applied(&desk).await);
    rejudge(desk.admin()).await.unwrap();
    assert!(is_applied(&desk).await);
    wait_for(&database, JUDGEMENT_ROWS, |count| count == COUNT.to_string()).await;
}

#[tokio::test]
async fn a_rejudge_that_is_stored_and_not_applied_never_counts_and_is_removed() {
    let (mut desk, server) = before_a_rejudge().await;
    let database = desk.path("judge.db");
    let obstacles = "CREATE TRIGGER a BEFORE DELETE ON stagings BEGIN SELECT RAISE(ABORT, 'no'); END;
                     CREATE TRIGGER b BEFORE DELETE ON later_judgements BEGIN SELECT RAISE(ABORT, 'no'); END";
    execute_sql(&database, obstacles).await;
    assert_eq!(rejudge(desk.admin()).await.unwrap_err().code(), Code::Unavailable);
    assert!(!is_applied(&desk).await);
    drop(server);

    let _server = desk.serve();
    assert_eq!(query_text(&database, JUDGEMENT_ROWS).await, COUNT.to_string());
    assert!(!is_applied(&desk).await);
    execute_sql(&database, "DROP TRIGGER a; DROP TRIGGER b").await;
    wait_for(&database, JUDGEMENT_ROWS, |count| count == "0").await;
}

#[tokio::test]
async fn new_titles_and_new_submissions_do_not_abort_a_rejudge() {
    let (desk, _server) = before_a_rejudge().await;
    let admin = desk.admin();
    let rejudging = tokio::spawn(rejudge(desk.admin()));
    while !rejudging.is_finished() {
        let title = fastrand::u64(..).to_string();
        admin.update_contest(v1::Contest { title: title.clone(), ..contest() }, &["title"]).await.unwrap();
        admin
            .update_problem(v1::Problem { title, ..problem("T", v1::ProblemKind::Text) }, &["title"])
            .await
            .unwrap();
        admin.submit(replayed("bob", 1, "T", &["40"])).await.unwrap();
    }
    rejudging.await.unwrap().unwrap();
    assert!(is_applied(&desk).await);
}

#[tokio::test]
async fn the_submissions_of_a_deleted_contest_are_not_those_of_a_new_one_even_before_they_are_removed() {
    let (mut desk, server) = before_a_rejudge().await;
    let database = desk.path("judge.db");
    let rows = "SELECT count(*) || ' ' || (SELECT count(*) FROM report_submissions) FROM submissions";
    execute_sql(
        &database,
        "CREATE TRIGGER a BEFORE DELETE ON submissions BEGIN SELECT RAISE(ABORT, 'no'); END",
    )
    .await;
    desk.run("contest delete c --with-submissions --confirm c").ok();
    desk.admin().set_up(v1::Contest { end_time: at(1 << 31), ..contest() }).await;
    desk.admin().submit(replayed("ann", 1, "A", &[FULL])).await.unwrap();
    drop(server);

    let _server = desk.serve();
    assert_eq!(query_text(&database, rows).await, format!("{} 1", COUNT + 1));
    assert_eq!(desk.admin().submissions().await.len(), 1);
    execute_sql(&database, "DROP TRIGGER a").await;
    wait_for(&database, rows, |counts| counts == "1 1").await;
}

fn roster_of(count: usize) -> String {
    (0..count)
        .map(|nth| format!("p{nth},Pupil {nth},{}\n", nth % 7))
        .fold("id,name,class\n".into(), |all, line| all + &line)
}

#[tokio::test]
async fn a_large_upload_whose_edit_fails_changes_nothing() {
    let (mut desk, server) = before_a_rejudge().await;
    let database = desk.path("judge.db");
    for nth in 0..5 {
        desk.write(&format!("large/data/secret/{nth}.in"), "1 ".repeat(400_000));
        desk.write(&format!("large/data/secret/{nth}.ans"), "1");
        desk.write(&format!("large/attachments/{nth}.txt"), nth.to_string().repeat(800_000));
    }
    let rows = "SELECT count(*) || ' ' || (SELECT count(*) FROM attachment_contents) FROM tests WHERE length(input) > 999";
    let obstacle =
        "CREATE TRIGGER a BEFORE INSERT ON tests WHEN new.number = 5 BEGIN SELECT RAISE(ABORT, 'no'); END";
    execute_sql(&database, obstacle).await;
    let before = desk.run("problem list c --json").json();
    desk.run("problem create c large large --kind text").fails(1, "error");
    drop(server);
    assert_eq!(query_text(&database, rows).await, "0 0");

    let server = desk.serve();
    assert_eq!(desk.run("problem list c --json").json(), before);
    execute_sql(&database, "DROP TRIGGER a").await;
    desk.run("problem create c large large --kind text").ok();
    desk.run("problem replace-tests c T large").ok();
    let after = desk.run("problem list c --json").json();
    drop(server);

    let _server = desk.serve();
    assert_eq!(desk.run("problem list c --json").json(), after);
    assert_eq!(query_text(&database, rows).await, "10 5");
    desk.run("problem delete c large").ok();
    wait_for(&database, rows, |counts| counts == "5 0").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn standings_that_are_counted_between_submissions_are_those_that_a_restart_counts() {
    let (mut desk, mut server) = before_a_rejudge().await;
    desk.write("roster.csv", roster_of(1_600));
    desk.write("renamed.csv", roster_of(1_700).replace("Pupil", "Student"));
    desk.write("easy.txt", EASY);
    desk.run("participant import c roster.csv").ok();
    desk.admin().replace_tests("T", text_test("41")).await;
    let everybody = (0..1_600).map(|nth| replayed(&format!("p{nth}"), nth % 90, "T", &["42"]));
    let everybody: Vec<_> = everybody.collect();
    for batch in everybody.chunks(800) {
        desk.admin().submit_batch(batch.to_vec()).await;
    }
    desk.admin().replace_tests("T", text_test("42")).await;
    let mut random = fastrand::Rng::with_seed(1);
    for line in [
        "rejudge c --apply",
        "contest update c --freeze 2023-11-14T22:14:00Z --penalty-minutes 3",
        "problem create c new easy.txt --kind solve",
        "participant import c renamed.csv --update",
        "problem delete c new",
    ] {
        let mut command = desk.command(ADMIN_TOKEN, line);
        let editing = tokio::task::spawn_blocking(move || Ran::of(&mut command, "").ok());
        let admin = desk.admin();
        while !editing.is_finished() {
            let who = format!("p{}", random.usize(..1_600));
            admin.submit(replayed(&who, random.i64(0..90), "A", &[FULL])).await.unwrap();
        }
        editing.await.unwrap();
        let standings = |desk: &Desk| {
            ["export c", "export c --unfrozen", "contest stats c"].map(|line| desk.run(line).ok())
        };
        let live = standings(&desk);
        drop(server);
        server = desk.serve();
        assert!(standings(&desk) == live, "after {line}");
    }
}
