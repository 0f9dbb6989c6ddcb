//! Times durable submissions. If `PEER_SERVER` names another build of the judge, the two take turns.

use sudoku_judge::{
    format::{Layout, write_board},
    sudoku::{Difficulty, Generator, Shape},
};
use tokio::task::JoinSet;

use crate::{
    load::{Arena, IN_FLIGHT, any_submission, connect_as_admin, median, median_ratio},
    support::v1,
    watchers,
};

/// The rounds are many and short, so that a machine whose speed drifts slows both sides of a ratio alike.
const ROUNDS: usize = 21;
const CALLS: usize = 60 * IN_FLIGHT;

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
    let peer = match std::env::var("PEER_SERVER") {
        Ok(binary) => Some(Arena::of_peer(&binary, 1_000).await),
        Err(_) => None,
    };
    let (mut unary, mut batched) = (Vec::new(), Vec::new());
    let (mut peers_unary, mut peers_batched) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        unary.push(arena.time_submit(CALLS).await);
        batched.push(arena.time_batches(2 * CALLS).await);
        if let Some(peer) = &peer {
            peers_unary.push(peer.time_submit(CALLS).await);
            peers_batched.push(peer.time_batches(2 * CALLS).await);
        }
    }
    for (call, own, peers) in [("Submit", unary, peers_unary), ("BatchSubmit", batched, peers_batched)] {
        if peer.is_some() {
            println!("{call} against the peer: {:.2}x of {}", median_ratio(&own, &peers), median(peers));
        }
        println!("{call}: {}", median(own));
    }
    let alone = arena.time(2_000, 1, async |api| drop(api.submit(any_submission()).await.unwrap())).await;
    println!("Submit, one at a time: {alone}");

    let mut background = start_background_load(&arena).await;
    let mut busy = Vec::new();
    for _ in 0..ROUNDS {
        busy.push(arena.time_submit(CALLS).await);
    }
    assert!(background.try_join_next().is_none(), "the background load ended early");
    println!("Submit with 1,000 watchers and 10,000-puzzle Euler checks: {}", median(busy));
}
