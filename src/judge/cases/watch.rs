//! Following a leaderboard as it changes.
//!
//! Each watcher looks for a change by itself, once a second, and only when its reader is ready for more.
//! So the writer does nothing for watchers, and a slow reader skips straight to the newest version.

use std::sync::Arc;

use futures_util::Stream;

use super::LeaderboardView;
use crate::{
    contest::LeaderboardKind,
    judge::{Caller, Error, Judge, Result, paging::requested_count, throttle::WatcherPermit},
    limits::{MAX_ROWS_PER_WATCH_UPDATE, WATCH_INTERVAL},
};

pub(crate) struct LeaderboardUpdate {
    pub whole: LeaderboardView,
    /// How many of the top rows the watcher is to be sent.
    pub top_rows: usize,
}

/// An update is sent when one of these differs from the last. The freeze begins without a new version.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edition {
    version: u64,
    frozen: bool,
}

struct Watcher {
    judge: Arc<Judge>,
    caller: Caller,
    contest_id: String,
    kind: LeaderboardKind,
    top_rows: usize,
    last_sent: Option<Edition>,
    _permit: WatcherPermit,
}

impl Watcher {
    async fn next_update(&mut self) -> Result<LeaderboardUpdate> {
        loop {
            if self.last_sent.is_some() {
                let pause = tokio::time::sleep(WATCH_INTERVAL);
                self.judge.stopping.run_until_cancelled(pause).await.ok_or(Error::Stopping)?;
            }
            let _turn = self.judge.turns.take(self.caller.key()).await;
            let whole = self.judge.leaderboard(&self.caller, &self.contest_id, self.kind)?;
            let edition = Edition { version: whole.version, frozen: whole.frozen };
            if self.last_sent != Some(edition) {
                self.last_sent = Some(edition);
                return Ok(LeaderboardUpdate { whole, top_rows: self.top_rows });
            }
        }
    }
}

impl Judge {
    /// The leaderboard now, and again after each change. The stream ends after its first error.
    pub fn watch(
        self: &Arc<Self>,
        caller: Caller,
        contest_id: String,
        kind: LeaderboardKind,
        top: i32,
    ) -> Result<impl Stream<Item = Result<LeaderboardUpdate>> + use<>> {
        let top_rows = requested_count("top", top, MAX_ROWS_PER_WATCH_UPDATE)?;
        self.state()?.contest_for_leaderboard(&caller, &contest_id, kind)?;
        let permit = self.watchers.add(caller.key())?;
        let watcher = Watcher {
            judge: self.clone(),
            caller,
            contest_id,
            kind,
            top_rows,
            last_sent: None,
            _permit: permit,
        };
        Ok(futures_util::stream::unfold(Some(watcher), async |watcher| {
            let mut watcher = watcher?;
            let update = watcher.next_update().await;
            let watcher_if_it_goes_on = update.is_ok().then_some(watcher);
            Some((update, watcher_if_it_goes_on))
        }))
    }
}
