//! Times the judging of programs by a real runner, and submissions beside a long queue.
//!
//! If `PEER_LAUNCH` is set, it is a command that launches an empty program once in another sandbox.

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use crate::{
    load::{Arena, IN_FLIGHT, contestant_id, median_ratio, middle},
    support::{binary::Served, programs::*, *},
};

const ROUNDS: usize = 21;
const TESTS: u32 = 100;
const QUEUED: usize = 10_000;
const EMPTY: &str = "int main(void) {}";

/// In this language there is nothing to compile, so a job's time is little more than its start.
const NO_COMPILER: &str = r#"
    [python]
    source_file = "main.sh"
    compile = []
    run = ["sh", "/box/main.sh"]
    proof = "echo 81"
"#;

/// A program that prints its CPU time as its last act, in microseconds.
const SPINS: &str = r#"#include <stdio.h>
    #include <time.h>
    int main(void) { long ms; scanf("%ld", &ms); while (clock() < ms * 1000) {} printf("%ld", (long) clock()); }"#;

fn start_runner(arena: &Arena, jobs: u32) -> Served {
    arena.desk.write("languages.toml", NO_COMPILER);
    let line = format!("runner --only c,python --language-file languages.toml --jobs {jobs}");
    let mut runner = Served::start(&mut arena.desk.command(ADMIN_TOKEN, &line));
    runner.wait_for("taking jobs");
    runner
}

fn by_anybody(request: v1::SubmitRequest) -> v1::SubmitRequest {
    v1::SubmitRequest { participant_id: contestant_id(fastrand::usize(..1_000)), ..request }
}

/// From the first submission to the last stored verdict.
async fn time_to_accept(arena: &Arena, request: &v1::SubmitRequest, count: usize) -> Duration {
    let started = Instant::now();
    for submission in arena.admin.submit_batch(vec![by_anybody(request.clone()); count]).await {
        assert_eq!(
            arena.admin.wait_for_verdict(submission.unwrap().id).await.verdict(),
            v1::Verdict::Accepted
        );
    }
    started.elapsed()
}

fn time_peer(line: &str) -> Duration {
    let words: Vec<&str> = line.split_whitespace().collect();
    let started = Instant::now();
    for _ in 0..TESTS {
        assert!(Command::new(words[0]).args(&words[1..]).stderr(Stdio::null()).status().unwrap().success());
    }
    started.elapsed()
}

async fn cost_of_a_test(arena: &Arena) {
    let _runner = start_runner(arena, 1);
    let peer = std::env::var("PEER_LAUNCH").ok();
    let mut ours = Vec::new();
    let mut checked = Vec::new();
    let mut theirs = Vec::new();
    for _ in 0..ROUNDS {
        ours.push(time_to_accept(arena, &program("hundred", "c", EMPTY), 1).await / TESTS);
        checked.push(time_to_accept(arena, &program("checked", "c", EMPTY), 1).await / TESTS);
        theirs.extend(peer.as_deref().map(|line| time_peer(line) / TESTS));
    }
    let ours = middle(ours);
    println!("a test of an empty C program, with its share of compiling and storing: {ours:.2?}");
    let checked = middle(checked);
    println!("the same with an empty checker: {checked:.2?}; {:.2}x", checked.div_duration_f64(ours));
    if peer.is_some() {
        let theirs = middle(theirs);
        println!("the peer's bare launch: {theirs:.2?}; {:.2}x", ours.div_duration_f64(theirs));
    }

    let mut idle = Vec::new();
    for _ in 0..ROUNDS {
        tokio::time::sleep(Duration::from_millis(fastrand::u64(100..400))).await;
        idle.push(time_to_accept(arena, &program("one", "python", ""), 1).await);
    }
    let longest = *idle.iter().max().unwrap();
    println!(
        "an idle runner, from Submit to the verdict on one test: {:.2?}, at most {longest:.2?}",
        middle(idle)
    );
}

async fn two_jobs_at_once(arena: &Arena) {
    const PROGRAMS: usize = 10;
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..7 {
        for (jobs, times) in (1..).zip(&mut times) {
            let _runner = start_runner(arena, jobs);
            times.push(time_to_accept(arena, &program("hundred", "c", EMPTY), PROGRAMS).await);
        }
    }
    let [one, two] = times.map(middle);
    println!(
        "{PROGRAMS} such programs: {one:.2?} one at a time, {two:.2?} two; {:.2}x",
        one.div_duration_f64(two)
    );
}

async fn accuracy_of_cpu_time(arena: &Arena) {
    let _runner = start_runner(arena, 1);
    let mut largest_gap_ms = 0_f64;
    for _ in 0..3 {
        for result in arena.admin.try_program(program("spins", "c", SPINS)).await.unwrap().results {
            let own_ms = result.output.parse::<f64>().unwrap() / 1e3;
            largest_gap_ms = largest_gap_ms.max((f64::from(result.usage.unwrap().time_ms) - own_ms).abs());
        }
    }
    println!(
        "CPU time of runs of 10 to 1,500 ms: at most {largest_gap_ms:.1} ms from the program's own figure"
    );
}

async fn submit_beside_a_queue(queued: &Arena) {
    let idle = Arena::new(1_000).await;
    for _ in 0..QUEUED / 1_000 {
        let programs = (0..1_000).map(|_| by_anybody(program("one", "c", EMPTY))).collect();
        assert!(queued.admin.submit_batch(programs).await.iter().all(Result::is_ok));
    }
    assert_eq!(queued.admin.queue().await.waiting_count as usize, QUEUED);
    let mut with_queue = Vec::new();
    let mut without = Vec::new();
    for _ in 0..ROUNDS {
        with_queue.push(queued.time_submit(30 * IN_FLIGHT).await);
        without.push(idle.time_submit(30 * IN_FLIGHT).await);
    }
    println!(
        "Submit with {QUEUED} programs queued: {:.2}x its rate with none",
        median_ratio(&with_queue, &without)
    );
}

pub async fn run() {
    let arena = Arena::new(1_000).await;
    let silent =
        v1::Test { answer: "\n".into(), visibility: v1::TestVisibility::Hidden.into(), ..test(FULL) };
    arena.admin.add_problem(squares("hundred"), vec![silent.clone(); TESTS as usize]).await.unwrap();
    arena.admin.add_problem(squares("checked"), vec![silent.clone(); TESTS as usize]).await.unwrap();
    arena.desk.write("check.c", EMPTY);
    arena.desk.run("problem update c checked --checker check.c").ok();
    arena.admin.add_problem(squares("one"), vec![silent.clone()]).await.unwrap();
    let samples = [10, 100, 500, 1_500].map(|ms| square_test(ms, v1::TestVisibility::Sample));
    arena.admin.add_problem(squares("spins"), [&samples[..], &[silent]].concat()).await.unwrap();

    cost_of_a_test(&arena).await;
    two_jobs_at_once(&arena).await;
    accuracy_of_cpu_time(&arena).await;
    submit_beside_a_queue(&arena).await;
}
