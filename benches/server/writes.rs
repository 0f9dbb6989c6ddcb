//! Times durable submissions beside the same server's health check.

use sudoku_judge::{
    format::{Layout, write_board},
    sudoku::{Difficulty, Generator, Shape},
};
use tokio::task::JoinSet;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::{
    load::{Arena, IN_FLIGHT, any_submission, connect_as_admin, median, median_ratio},
    support::*,
    watchers,
};

/// The rounds are many and short, so that a machine whose speed drifts slows both sides of a ratio alike.
const ROUNDS: usize = 21;
const CALLS: usize = 60 * IN_FLIGHT;

async fn check_health(api: Api) {
    HealthClient::new(api.channel).check(HealthCheckRequest::default()).await.unwrap();
}

/// Makes every contestant a watcher, and has the admin ask for one large Euler sum after another.
async fn start_background_load(arena: &Arena) -> JoinSet<()> {
    let watch = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
    let mut background = watchers::open_and_read(arena.contestants.iter().cloned(), &watch).await;
    let mut generator = Generator::new(1);
    let puzzles: String = (0..100)
        .map(|_| write_board(&generator.puzzle(Shape::CLASSIC, Difficulty::Hard), Layout::Line) + "\n")
        .collect();
    let request = v1::SumEulerRequest { text: puzzles.repeat(100), dry_run: true, ..Default::default() };
    let mut checker = connect_as_admin(&arena.desk).checker();
    background.spawn(async move {
        for _ in 0..100_000 {
            checker.sum_euler(request.clone()).await.unwrap();
        }
    });
    background
}

pub async fn run() {
    let arena = Arena::new(1_000).await;
    let mut health = Vec::new();
    let mut unary = Vec::new();
    let mut batched = Vec::new();
    for _ in 0..ROUNDS {
        health.push(arena.time(CALLS, IN_FLIGHT, check_health).await);
        unary.push(arena.time_submit(CALLS).await);
        batched.push(arena.time_batches(2 * CALLS).await);
    }
    let unary_ratio = median_ratio(&unary, &health);
    let batched_ratio = median_ratio(&batched, &health);
    let health = median(health);
    println!("health check: {health}");
    println!("Submit: {}; {unary_ratio:.2}x", median(unary));
    println!("BatchSubmit: {}; {batched_ratio:.2}x", median(batched));
    let alone = arena.time(2_000, 1, async |api| drop(api.submit(any_submission()).await.unwrap())).await;
    println!("Submit, one at a time: {alone}");

    let mut background = start_background_load(&arena).await;
    let mut busy = Vec::new();
    for _ in 0..ROUNDS {
        busy.push(arena.time_submit(CALLS).await);
    }
    assert!(background.try_join_next().is_none(), "the background load ended early");
    let busy = median(busy);
    println!(
        "Submit with 1,000 watchers and 10,000-puzzle Euler checks: {busy}; {:.2}x",
        busy.per_second / health.per_second
    );
}
