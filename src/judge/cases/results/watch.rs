//! Following a leaderboard as it changes.
//!
//! Each watcher looks for a change by itself, once a second, and only when its reader is ready for more.
//! So the writer does nothing for watchers, and a slow reader skips straight to the newest version.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use futures_util::Stream;
use tokio::time::Instant;

use crate::{
    contest::Contest,
    judge::{
        Caller, Error, Judge, LeaderboardQuery, LeaderboardView, Result,
        paging::requested_count,
        throttle::{Turn, WatcherPermit},
    },
    limits::{MAX_ROWS_PER_WATCH_UPDATE, WATCH_INTERVAL},
};

pub(crate) struct LeaderboardUpdate {
    pub whole: LeaderboardView,
    /// How many of the top rows the watcher is to be sent.
    pub top_rows: usize,
}

/// A contest whose leaderboard a caller may ask for.
pub(crate) struct Sight {
    pub contest: Arc<Contest>,
    /// Whether other people's results are still withheld from the caller.
    pub withheld: bool,
}

/// A caller who is counted among the watchers, and looks for a change once a second.
pub(crate) struct Watcher {
    pub judge: Arc<Judge>,
    pub caller: Caller,
    has_looked: bool,
    _permit: WatcherPermit,
}

impl Watcher {
    /// Waits until it is time to look for a change again. Hold the returned turn while looking.
    pub async fn next_turn(&mut self) -> Result<Turn> {
        if std::mem::replace(&mut self.has_looked, true) {
            let pause = tokio::time::sleep_until(on_a_beat(Instant::now() + WATCH_INTERVAL));
            self.judge.stopping.run_until_cancelled(pause).await.ok_or(Error::Stopping)?;
        }
        self.caller = self.judge.up_to_date(&self.caller)?;
        Ok(self.judge.turns.take(self.caller.key()).await)
    }

    /// Has the next turn come with no pause, for a watcher who is catching up.
    pub fn hurry(&mut self) {
        self.has_looked = false;
    }
}

/// Returns the first beat after `time`. Watchers wake together on beats, since waking a thread for each watcher would
/// cost more than the check itself.
fn on_a_beat(time: Instant) -> Instant {
    const BEAT: Duration = Duration::from_millis(50);
    static FIRST_BEAT: LazyLock<Instant> = LazyLock::new(Instant::now);
    let since_beat = time.duration_since(*FIRST_BEAT).as_nanos() % BEAT.as_nanos();
    time + BEAT - Duration::from_nanos(since_beat as u64)
}

/// An update is sent when any of these fields changes. The version alone would miss the start of the freeze, the
/// problems appearing at the start, and the results appearing at a window's end.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edition {
    stamp: u64,
    frozen: bool,
    withheld: bool,
    problem_count: usize,
}

struct LeaderboardWatch {
    watcher: Watcher,
    contest_id: String,
    query: LeaderboardQuery,
    top_rows: usize,
    last_sent: Option<Edition>,
}

impl LeaderboardWatch {
    async fn next_update(&mut self) -> Result<LeaderboardUpdate> {
        loop {
            let _turn = self.watcher.next_turn().await?;
            let whole =
                self.watcher.judge.leaderboard(&self.watcher.caller, &self.contest_id, &self.query)?;
            let problem_count = whole.leaderboard.contest.problems().count();
            let edition =
                Edition { stamp: whole.stamp, frozen: whole.frozen, withheld: whole.withheld, problem_count };
            if self.last_sent != Some(edition) {
                self.last_sent = Some(edition);
                return Ok(LeaderboardUpdate { whole, top_rows: self.top_rows });
            }
        }
    }
}

impl Judge {
    /// Fails if the caller, or the whole server, has reached its limit on watchers.
    pub fn add_watcher(self: &Arc<Self>, caller: Caller) -> Result<Watcher> {
        let permit = self.watchers.add(caller.key())?;
        Ok(Watcher { judge: self.clone(), caller, has_looked: false, _permit: permit })
    }

    /// The contest, if the caller may see this leaderboard of it, going by their token as it stands now.
    pub fn contest_in_sight(
        &self,
        caller: &Caller,
        contest_id: &str,
        query: &LeaderboardQuery,
    ) -> Result<Sight> {
        let state = self.state()?;
        let (contest, _) = state.contest_for_leaderboard(caller, contest_id, query)?;
        Ok(Sight { contest: contest.contest.clone(), withheld: !caller.may_see_results(contest, self.now()) })
    }

    /// Streams the leaderboard now, and again after each change. The stream ends after its first error.
    pub fn watch(
        self: &Arc<Self>,
        caller: Caller,
        contest_id: String,
        query: LeaderboardQuery,
        top: i32,
    ) -> Result<impl Stream<Item = Result<LeaderboardUpdate>> + use<>> {
        let top_rows = requested_count("top", top, MAX_ROWS_PER_WATCH_UPDATE)?;
        self.state()?.contest_for_leaderboard(&caller, &contest_id, &query)?;
        let watcher = self.add_watcher(caller)?;
        let watch = LeaderboardWatch { watcher, contest_id, query, top_rows, last_sent: None };
        Ok(futures_util::stream::unfold(Some(watch), async |watch| {
            let mut watch = watch?;
            let update = watch.next_update().await;
            let watch_if_it_goes_on = update.is_ok().then_some(watch);
            Some((update, watch_if_it_goes_on))
        }))
    }
}
