//! What the first release wrote, answered and offered still holds. Its files in `tests/released` never change.

#[path = "../released/program_0_1_0.rs"]
mod program_0_1_0;

use serde_json::Value;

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

#[test]
fn the_first_releases_commands_and_flags_are_all_there() {
    let commands = include_str!("../released/0.1.0.commands");
    assert!(!commands.is_empty());
    for line in commands.lines() {
        let (command, flags) = line.split_at(line.find("--").unwrap());
        let help = run(&format!("{command} --help"), "").ok();
        for flag in flags.split(' ') {
            assert!(help.split_whitespace().any(|word| word == flag), "{command}has lost {flag}");
        }
    }
}

#[test]
fn the_first_releases_database_gives_the_same_answers() {
    let mut desk = Desk::new();
    desk.write("judge.db", include_bytes!("../released/0.1.0.db"));
    let _server = desk.serve();
    let answers = include_str!("../released/0.1.0.ndjson");
    assert!(!answers.is_empty());
    for line in answers.lines() {
        let (token, command, input, old): (String, String, String, Value) =
            serde_json::from_str(line).unwrap();
        let new = desk.run_as(&token, &format!("{command} --json"), &input).json();
        assert!(keeps(&old, &new), "{command}: {new:#}");
    }
}
