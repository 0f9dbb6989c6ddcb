//! The time that a submission gets, when the clock steps and when storage fails.

use std::{
    cell::Cell,
    sync::Arc,
    time::{Duration, SystemTime},
};

use parking_lot::Mutex;
use sudoku_judge::server::Clock;
use tonic::Code;

use crate::support::*;

const DAY: i64 = 86_400;

/// A clock like the system's, which has a steady one beside it. Its times are seconds into the contest.
#[derive(Default)]
struct SteppingClock(Mutex<Setting>);

#[derive(Default, Clone, Copy)]
struct Setting {
    real_second: i64,
    seconds_ahead: i64,
}

thread_local! {
    /// The server asks for the two times one after the other. If the test moved the clock in between, the
    /// server would see a step that the test has not made.
    static LAST_READ: Cell<Setting> = Cell::default();
}

impl Clock for SteppingClock {
    fn now(&self) -> SystemTime {
        let setting = *self.0.lock();
        LAST_READ.set(setting);
        at(setting.real_second + setting.seconds_ahead).unwrap().try_into().unwrap()
    }

    fn steady_time(&self) -> Option<Duration> {
        Some(Duration::from_secs(LAST_READ.get().real_second.unsigned_abs()))
    }
}

struct Stepping {
    judge: Judge,
    clock: Arc<SteppingClock>,
}

impl Stepping {
    async fn start() -> Self {
        let clock = Arc::new(SteppingClock::default());
        let mut judge = Judge::start_with(|config| config.clock(clock.clone())).await;
        judge.tokens = judge.admin.set_up(contest()).await;
        Self { judge, clock }
    }

    /// The clock is set right while no server runs.
    async fn restart_with_right_clock(self) -> Self {
        let Self { judge, clock } = self;
        let judge = judge
            .restart_with(|config| {
                clock.0.lock().seconds_ahead = 0;
                config.clock(clock.clone())
            })
            .await;
        Self { judge, clock }
    }

    fn set(&self, real_second: i64, seconds_ahead: i64) {
        *self.clock.0.lock() = Setting { real_second, seconds_ahead };
    }

    /// Sets the clock, submits, and gives the second at which the submission counts.
    async fn submit_at(&self, real_second: i64, seconds_ahead: i64) -> i64 {
        self.set(real_second, seconds_ahead);
        let stored = self.judge.by("ann").submit(submission("A", &[EASY])).await.unwrap();
        let second = stored.submit_time.unwrap().seconds - at(0).unwrap().seconds;
        assert_eq!(stored.practice, second >= 3600);
        second
    }
}

#[tokio::test]
async fn a_clock_that_is_ahead_for_a_moment_changes_no_time() {
    let server = Stepping::start().await;
    assert_eq!(server.submit_at(10, DAY).await, 10);
    assert_eq!(server.submit_at(69, DAY).await, 69);
    assert_eq!(server.submit_at(70, 0).await, 70);
    // Each step has to last by itself.
    assert_eq!(server.submit_at(80, DAY).await, 80);
    assert_eq!(server.submit_at(130, 2 * DAY).await, 130);
    assert_eq!(server.submit_at(180, 2 * DAY).await, 180);
    assert_eq!(server.submit_at(181, 0).await, 181);
}

#[tokio::test]
async fn nothing_that_is_saved_during_a_jump_has_its_time() {
    let server = Stepping::start().await;
    server.submit_at(10, DAY).await;
    server.judge.admin.set_disqualified("cy", true).await;
    let server = server.restart_with_right_clock().await;
    assert_eq!(server.submit_at(20, 0).await, 20);
}

#[tokio::test]
async fn a_step_ahead_that_lasts_is_followed_for_good() {
    let server = Stepping::start().await;
    assert_eq!(server.submit_at(10, DAY).await, 10);
    assert_eq!(server.submit_at(71, DAY).await, DAY + 71);
    assert_eq!(server.submit_at(72, 0).await, DAY + 71);
    assert_eq!(server.restart_with_right_clock().await.submit_at(73, 0).await, DAY + 71);
}

