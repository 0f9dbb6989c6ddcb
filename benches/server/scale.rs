//! Times a contest of 50,000 contestants and a million submissions, beside one of a tenth of that size.

use std::time::Instant;

use crate::{
    load::{Arena, PROBLEMS, Timing, connect_as_admin, contestant_id, median},
    support::*,
};

const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
enum Call {
    LeaderboardPage,
    OwnRow,
    FilteredSubmissions,
    Submit,
}

impl Call {
    const ALL: [Self; 4] = [Self::LeaderboardPage, Self::OwnRow, Self::FilteredSubmissions, Self::Submit];

    fn name(self) -> &'static str {
        match self {
            Self::LeaderboardPage => "leaderboard page",
            Self::OwnRow => "own row",
            Self::FilteredSubmissions => "filtered page of submissions",
            Self::Submit => "Submit",
        }
    }

    async fn time(self, arena: &Arena) -> Timing {
        let contestant_count = arena.contestants.len();
        let admin = arena.admin.clone();
        match self {
            Self::LeaderboardPage => arena.time(1_000, 1, read_first_page).await,
            Self::OwnRow => arena.time(3_000, 1, move |api| read_any_row(api, contestant_count)).await,
            Self::FilteredSubmissions => arena.time(1_000, 1, move |_| list_accepted(admin.clone())).await,
            Self::Submit => arena.time_submit(2 * 5_120).await,
        }
    }
}

async fn read_first_page(api: Api) {
    assert_eq!(api.page(Default::default()).await.unwrap().rows.len(), 100);
}

async fn read_any_row(api: Api, contestant_count: usize) {
    api.row(&contestant_id(fastrand::usize(..contestant_count))).await;
}

/// Reads a page of the accepted submissions to a random problem.
async fn list_accepted(admin: Api) {
    let request = v1::ListSubmissionsRequest {
        contest_id: "c".into(),
        problem_id: format!("P{}", fastrand::usize(..PROBLEMS)),
        verdict: v1::Verdict::Accepted.into(),
        newest_first: fastrand::bool(),
        ..Default::default()
    };
    let page = admin.contest().list_submissions(request).await.unwrap().into_inner();
    assert_eq!(page.submissions.len(), 100);
}

pub async fn run() {
    let small = Arena::new(5_000).await;
    let mut large = Arena::new(50_000).await;
    small.time_batches(100_000).await;
    println!("filling the large contest: {}", large.time_batches(1_000_000).await);
    for call in Call::ALL {
        let mut small_rounds = Vec::new();
        let mut large_rounds = Vec::new();
        for _ in 0..ROUNDS {
            small_rounds.push(call.time(&small).await);
            large_rounds.push(call.time(&large).await);
        }
        let at_small = median(small_rounds);
        let at_large = median(large_rounds);
        let slowdown = at_small.per_second / at_large.per_second;
        println!("{}: {at_large}; at a tenth {at_small}; {slowdown:.2}x the time", call.name());
    }
    let before = large.admin.board().await;
    let bytes = large.desk.path("judge.db").metadata().unwrap().len();
    println!("running: {:.0} MB in memory, {} MB on disk", large.megabytes("VmRSS"), bytes / 1_000_000);
    for _ in 0..3 {
        large.server.child.kill().unwrap();
        large.server.child.wait().unwrap();
        let started = Instant::now();
        large.server = large.desk.serve();
        assert_eq!(connect_as_admin(&large.desk).board().await, before);
        println!(
            "restart after a kill, to the first leaderboard: {:.2?}, at most {:.0} MB",
            started.elapsed(),
            large.megabytes("VmHWM")
        );
    }
}
