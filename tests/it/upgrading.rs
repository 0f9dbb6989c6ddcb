//! What becomes of the first release's rows in a database that has been migrated.

use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

use crate::support::{
    binary::{Desk, Ran},
    execute_sql, query_text,
};

fn with_first_releases_database() -> Desk {
    let desk = Desk::new();
    desk.write("judge.db", include_bytes!("../released/0.1.0.db"));
    desk
}

#[tokio::test]
async fn a_database_is_copied_before_it_is_migrated() {
    let mut desk = with_first_releases_database();
    let log = desk.serve().log.clone();
    assert!(log.contains("kept a copy") && log.contains("migrated the database"), "{log}");
    let state = "SELECT (SELECT max(version) FROM _sqlx_migrations) || ' ' || count(*) FROM submissions";
    let now = query_text(&desk.path("judge.db"), state).await;
    assert_eq!(query_text(&desk.path("judge.db.format-1"), state).await, now.replacen("10 ", "1 ", 1));
    assert!(!desk.serve().log.contains("copy"));
}

#[test]
fn a_change_to_ioi_says_that_old_submissions_need_a_rejudge_which_then_scores_them() {
    let mut desk = with_first_releases_database();
    let _server = desk.serve();
    let points = || desk.run("submissions icpc 7 --json").json()["submission"]["points"].clone();
    let changed = desk.run("contest update icpc --scoring ioi");
    assert!(changed.errors.contains("9 of the submissions may need a rejudge"), "{}", changed.errors);
    assert_eq!(points(), 0);
    desk.run("rejudge icpc words --apply").ok();
    assert_eq!(points(), 30);
}

#[tokio::test]
async fn a_runner_that_was_made_again_before_the_upgrade_reads_only_its_own_checks() {
    let mut desk = with_first_releases_database();
    let mut database = SqliteConnectOptions::new().filename(desk.path("judge.db")).connect().await.unwrap();
    let deleted_after_the_second_check = "INSERT INTO audit (time, contest_id, action, detail)
        SELECT time + 1, 'icpc', 'DeleteParticipant', 'lab' FROM checks WHERE id = 2";
    sqlx::query(deleted_after_the_second_check).execute(&mut database).await.unwrap();
    database.close().await.unwrap();

    let _server = desk.serve();
    let credentials = desk.run("participant reset-tokens icpc lab --json").json();
    let runner = credentials["credentials"][0]["token"].as_str().unwrap();
    let checks = desk.run_as(runner, "checks --json", "").json();
    let ids: Vec<_> = checks["checks"].as_array().unwrap().iter().map(|check| &check["id"]).collect();
    assert_eq!(ids, [3]);
}

#[tokio::test]
async fn an_upgrade_that_fails_at_a_late_migration_leaves_the_first_releases_format() {
    let mut desk = with_first_releases_database();
    let database = desk.path("judge.db");
    let schema = "SELECT group_concat(sql) || (SELECT max(version) FROM _sqlx_migrations) FROM sqlite_schema";
    execute_sql(&database, "CREATE TABLE stagings (in_the_way)").await;
    let before = query_text(&database, schema).await;
    Ran::of(&mut desk.serve_command(), "").fails(1, "stagings");
    assert_eq!(query_text(&database, schema).await, before);

    execute_sql(&database, "DROP TABLE stagings").await;
    let _server = desk.serve();
    assert!(desk.run("leaderboard icpc").ok().contains("Анна"));
}

/// 0.2.0 stored a large roster or upload in steps, and may have been killed between two.
#[tokio::test]
async fn the_second_releases_unfinished_roster_is_finished_and_its_unfinished_upload_removed() {
    let mut desk = Desk::new();
    desk.write("judge.db", include_bytes!("../released/0.2.0.db"));
    let database = desk.path("judge.db");
    let field = |tag: u8, bytes: &[u8]| [&[tag << 3 | 2, bytes.len() as u8], bytes].concat();
    let slot = vec![1 << 3, 99];
    let texts = [field(2, b"late"), field(3, b"Late Comer"), field(4, b"contestant"), field(6, b"{}")];
    let step = field(1, &[slot, texts.concat(), field(7, &[7; 32])].concat());
    let step: String = step.iter().map(|byte| format!("{byte:02x}")).collect();
    let count_tests = "SELECT count(*) || '' FROM tests";
    let test_count = query_text(&database, count_tests).await;
    let unfinished = format!(
        "PRAGMA foreign_keys = OFF;
         INSERT INTO roster_steps (contest_id, entries) VALUES ('round', x'{step}');
         CREATE TEMP TABLE upload AS SELECT * FROM tests;
         UPDATE upload SET revision = revision + 50;
         INSERT INTO tests SELECT * FROM upload"
    );
    execute_sql(&database, unfinished.leak()).await;
    assert_ne!(query_text(&database, count_tests).await, test_count);

    let _server = desk.serve();
    assert!(desk.run("participant list round").ok().contains("Late Comer"));
    assert_eq!(query_text(&database, count_tests).await, test_count);
}
