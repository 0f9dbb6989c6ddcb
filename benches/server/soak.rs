//! Ten minutes of submissions with readers, to see whether memory and the log level off.

use std::time::Duration;

use crate::{
    load::{Arena, any_submission},
    support::*,
    watchers,
};

const MINUTES: u32 = 10;
const SUBMISSIONS_PER_SECOND: usize = 192;

async fn submit_and_read(api: Api) {
    let id = api.submit(any_submission()).await.unwrap().id;
    api.submission(id).await.unwrap();
}

async fn read_listings(api: Api) {
    api.page(Default::default()).await.unwrap();
    api.submissions().await;
}

pub async fn run() {
    let arena = Arena::new(2_000).await;
    let request = v1::WatchLeaderboardRequest { contest_id: "c".into(), ..Default::default() };
    let mut watchers = watchers::open_and_read(arena.contestants[..100].iter().cloned(), &request).await;
    let mut ticks = tokio::time::interval(Duration::from_secs(1));
    for minute in 1..=MINUTES {
        for _ in 0..60 {
            ticks.tick().await;
            tokio::join!(
                arena.time(SUBMISSIONS_PER_SECOND, 16, submit_and_read),
                arena.time(20, 2, read_listings)
            );
        }
        let log_bytes = arena.desk.path("judge.db-wal").metadata().unwrap().len();
        println!(
            "minute {minute}: {:.1} MB in memory, {:.1} MB of log",
            arena.megabytes("VmRSS"),
            log_bytes as f64 / 1e6
        );
    }
    assert!(watchers.try_join_next().is_none(), "a watcher was cut off");
}
