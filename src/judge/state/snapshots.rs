//! Caches the versions of a contest's leaderboards that have been served, so that all the pages of one listing agree,
//! and so that a filtered leaderboard is ranked once for all who ask for it.

use std::{hash::Hash, sync::Arc, time::Instant};

use lru::LruCache;
use parking_lot::Mutex;

use super::LeaderboardQuery;
use crate::{
    contest::{Clearance, Leaderboard},
    limits::MAX_SNAPSHOTS_PER_CACHE,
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

struct Cache<Key>(Mutex<LruCache<Key, Snapshot>>);

impl<Key: Hash + Eq> Default for Cache<Key> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MAX_SNAPSHOTS_PER_CACHE)))
    }
}

/// Snapshots that have several pages, by their key and their stamp.
#[derive(Default)]
struct Listings {
    /// Kept apart from the later pages, because most callers only ever poll a first page.
    first_pages: Cache<(SnapshotKey, u64)>,
    later_pages: Cache<(SnapshotKey, u64)>,
}

/// Each kind of read has its own cache, so that one kind cannot evict another's snapshots.
#[derive(Default)]
struct Caches {
    whole: Listings,
    filtered: Listings,
    /// The latest ranking for each filter.
    ranked: Cache<SnapshotKey>,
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

    fn listings(&self, key: &SnapshotKey) -> &Listings {
        let caches = self.caches(key);
        if key.query.is_of_everybody() { &caches.whole } else { &caches.filtered }
    }

    /// Caches a filtered leaderboard for the next reader with the same query.
    pub fn share(&self, key: &SnapshotKey, snapshot: &Snapshot) {
        self.caches(key).ranked.0.lock().put(key.clone(), snapshot.clone());
    }

    /// Caches a snapshot whose page at `offset` has just been served.
    pub fn keep(&self, key: &SnapshotKey, snapshot: &Snapshot, offset: usize) {
        let Listings { first_pages, later_pages } = self.listings(key);
        let cache = if offset == 0 { first_pages } else { later_pages };
        cache.0.lock().put((key.clone(), snapshot.stamp), snapshot.clone());
    }

    /// Returns the newest snapshot that passes `is_wanted`.
    pub fn find(&self, key: &SnapshotKey, is_wanted: impl Fn(&Snapshot) -> bool) -> Option<Snapshot> {
        let ranked = self.caches(key).ranked.0.lock().peek(key).cloned();
        let Listings { first_pages, later_pages } = self.listings(key);
        let pages = [first_pages.0.lock(), later_pages.0.lock()];
        let listed =
            pages.iter().flat_map(|cache| cache.iter()).filter(|((cached_key, _), _)| cached_key == key);
        let all = listed.map(|(_, snapshot)| snapshot).chain(&ranked);
        all.filter(|snapshot| is_wanted(snapshot)).max_by_key(|snapshot| snapshot.stamp).cloned()
    }
}
