//! What each release wrote, answered and offered still holds. Its files in `tests/released` never change.

#[path = "../released/program_0_1_0.rs"]
mod program_0_1_0;
#[path = "../released/program_0_2_0.rs"]
mod program_0_2_0;
#[path = "../released/program_0_3_0.rs"]
mod program_0_3_0;

use itertools::Itertools;
use serde_json::{Value, json};
use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};

use crate::support::binary::{Desk, run};

/// Later releases may add fields.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

fn assert_commands_are_there(commands: &str) {
    assert!(!commands.is_empty());
    for line in commands.lines() {
        let (command, flags) = line.split_at(line.find("--").unwrap());
        let help = run(&format!("{command} --help"), "").ok();
        for flag in flags.split(' ') {
            assert!(help.split([' ', '\n', '[']).any(|word| word == flag), "{command}has lost {flag}");
        }
    }
}

/// Correcting a wrong result is no break.
fn correct_wrong_results(command: &str, old: &mut Value) {
    // Both contestants needed 30 minutes, and 0.2.0 marked only the first.
    if command == "leaderboard round" {
        old["rows"][1]["cells"][0]["first_to_solve"] = true.into();
    }
    // An override used to hide the tests' results.
    if command == "submissions icpc 3" && old["submission"]["results"] == json!([]) {
        old["submission"]["results"] = json!([{"test": 1, "verdict": "VERDICT_INCOMPLETE"}]);
    }
}

/// The changelog has an upgrade step for each of these.
fn apply_announced_changes(command: &str, old: &mut Value) {
    // 0.1.0 wrote every personal puzzle as rows, whatever layout was uploaded.
    if command == "problem tests icpc own" {
        let input = &mut old["tests"][0]["input"];
        *input = (input.as_str().unwrap().replace([' ', '\n'], "").replace('0', ".") + "\n").into();
    }
    // 0.1.0 showed every answer in numbers from 1, whatever the puzzle's symbols.
    let symbol: fn(u8) -> String = match command {
        "problem tests icpc hex" => |value| (value - 1).to_string(),
        "problem tests icpc letters" => |value| char::from(b'A' + value - 1).to_string(),
        _ => return,
    };
    let answer = &mut old["tests"][0]["answer"];
    let row = |row: &str| row.split(' ').map(|value| symbol(value.parse().unwrap())).join(" ");
    *answer = answer.as_str().unwrap().lines().map(row).join("\n").into();
}

fn assert_same_answers(database: &[u8], answers: &str) {
    let mut desk = Desk::new();
    desk.write("judge.db", database);
    let _server = desk.serve();
    assert!(!answers.is_empty());
    for line in answers.lines() {
        let (token, command, input, mut old): (String, String, String, Value) =
            serde_json::from_str(line).unwrap();
        correct_wrong_results(&command, &mut old);
        apply_announced_changes(&command, &mut old);
        let new = desk.run_as(&token, &format!("{command} --json"), &input).json();
        assert!(keeps(&old, &new), "{command}: {new}");
    }
}

#[test]
fn every_releases_commands_and_flags_are_there() {
    assert_commands_are_there(include_str!("../released/0.1.0.commands"));
    assert_commands_are_there(include_str!("../released/0.2.0.commands"));
    assert_commands_are_there(include_str!("../released/0.3.0.commands"));
}

#[test]
fn the_first_releases_database_gives_the_same_answers() {
    assert_same_answers(include_bytes!("../released/0.1.0.db"), include_str!("../released/0.1.0.ndjson"));
}

#[test]
fn the_second_releases_database_gives_the_same_answers() {
    assert_same_answers(include_bytes!("../released/0.2.0.db"), include_str!("../released/0.2.0.ndjson"));
}

#[test]
fn the_third_releases_database_gives_the_same_answers() {
    assert_same_answers(include_bytes!("../released/0.3.0.db"), include_str!("../released/0.3.0.ndjson"));
}

async fn assert_views_have_their_columns(database: &[u8], queries: &'static str) {
    let mut desk = Desk::new();
    desk.write("judge.db", database);
    let _server = desk.serve();
    let mut database = SqliteConnectOptions::new().filename(desk.path("judge.db")).connect().await.unwrap();
    assert!(!queries.is_empty());
    for query in queries.lines() {
        assert!(!sqlx::query(query).fetch_all(&mut database).await.unwrap().is_empty(), "{query}");
    }
}

#[tokio::test]
async fn every_releases_views_have_their_columns() {
    assert_views_have_their_columns(
        include_bytes!("../released/0.2.0.db"),
        include_str!("../released/0.2.0.views"),
    )
    .await;
    assert_views_have_their_columns(
        include_bytes!("../released/0.3.0.db"),
        include_str!("../released/0.3.0.views"),
    )
    .await;
}
