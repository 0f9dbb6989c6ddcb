//! Following a leaderboard. A watcher looks for itself once a second, and only when its reader is
//! ready for more, so the writer does nothing for it and a slow one skips to the newest state.

use std::{collections::HashMap, sync::Arc};

use futures_util::Stream;
use parking_lot::Mutex;

use super::{Caller, Error, Judge, Result, Standings, View};
use crate::{
    limits::{WATCH_INTERVAL, WATCHERS, WATCHERS_A_TOKEN},
    store::TokenHash,
};

/// How many each participant has open.
#[derive(Default)]
pub(super) struct Watchers(Mutex<HashMap<TokenHash, usize>>);

struct Watcher {
    judge: Arc<Judge>,
    caller: Caller,
    contest: String,
    view: View,
    /// The version last sent, and whether it was frozen.
    sent: Option<(u64, bool)>,
}

impl Watcher {
    fn token(&self) -> Option<TokenHash> {
        if let Caller::Member(seat) = &self.caller { Some(seat.token) } else { None }
    }

    async fn next(&mut self) -> Result<Standings> {
        loop {
            if self.sent.is_some() {
                self.judge
                    .stopping
                    .run_until_cancelled(tokio::time::sleep(WATCH_INTERVAL))
                    .await
                    .ok_or(Error::Stopping)?;
            }
            let _turn = self.judge.turn_of(self.caller.account()).await;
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
        let mut open = self.judge.watchers.0.lock();
        self.token().and_then(|token| open.get_mut(&token)).into_iter().for_each(|count| *count -= 1);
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
        let before = self.metrics().watchers.inc();
        let watcher = Watcher { judge: self.clone(), caller, contest, view, sent: None };
        let own = watcher.token().map_or(0, |token| {
            *self.watchers.0.lock().entry(token).and_modify(|count| *count += 1).or_insert(1)
        });
        // Onlookers without a token may not take the places of those with one.
        let most = if matches!(watcher.caller, Caller::Anonymous(_)) { WATCHERS / 2 } else { WATCHERS };
        if own > WATCHERS_A_TOKEN {
            return Err(Error::Busy(format!("past the limit of {WATCHERS_A_TOKEN} watchers a token")));
        }
        if before >= most as i64 {
            return Err(Error::Busy(format!("past the limit of {most} watchers")));
        }
        Ok(futures_util::stream::unfold(Some(watcher), async |watcher| {
            let mut watcher = watcher?;
            let next = watcher.next().await;
            let watcher = next.is_ok().then_some(watcher);
            Some((next, watcher))
        }))
    }
}
