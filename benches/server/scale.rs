//! 50,000 contestants and a million submissions, beside a tenth of that.

use std::time::Instant;

use crate::{
    load::{Arena, Timing, contestant_id, median},
    support::*,
};

const ROUNDS: usize = 5;
const READS: [&str; 4] = ["leaderboard page", "own row", "filtered page of submissions", "Submit"];

async fn measure(arena: &Arena, nth: usize) -> Timing {
    let (contestants, admin) = (arena.contestants.len(), arena.admin.clone());
    let filtered = move |_| {
        let (problem_id, verdict) = (format!("P{}", fastrand::u8(..13)), v1::Verdict::Accepted.into());
        let request = v1::ListSubmissionsRequest {
            contest_id: "c".into(),
            problem_id,
            verdict,
            newest_first: fastrand::bool(),
            ..Default::default()
        };
        let mut calls = admin.contest();
        async move {
            assert_eq!(calls.list_submissions(request).await.unwrap().into_inner().submissions.len(), 100)
        }
    };
    match nth {
        0 => {
            arena
                .time(1_000, 1, async |api| {
                    assert_eq!(api.page(Default::default()).await.unwrap().rows.len(), 100)
                })
                .await
        }
        1 => {
            arena
                .time(3_000, 1, move |api| async move {
                    drop(api.row(&contestant_id(fastrand::usize(..contestants))).await)
                })
                .await
        }
        2 => arena.time(1_000, 1, filtered).await,
        _ => arena.time_submit(2 * 5_120).await,
    }
}

pub async fn run() {
    let (small, mut large) = (Arena::new(5_000).await, Arena::new(50_000).await);
    small.time_batches(100_000).await;
    println!("filling the large contest: {}", large.time_batches(1_000_000).await);
    for (nth, name) in READS.into_iter().enumerate() {
        let (mut at_small, mut at_large) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            at_small.push(measure(&small, nth).await);
            at_large.push(measure(&large, nth).await);
        }
        let (at_small, at_large) = (median(at_small), median(at_large));
        println!(
            "{name}: {at_large}; at a tenth {at_small}; {:.2}x the time",
            at_small.a_second / at_large.a_second
        );
    }
    let (before, bytes) = (large.admin.board().await, large.desk.path("judge.db").metadata().unwrap().len());
    println!("running: {:.0} MB in memory, {} MB on disk", large.megabytes("VmRSS"), bytes / 1_000_000);
    for _ in 0..3 {
        large.server.child.kill().unwrap();
        large.server.child.wait().unwrap();
        let started = Instant::now();
        large.server = large.desk.serve();
        assert_eq!(large.desk.admin().board().await, before);
        println!(
            "restart after a kill, to the first leaderboard: {:.2?}, at most {:.0} MB",
            started.elapsed(),
            large.megabytes("VmHWM")
        );
    }
}
