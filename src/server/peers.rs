//! Bounds the open connections. At the limit the oldest makes way, except that a few of each token's
//! are kept, so neither strangers nor one participant can shut the others out.

use std::{
    collections::{HashMap, VecDeque},
    net::IpAddr,
    sync::{Arc, OnceLock},
};

use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::{AbortHandle, JoinSet},
};

use crate::{
    judge::{CallerKey, Error},
    limits::{
        MAX_CONNECTIONS, MAX_STREAMS_PER_CONNECTION, PROTECTED_CONNECTIONS_PER_TOKEN,
        RESERVED_FILE_DESCRIPTORS,
    },
};

/// How many connections are kept for each token.
type Kept = Arc<Mutex<HashMap<CallerKey, usize>>>;
/// Whom one connection is kept for, if anybody.
type Keeper = Arc<OnceLock<CallerKey>>;

/// The other end of a connection.
pub(super) struct Peer {
    pub address: IpAddr,
    keeper: Keeper,
    kept: Kept,
    streams: Arc<Semaphore>,
}

impl Peer {
    /// A place for a call that stays open.
    pub fn open_stream(&self) -> Result<OwnedSemaphorePermit, Error> {
        let full =
            |_| Error::Busy(format!("past the limit of {MAX_STREAMS_PER_CONNECTION} streams a connection"));
        self.streams.clone().try_acquire_owned().map_err(full)
    }

    pub fn calls_as(&self, account: CallerKey) {
        if matches!(account, CallerKey::Address(_)) || self.keeper.get().is_some() {
            return;
        }
        let mut kept = self.kept.lock();
        let count = kept.entry(account).or_default();
        if *count < PROTECTED_CONNECTIONS_PER_TOKEN && self.keeper.set(account).is_ok() {
            *count += 1;
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        if let Some(&account) = self.keeper.get() {
            self.kept.lock().entry(account).and_modify(|count| *count -= 1);
        }
    }
}

#[derive(Default)]
pub(super) struct Peers {
    pub tasks: JoinSet<()>,
    /// Those that may have to make way, oldest first.
    candidates: VecDeque<(Keeper, AbortHandle)>,
    kept: Kept,
}

impl Peers {
    pub fn add<F>(&mut self, address: IpAddr, talk: impl FnOnce(Peer) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        if self.candidates.len() > 2 * self.tasks.len() {
            self.candidates.retain(|(_, task)| !task.is_finished());
        }
        let (keeper, streams) = (Keeper::default(), Arc::new(Semaphore::new(MAX_STREAMS_PER_CONNECTION)));
        let peer = Peer { address, keeper: keeper.clone(), kept: self.kept.clone(), streams };
        let task = self.tasks.spawn(talk(peer));
        self.candidates.push_back((keeper, task));
    }

    /// Closes the oldest connection that is not kept, and says whether there was one.
    pub async fn close_one(&mut self) -> bool {
        let mut oldest_first = std::iter::from_fn(|| self.candidates.pop_front());
        let found = oldest_first.find(|(keeper, task)| !task.is_finished() && keeper.get().is_none());
        let Some((_, task)) = found else { return false };
        task.abort();
        self.tasks.join_next().await;
        true
    }
}

/// Connections may not take the files that the database has yet to open.
pub(super) fn most_connections() -> usize {
    #[cfg(unix)]
    let files = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    #[cfg(not(unix))]
    let files: Option<u64> = None;
    let files = files.and_then(|files| usize::try_from(files).ok()).unwrap_or(usize::MAX);
    MAX_CONNECTIONS.min(files - RESERVED_FILE_DESCRIPTORS.min(files / 2))
}