#[tokio::test]
async fn a_contest_ends_on_time_during_a_jump_and_stays_ended() {
    let server = Stepping::start().await;
    assert_eq!(server.submit_at(3590, DAY).await, 3590);
    assert_eq!(server.submit_at(3600, DAY).await, 3600);
    assert_eq!(server.submit_at(3601, -600).await, 3600);
}

#[tokio::test]
async fn after_a_step_back_the_time_stands_still_and_goes_on_when_the_clock_returns() {
    let server = Stepping::start().await;
    assert_eq!(server.submit_at(100, 0).await, 100);
    assert_eq!(server.submit_at(101, -50).await, 100);
    assert_eq!(server.submit_at(110, 0).await, 110);
    // A correction that has lasted is not undone by a later jump.
    assert_eq!(server.submit_at(120, -50).await, 110);
    assert_eq!(server.submit_at(200, -50).await, 150);
    assert_eq!(server.submit_at(201, DAY).await, 151);
}

#[tokio::test]
async fn the_submission_rate_goes_by_the_time_that_has_really_passed() {
    let server = Stepping::start().await;
    let taken = async || {
        server.judge.by("ann").submit_batch(vec![submission("A", &["?"]); 300]).await.iter().flatten().count()
    };
    assert_eq!(taken().await, 200);
    server.set(0, DAY);
    assert_eq!(taken().await, 0);
    server.set(1, -DAY);
    assert_eq!(taken().await, 50);
}

const FAIL_COMMITS: &str =
    "CREATE TRIGGER full BEFORE INSERT ON submissions BEGIN SELECT RAISE(ABORT, 'the disk is full'); END";

fn with_id(request_id: &str, answer: &str) -> v1::SubmitRequest {
    v1::SubmitRequest { request_id: request_id.into(), ..submission("A", &[answer]) }
}

#[tokio::test]
async fn a_retry_after_a_storage_error_keeps_its_first_time_if_nothing_else_differs() {
    let judge = Judge::playing(contest()).await;
    let database = judge.folder.path().join("judge.db");
    let ann = judge.by("ann");
    execute_sql(&database, FAIL_COMMITS).await;
    for second in [3590, 3595, 3605] {
        judge.set_time(second);
        for request in [with_id("same", FULL), with_id("changed", EASY), with_id("", FULL)] {
            refused(ann.submit(request).await, Code::Unavailable, "storage failed");
        }
    }
    execute_sql(&database, "DROP TRIGGER full").await;
    judge.set_time(3610);
    assert!(judge.by("bob").submit(with_id("same", FULL)).await.unwrap().practice);
    for request in [with_id("changed", FULL), with_id("other", FULL), with_id("", FULL)] {
        assert!(ann.submit(request).await.unwrap().practice);
    }
    let retried = ann.submit(with_id("same", FULL)).await.unwrap();
    assert_eq!((retried.submit_time, retried.practice), (at(3590), false));

    let judge = judge.restart().await;
    assert_eq!(judge.by("ann").submit(with_id("same", FULL)).await.unwrap(), retried);
    assert_eq!(judge.anyone.standings().await[0], "1 ann 1 59 0");
    assert_eq!(judge.play(0, "cy", "A", &[FULL]).await.submit_time, at(3610));
}

#[tokio::test]
async fn a_submission_that_arrives_while_the_disk_cannot_be_read_keeps_its_time_too() {
    let judge = Judge::playing(contest()).await;
    let database = judge.folder.path().join("judge.db");
    execute_sql(&database, FAIL_COMMITS).await;
    execute_sql(&database, "ALTER TABLE checks RENAME TO unreadable").await;
    refused(judge.by("bob").submit(with_id("r", FULL)).await, Code::Unavailable, "storage failed");
    judge.set_time(3590);
    refused(judge.by("ann").submit(with_id("r", FULL)).await, Code::Unavailable, "cannot confirm");
    judge.set_time(3610);
    execute_sql(&database, "DROP TRIGGER full").await;
    execute_sql(&database, "ALTER TABLE unreadable RENAME TO checks").await;
    in_time("reads to resume", async { while judge.anyone.page(Default::default()).await.is_err() {} }).await;
    assert_eq!(judge.by("ann").submit(with_id("r", FULL)).await.unwrap().submit_time, at(3590));
}
