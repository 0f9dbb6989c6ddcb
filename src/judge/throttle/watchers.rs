//! Counts the open leaderboard streams, in all and for each caller.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use parking_lot::Mutex;

use crate::{
    judge::{CallerKey, Error, Result},
    limits::{MAX_WATCHERS, MAX_WATCHERS_PER_ADDRESS, MAX_WATCHERS_PER_NAMED_TOKEN, MAX_WATCHERS_PER_TOKEN},
};

#[derive(Default)]
struct Counts {
    total: usize,
    by_caller: HashMap<CallerKey, usize>,
}

#[derive(Default)]
pub(in crate::judge) struct WatcherCounts(Arc<Mutex<Counts>>);

/// A watcher is counted until its permit is dropped.
pub(in crate::judge) struct WatcherPermit {
    counts: Arc<Mutex<Counts>>,
    caller: CallerKey,
}

impl WatcherCounts {
    pub fn total(&self) -> usize {
        self.0.lock().total
    }

    pub fn add(&self, caller: CallerKey) -> Result<WatcherPermit> {
        let max_total = match caller {
            // The other half is kept for callers who have a token.
            CallerKey::Address(_) => MAX_WATCHERS / 2,
            CallerKey::Token(_) | CallerKey::Account(_) | CallerKey::Named(_) | CallerKey::Admin => {
                MAX_WATCHERS
            }
        };
        let mut counts = self.0.lock();
        if counts.total >= max_total {
            return Err(Error::Busy(format!("past the limit of {max_total} watchers")));
        }
        let own = counts.by_caller.entry(caller).or_default();
        match caller {
            CallerKey::Address(_) if *own >= MAX_WATCHERS_PER_ADDRESS => {
                return Err(Error::Busy(format!(
                    "past the limit of {MAX_WATCHERS_PER_ADDRESS} watchers an address"
                )));
            }
            CallerKey::Token(_) | CallerKey::Account(_) if *own >= MAX_WATCHERS_PER_TOKEN => {
                return Err(Error::Busy(format!(
                    "past the limit of {MAX_WATCHERS_PER_TOKEN} watchers a token"
                )));
            }
            CallerKey::Named(_) if *own >= MAX_WATCHERS_PER_NAMED_TOKEN => {
                return Err(Error::Busy(format!(
                    "past the limit of {MAX_WATCHERS_PER_NAMED_TOKEN} watchers a site"
                )));
            }
            _ => *own += 1,
        }
        counts.total += 1;
        Ok(WatcherPermit { counts: self.0.clone(), caller })
    }
}

impl Drop for WatcherPermit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        counts.total -= 1;
        if let Entry::Occupied(mut own) = counts.by_caller.entry(self.caller) {
            *own.get_mut() -= 1;
            if *own.get() == 0 {
                own.remove();
            }
        }
    }
}
