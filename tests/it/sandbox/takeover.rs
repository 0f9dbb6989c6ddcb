//! A second machine takes over from Litestream's copy, after the first has died under load.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use sudoku_judge::client::{Client, Submission};

use super::{Runner, User, failures::RIGHT};
use crate::support::{
    binary::{Desk, Ran, Served},
    programs::*,
    *,
};

/// Enough to fill SQLite's log several times.
const SUBMISSIONS: usize = 3_000;

fn litestream(arguments: &[&str], machine: &Desk, replica: &Desk) -> Command {
    let mut command = Command::new("litestream");
    command.args(arguments).current_dir(machine.path(""));
    command.env("STATE_DIRECTORY", machine.path("")).env("REPLICA_URL", replica_url(replica));
    command
}

fn replica_url(replica: &Desk) -> String {
    format!("file://{}", replica.path("judge").display())
}

/// The example's unit refuses a Litestream before 0.5.15, which may skip a commit when it empties the log. Where no
/// later one is to be had, this keeps it from emptying the log.
fn configuration() -> String {
    let example = include_str!("../../../examples/deploy/litestream.yml");
    let version = Ran::of(Command::new("litestream").arg("version"), "").ok();
    let numbers =
        version.trim().trim_start_matches('v').split('.').map(|number| number.parse::<u32>().unwrap());
    if numbers.ge([0, 5, 15]) {
        return example.to_owned();
    }
    format!("{example}    min-checkpoint-page-count: 1000000\n    checkpoint-interval: 1h\n")
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Litestream"]
async fn a_second_machine_takes_over_with_all_but_the_last_submissions() {
    let (mut first, mut second, replica) = (Desk::new(), Desk::new(), Desk::new());
    first.write("litestream.yml", configuration());
    let copier =
        Served::start(&mut litestream(&["replicate", "-config", "litestream.yml"], &first, &replica));
    let server = first.serve();
    first.admin().set_up(v1::Contest { end_time: at(2_000_000_000), ..contest() }).await;
    first.admin().add_problem(squares("P"), square_tests(&[4])).await.unwrap();
    let mut runner = Runner::start(User::Own, &first.url, "--only c", "");
    runner.process.wait_for("taking jobs");

    let client = Client::builder(&first.url).token(ADMIN_TOKEN).retry_for(DEADLINE).build().unwrap();
    let submit = async || client.submit(&Submission::new("c", "A").participant("ann").text(1, FULL)).await;
    let mut acknowledged = Vec::new();
    // The machine dies at any point between two of Litestream's copies, which are a second apart.
    let least_time = Instant::now() + Duration::from_millis(fastrand::u64(4_000..5_000));
    while acknowledged.len() < SUBMISSIONS || Instant::now() < least_time {
        acknowledged.push((submit().await.unwrap().id, Instant::now()));
    }
    drop((copier, server));

    let death = Instant::now();
    Ran::of(&mut litestream(&["restore", "-o", "judge.db", &replica_url(&replica)], &second, &replica), "")
        .ok();
    second.url = first.url.clone();
    let server = second.serve();
    let takeover = death.elapsed();
    assert!(server.log.contains("the database is a copy"), "{}", server.log);

    let mut kept: Vec<_> = second.admin().submissions().await.iter().map(|one| one.id).collect();
    kept.sort_unstable();
    let (ids, times): (Vec<_>, Vec<_>) = acknowledged.into_iter().unzip();
    assert!(!kept.is_empty() && ids.starts_with(&kept), "the copy has a gap");
    println!("lost {:?}, and served again after {takeover:?}", death - times[kept.len() - 1]);

    assert!(submit().await.unwrap().id > ids[ids.len() - 1]);
    let request = v1::SubmitRequest { participant_id: "ann".into(), ..program("P", "c", RIGHT) };
    assert_eq!(second.admin().judged(request).await.verdict(), v1::Verdict::Accepted);
}
