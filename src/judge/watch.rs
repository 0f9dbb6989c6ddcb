//! Following a leaderboard. A watcher looks for itself once a second, and only when its reader is
//! ready for more, so the writer does nothing for it and a slow one skips to the newest state.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use futures_util::Stream;
use parking_lot::Mutex;

use super::{Caller, CallerKey, Error, Judge, Result, Standings, View};
use crate::limits::{MAX_WATCHERS, MAX_WATCHERS_PER_ADDRESS, MAX_WATCHERS_PER_TOKEN, WATCH_INTERVAL};

/// How many each caller has open.
#[derive(Default)]
pub(super) struct Watchers(Mutex<HashMap<CallerKey, usize>>);

struct Watcher {
    judge: Arc<Judge>,
    caller: Caller,
    contest: String,
    view: View,
    /// The version last sent, and whether it was frozen.
    sent: Option<(u64, bool)>,
}

impl Watcher {
    async fn next(&mut self) -> Result<Standings> {
        loop {
            if self.sent.is_some() {
                self.judge
                    .stopping
                    .run_until_cancelled(tokio::time::sleep(WATCH_INTERVAL))
                    .await
                    .ok_or(Error::Stopping)?;
            }
            let _turn = self.judge.turns.take(self.caller.key()).await;
            let standings = self.judge.leaderboard(&self.caller, &self.contest, self.view)?;
            let state = Some((standings.version, standings.frozen));
            if std::mem::replace(&mut self.sent, state) != state {
                return Ok(standings);
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.judge.metrics().watchers.dec();
        if let Entry::Occupied(mut open) = self.judge.watchers.0.lock().entry(self.caller.key()) {
            *open.get_mut() -= 1;
            if *open.get() == 0 {
                open.remove();
            }
        }
    }
}

impl Judge {
    /// The leaderboard now, and again after changes. It ends after its first error.
    pub fn watch(
        self: &Arc<Self>,
        caller: Caller,
        contest: String,
        view: View,
    ) -> Result<impl Stream<Item = Result<Standings>> + use<>> {
        self.state()?.spectate(&caller, &contest, view)?;
        let (account, before) = (caller.key(), self.metrics().watchers.inc());
        let own = *self.watchers.0.lock().entry(account).and_modify(|count| *count += 1).or_insert(1);
        let watcher = Watcher { judge: self.clone(), caller, contest, view, sent: None };
        // Onlookers without a token may not take the places of those with one.
        let (most, most_own, whose) = match account {
            CallerKey::Address(_) => (MAX_WATCHERS / 2, MAX_WATCHERS_PER_ADDRESS, "an address"),
            CallerKey::Token(_) => (MAX_WATCHERS, MAX_WATCHERS_PER_TOKEN, "a token"),
            CallerKey::Admin => (MAX_WATCHERS, MAX_WATCHERS, "for the admin"),
        };
        if before >= most as i64 {
            return Err(Error::Busy(format!("past the limit of {most} watchers")));
        }
        if own > most_own {
            return Err(Error::Busy(format!("past the limit of {most_own} watchers {whose}")));
        }
        Ok(futures_util::stream::unfold(Some(watcher), async |watcher| {
            let mut watcher = watcher?;
            let next = watcher.next().await;
            let watcher = next.is_ok().then_some(watcher);
            Some((next, watcher))
        }))
    }
}
