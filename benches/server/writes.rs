//! Durable submissions beside the same server's health check.

use sudoku_judge::{
    format::{Layout, write_board},
    sudoku::{Difficulty, Generator, Shape},
};
use tokio::task::JoinSet;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::{
    load::{Arena, IN_FLIGHT, Timing, median},
    support::{api::unread, *},
};

/// Many and short, so that a machine whose speed drifts slows both sides of a ratio alike.
const ROUNDS: usize = 21;
const CALLS: usize = 60 * IN_FLIGHT;

/// The middle one of the rounds' ratios.
fn ratio(rounds: &[Timing], health: &[Timing]) -> f64 {
    let mut ratios: Vec<_> =
        rounds.iter().zip(health).map(|(round, health)| round.a_second / health.a_second).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[ratios.len() / 2]
}

pub async fn run() {
    let arena = Arena::new(1_000).await;
    let (mut health, mut unary, mut batched) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let check = async |api: Api| {
            _ = HealthClient::new(api.channel).check(HealthCheckRequest::default()).await.unwrap()
        };
        health.push(arena.time(CALLS, IN_FLIGHT, check).await);
        unary.push(arena.time_submit(CALLS).await);
        batched.push(arena.time_batches(2 * CALLS).await);
    }
    let (unary_ratio, batched_ratio) = (ratio(&unary, &health), ratio(&batched, &health));
    let health = median(health);
    println!("health check: {health}");
    println!("Submit: {}; {unary_ratio:.2}x", median(unary));
    println!("BatchSubmit: {}; {batched_ratio:.2}x", median(batched));
    println!(
        "Submit, one at a time: {}",
        arena
            .time(2_000, 1, async |api| drop(api.submit(crate::load::any_submission()).await.unwrap()))
            .await
    );

    let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
    let mut background: JoinSet<_> =
        open(arena.contestants.iter().cloned(), &request).await.into_iter().map(drain).collect();
    let mut generator = Generator::new(1);
    let puzzles: String = (0..100)
        .map(|_| write_board(&generator.puzzle(Shape::CLASSIC, Difficulty::Hard), Layout::Line) + "\n")
        .collect();
    let (request, mut checker) = (
        v1::SumEulerRequest { text: puzzles.repeat(100), dry_run: true, ..Default::default() },
        arena.desk.admin().checker(),
    );
    background.spawn(async move {
        for _ in 0..100_000 {
            checker.sum_euler(request.clone()).await.unwrap();
        }
    });
    let mut busy = Vec::new();
    for _ in 0..ROUNDS {
        busy.push(arena.time_submit(CALLS).await);
    }
    assert!(background.try_join_next().is_none(), "the background load ended early");
    let busy = median(busy);
    println!(
        "Submit with 1,000 watchers and 10,000-puzzle Euler checks: {busy}; {:.2}x",
        busy.a_second / health.a_second
    );
}

/// Watchers that do not decode the rows, which real ones would do on machines of their own.
pub async fn open(
    callers: impl Iterator<Item = Api>,
    request: &v1::WatchLeaderboardRequest,
) -> Vec<tonic::Streaming<()>> {
    let mut watchers = Vec::new();
    for api in callers {
        watchers.push(unread(&api, "WatchLeaderboard", request.clone()).await.unwrap());
    }
    watchers
}

pub async fn drain(mut updates: tonic::Streaming<()>) {
    while updates.message().await.unwrap().is_some() {}
}
