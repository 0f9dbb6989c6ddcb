//! Caches the versions of a contest's leaderboards that have been served, so that all the pages of one listing agree,
//! and so that a filtered leaderboard is ranked once for all who ask for it.

use std::{sync::Arc, time::Instant};

use lru::LruCache;
use parking_lot::Mutex;

use super::LeaderboardQuery;
use crate::{
    contest::{Clearance, Leaderboard},
    limits::MAX_SNAPSHOTS_PER_LEADERBOARD,
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::judge) struct SnapshotKey {
    pub query: LeaderboardQuery,
    pub clearance: Clearance,
}

#[derive(Clone)]
pub(in crate::judge) struct Snapshot {
    pub leaderboard: Arc<Leaderboard>,
    pub version: u64,
    /// Changes whenever what the readers are shown changes. For officials, that is more than the public version covers.
    pub stamp: u64,
    pub taken_at: Instant,
}

/// Snapshots by their key and their stamp.
struct Cache(Mutex<LruCache<(SnapshotKey, u64), Snapshot>>);

impl Default for Cache {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MAX_SNAPSHOTS_PER_LEADERBOARD)))
    }
}

impl Cache {
    fn put(&self, key: &SnapshotKey, snapshot: &Snapshot) {
        self.0.lock().put((key.clone(), snapshot.stamp), snapshot.clone());
    }
}

/// Each kind of read has its own cache, so that one kind cannot evict another's snapshots.
#[derive(Default)]
struct Caches {
    /// Kept apart from the later pages, because most callers only ever poll a first page.
    first_pages: Cache,
    later_pages: Cache,
    /// The filtered leaderboards that were ranked most recently.
    narrowed: Cache,
}

#[derive(Default)]
pub(in crate::judge) struct Snapshots {
    for_public: Caches,
    for_officials: Caches,
}

impl Snapshots {
    fn caches(&self, key: &SnapshotKey) -> &Caches {
        match key.clearance {
            Clearance::Public => &self.for_public,
            Clearance::All => &self.for_officials,
        }
    }

    /// Caches a filtered leaderboard for the next reader with the same query.
    pub fn share(&self, key: &SnapshotKey, snapshot: &Snapshot) {
        self.caches(key).narrowed.put(key, snapshot);
    }

    /// Caches a snapshot whose page at `offset` has just been served.
    pub fn keep(&self, key: &SnapshotKey, snapshot: &Snapshot, offset: usize) {
        let caches = self.caches(key);
        let cache = if offset == 0 { &caches.first_pages } else { &caches.later_pages };
        cache.put(key, snapshot);
    }

    /// Returns the newest snapshot that passes `is_wanted`.
    pub fn find(&self, key: &SnapshotKey, is_wanted: impl Fn(&Snapshot) -> bool) -> Option<Snapshot> {
        let Caches { first_pages, later_pages, narrowed } = self.caches(key);
        let caches = [first_pages, later_pages, narrowed].map(|cache| cache.0.lock());
        let entries = caches.iter().flat_map(|cache| cache.iter());
        let found = entries.filter(|((cached_key, _), snapshot)| is_wanted(snapshot) && cached_key == key);
        found.map(|(_, snapshot)| snapshot).max_by_key(|snapshot| snapshot.stamp).cloned()
    }
}
