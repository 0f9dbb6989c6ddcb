//! Browsers on the leaderboard of a large and busy contest: what they cost the server, and what each is sent.

use std::time::{Duration, Instant};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::task::JoinSet;

use crate::{
    load::{Arena, any_submission, contestant_id},
    support::{feed::Viewer, v1},
};

const ROWS: usize = 20_000;
const VIEWERS: usize = 2_000;
const EARLIER_SUBMISSIONS: usize = 200_000;
const SUBMISSIONS_PER_SECOND: u32 = 200;
const MEASURED_TIME: Duration = Duration::from_secs(20);
const SYLLABLES: [&str; 12] = ["ро", "жде", "сте", "ве", "ми", "ла", "ко", "ну", "за", "пе", "ты", "шё"];

/// There are 1,728 surnames, so each has about twelve bearers.
fn surname(nth: usize) -> String {
    let syllable = |place: u32| SYLLABLES[nth / SYLLABLES.len().pow(place) % SYLLABLES.len()];
    format!("{}{}{}нский", syllable(0), syllable(1), syllable(2))
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Kind {
    FirstPage,
    /// Each has a page of their own, deep in the leaderboard, whose rows move all the time.
    LaterPage,
    /// Each has a search of their own. A third find one row, a third a dozen, and a third a page out of thousands.
    Searching,
}

impl Kind {
    fn of(nth: usize) -> Self {
        match nth % 100 {
            0..10 => Self::Searching,
            10..12 => Self::LaterPage,
            _ => Self::FirstPage,
        }
    }

    fn query(self, nth: usize) -> String {
        let search = match (self, nth % 3) {
            (Self::FirstPage, _) => return String::new(),
            (Self::LaterPage, _) => return format!("page={}", 2 + nth / 6),
            (Self::Searching, 0) => contestant_id(nth),
            (Self::Searching, 1) => format!("сергей {}", surname(nth)),
            (Self::Searching, _) => format!("{} {}", SYLLABLES[nth % 12], nth / 12 % 100),
        };
        format!("search={}", utf8_percent_encode(&search, NON_ALPHANUMERIC))
    }
}

pub async fn run() {
    let name = |nth| format!("{} Сергей Вячеславович (МГУ им. М. В. Ломоносова)", surname(nth));
    let arena = Arena::with_names(ROWS, name).await;
    let unfrozen = v1::Contest { id: "c".into(), ..Default::default() };
    arena.admin.update_contest(unfrozen, &["freeze_time"]).await.unwrap();
    arena.time_batches(EARLIER_SUBMISSIONS).await;
    println!("{ROWS} rows of 13 problems, with {SUBMISSIONS_PER_SECOND} submissions a second");
    println!("  no viewers: {:.1}% of a core", 100.0 * cores_while_busy(&arena).await);

    let mut viewers = Vec::new();
    for nth in 0..VIEWERS {
        let path = format!("/live/contests/c/board?{}", Kind::of(nth).query(nth));
        let mut viewer = Viewer::open(&arena.desk.url, &path, "").await.unwrap();
        viewer.next().await.unwrap();
        assert_ne!(viewer.parts["paging"]["itemCount"], 0);
        viewers.push(viewer);
    }
    let mut readers = JoinSet::new();
    for (nth, viewer) in viewers.into_iter().enumerate() {
        readers.spawn(async move { (Kind::of(nth), bytes_per_second(viewer).await) });
    }
    let cores = cores_while_busy(&arena).await;
    println!("  {VIEWERS} viewers: {:.1}% of a core, {:.0} MB", 100.0 * cores, arena.megabytes("VmRSS"));
    let rates = readers.join_all().await;
    for kind in [Kind::FirstPage, Kind::LaterPage, Kind::Searching] {
        let rates: Vec<f64> = rates.iter().filter(|(own, _)| *own == kind).map(|&(_, rate)| rate).collect();
        let mean = rates.iter().sum::<f64>() / rates.len() as f64;
        let most = rates.iter().copied().fold(0.0, f64::max);
        println!("  {} of kind {kind:?}: {mean:.0} bytes a second each, and at most {most:.0}", rates.len());
    }

    let mut viewer = Viewer::open(&arena.desk.url, "/live/contests/c/board", "").await.unwrap();
    viewer.next().await.unwrap();
    println!("  a first page whole: {} bytes", viewer.bytes_received);
    println!("  while nothing changes: {:.0} bytes a second", bytes_per_second(viewer).await);
}

/// Fails if the feed ends, or falls silent for long enough that a page would warn of it.
async fn bytes_per_second(mut viewer: Viewer) -> f64 {
    let started = Instant::now();
    let bytes_before = viewer.bytes_received;
    while started.elapsed() < MEASURED_TIME {
        tokio::time::timeout(Duration::from_secs(2), viewer.next_chunk()).await.unwrap().unwrap();
    }
    (viewer.bytes_received - bytes_before) as f64 / started.elapsed().as_secs_f64()
}

/// The server's whole use of the processor, while contestants submit at a steady rate.
async fn cores_while_busy(arena: &Arena) -> f64 {
    let started = Instant::now();
    let used_before = arena.cpu_time();
    let mut ticks = tokio::time::interval(Duration::from_secs(1) / SUBMISSIONS_PER_SECOND);
    let mut calls = JoinSet::new();
    while started.elapsed() < MEASURED_TIME {
        ticks.tick().await;
        let contestant = arena.contestants[fastrand::usize(..ROWS)].clone();
        calls.spawn(async move { contestant.submit(any_submission()).await.map(drop).unwrap() });
    }
    calls.join_all().await;
    (arena.cpu_time() - used_before).as_secs_f64() / started.elapsed().as_secs_f64()
}
