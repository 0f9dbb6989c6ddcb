//! Limits the open connections, and the streams on each.
//!
//! At the connection limit the oldest connection is closed to make room for a new one. A few of each
//! token's connections are protected from this, so neither callers without a token nor one participant can
//! shut the others out.

use std::{
    collections::{HashMap, VecDeque},
    net::IpAddr,
    sync::{Arc, OnceLock},
};

use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::{AbortHandle, JoinError, JoinSet},
};

use crate::{
    judge::{CallerKey, Error},
    limits::{
        MAX_CONNECTIONS, MAX_STREAMS_PER_CONNECTION, PROTECTED_CONNECTIONS_PER_TOKEN,
        RESERVED_FILE_DESCRIPTORS,
    },
};

/// How many protected connections each caller has.
type ProtectedCounts = Arc<Mutex<HashMap<CallerKey, usize>>>;

/// The caller for whom one connection is protected. It is empty while the connection is unprotected.
type ProtectedFor = Arc<OnceLock<CallerKey>>;

/// The other end of one connection.
pub(in crate::server) struct Peer {
    pub address: IpAddr,
    protected_for: ProtectedFor,
    protected_counts: ProtectedCounts,
    stream_permits: Arc<Semaphore>,
}

impl Peer {
    /// Takes one of the connection's streams, for a call that stays open.
    pub(super) fn open_stream(&self) -> Result<OwnedSemaphorePermit, Error> {
        self.stream_permits.clone().try_acquire_owned().map_err(|_| {
            Error::Busy(format!("past the limit of {MAX_STREAMS_PER_CONNECTION} streams a connection"))
        })
    }

    /// Protects this connection, if the caller has a token and may have one more protected connection.
    pub(super) fn protect_for(&self, caller_key: CallerKey) {
        let has_token = !matches!(caller_key, CallerKey::Address(_));
        let is_protected = self.protected_for.get().is_some();
        if !has_token || is_protected {
            return;
        }
        let mut counts = self.protected_counts.lock();
        let count = counts.entry(caller_key).or_default();
        if *count < PROTECTED_CONNECTIONS_PER_TOKEN && self.protected_for.set(caller_key).is_ok() {
            *count += 1;
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        if let Some(caller_key) = self.protected_for.get()
            && let Some(count) = self.protected_counts.lock().get_mut(caller_key)
        {
            *count -= 1;
        }
    }
}

/// All the open connections. Each is served by a task of its own.
#[derive(Default)]
pub(in crate::server) struct Peers {
    tasks: JoinSet<()>,
    /// The connections that may be closed to make room, oldest first. One that has ended or become
    /// protected since it was added stays here until it is next looked at.
    candidates: VecDeque<Candidate>,
    protected_counts: ProtectedCounts,
}

struct Candidate {
    task: AbortHandle,
    protected_for: ProtectedFor,
}

impl Peers {
    pub fn count(&self) -> usize {
        self.tasks.len()
    }

    /// Starts the task that serves a new connection from `address`.
    pub fn spawn<F>(&mut self, address: IpAddr, serve: impl FnOnce(Peer) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        // Below the limit nothing else takes ended connections out of the list, so it would grow for ever.
        if self.candidates.len() > 2 * self.tasks.len() {
            self.candidates.retain(|candidate| !candidate.task.is_finished());
        }
        let protected_for = ProtectedFor::default();
        let peer = Peer {
            address,
            protected_for: protected_for.clone(),
            protected_counts: self.protected_counts.clone(),
            stream_permits: Arc::new(Semaphore::new(MAX_STREAMS_PER_CONNECTION)),
        };
        let task = self.tasks.spawn(serve(peer));
        self.candidates.push_back(Candidate { task, protected_for });
    }

    /// Says whether there is room for one more connection. At the limit it makes room by closing the
    /// oldest unprotected connection, if there is one.
    pub async fn make_room(&mut self, limit: usize) -> bool {
        if self.count() < limit {
            return true;
        }
        while let Some(candidate) = self.candidates.pop_front() {
            let is_protected = candidate.protected_for.get().is_some();
            if !is_protected && !candidate.task.is_finished() {
                candidate.task.abort();
                self.tasks.join_next().await;
                return true;
            }
        }
        false
    }

    /// Waits until some connection has ended. Gives `None` at once if none is open.
    pub async fn wait_for_one_to_end(&mut self) -> Option<Result<(), JoinError>> {
        self.tasks.join_next().await
    }

    pub async fn wait_for_all_to_end(&mut self) {
        while self.tasks.join_next().await.is_some() {}
    }

    pub async fn close_all(&mut self) {
        self.tasks.shutdown().await;
    }
}

/// The connection limit. It is lower where the process may open few files, because connections must not
/// take the file descriptors that the database has yet to open.
pub(in crate::server) fn max_connections() -> usize {
    let files = open_file_limit().unwrap_or(usize::MAX);
    let reserved = RESERVED_FILE_DESCRIPTORS.min(files / 2);
    MAX_CONNECTIONS.min(files - reserved)
}

#[cfg(unix)]
fn open_file_limit() -> Option<usize> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile).current?;
    usize::try_from(limit).ok()
}

#[cfg(not(unix))]
fn open_file_limit() -> Option<usize> {
    None
}
