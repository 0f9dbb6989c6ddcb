//! A program written against the Rust API of 0.3.0, which names every public item that 0.2.0 lacks. It never changes.

use std::{net::Ipv4Addr, num::NonZeroU32};

use sudoku_judge::{
    client::{Client, Event, Events, Verdict},
    format::{ReadOptions, read_one, read_puzzle},
    server::{Config, Server},
};

const WORDED: &str = r#"{"size": 4, "grid": [[{},{},{},{}], [{},{},{},{}], [{},{},{},{}], [{},{},{},{}]],
    "ruleset": "The top row counts up.", "solution": [1,2,3,4, 3,4,1,2, 4,1,2,3, 2,3,4,1]}"#;

#[test]
fn a_puzzle_may_be_judged_by_its_known_rules_alone() {
    let another = read_one(b"4321214332141432", &ReadOptions::default()).unwrap();
    for rules_only in [false, true] {
        let puzzle = read_puzzle(WORDED, &ReadOptions::default().with_rules_only(rules_only)).unwrap();
        assert_eq!(puzzle.is_solved_by(&another), rules_only);
    }
}

#[tokio::test]
async fn a_site_follows_a_contests_events() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("judge.db");
    std::fs::write(&database, include_bytes!("0.3.0.db")).unwrap();
    let config = Config::new(&database)
        .listen("127.0.0.1:0")
        .admin_token("secret")
        .contestant_storage_mb(NonZeroU32::MIN)
        .embed_origin("https://club.example")
        .trusted_proxy(Ipv4Addr::LOCALHOST.into());
    let server = Server::start(config).await.unwrap();
    let judge = Client::builder(server.address().to_string()).token("secret").build().unwrap();

    let mut events: Events = judge.events("spring");
    let Event { cursor, participant_id, problem_id, graded, .. } = events.next().await.unwrap();
    assert_eq!((&*participant_id, &*problem_id, graded.verdict), ("p001", "A", Verdict::Void));
    let resumed = judge.events("spring").after(cursor).next().await.unwrap();
    assert_eq!((&*resumed.problem_id, resumed.graded.verdict), ("worded", Verdict::Accepted));
    server.stop().await.unwrap();
}
