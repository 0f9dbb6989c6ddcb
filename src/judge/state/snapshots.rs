//! Versions of a contest's leaderboards that have been served. They are kept so that all the pages of one listing
//! agree, and so that a leaderboard of some of the contestants is ranked once for all who ask for it.

use std::{collections::VecDeque, sync::Arc, time::Instant};

use parking_lot::Mutex;

use super::LeaderboardQuery;
use crate::{
    contest::{Clearance, Leaderboard},
    limits::MAX_SNAPSHOTS_PER_LEADERBOARD,
};

#[derive(Clone, PartialEq, Eq)]
pub(in crate::judge) struct SnapshotKey {
    pub query: LeaderboardQuery,
    pub clearance: Clearance,
}

#[derive(Clone)]
pub(in crate::judge) struct Snapshot {
    pub leaderboard: Arc<Leaderboard>,
    pub version: u64,
    /// It changes with all that its readers are shown. For officials that is more than the public version covers.
    pub stamp: u64,
    pub taken_at: Instant,
}

struct Kept {
    key: SnapshotKey,
    snapshot: Snapshot,
    /// Whether anybody has asked for more than its first page. Most callers only ever poll the first.
    is_paged_through: bool,
}

/// The snapshot that was used longest ago comes first.
type List = Mutex<VecDeque<Kept>>;

/// Each kind of reading has a list of its own, so that none pushes out another's snapshots.
#[derive(Default)]
pub(in crate::judge) struct Snapshots {
    whole_for_public: List,
    whole_for_officials: List,
    narrowed_for_public: List,
    narrowed_for_officials: List,
    /// The narrowed ones that were ranked last, whether or not they have several pages.
    ranked_for_public: List,
    ranked_for_officials: List,
}

impl Snapshots {
    fn list(&self, key: &SnapshotKey) -> &List {
        match key.clearance {
            Clearance::Public if key.query.is_of_everybody() => &self.whole_for_public,
            Clearance::Public => &self.narrowed_for_public,
            Clearance::All if key.query.is_of_everybody() => &self.whole_for_officials,
            Clearance::All => &self.narrowed_for_officials,
        }
    }

    fn ranked_list(&self, key: &SnapshotKey) -> &List {
        match key.clearance {
            Clearance::Public => &self.ranked_for_public,
            Clearance::All => &self.ranked_for_officials,
        }
    }

    /// Keeps a narrowed leaderboard for the next who asks for the same.
    pub fn share(&self, key: &SnapshotKey, snapshot: &Snapshot) {
        let mut list = self.ranked_list(key).lock();
        list.retain(|kept| kept.key != *key);
        if list.len() == MAX_SNAPSHOTS_PER_LEADERBOARD {
            list.pop_front();
        }
        list.push_back(Kept { key: key.clone(), snapshot: snapshot.clone(), is_paged_through: false });
    }

    /// Notes that the page at `offset` of this snapshot has just been served.
    pub fn keep(&self, key: &SnapshotKey, snapshot: &Snapshot, offset: usize) {
        let mut list = self.list(key).lock();
        let index = list.iter().position(|kept| kept.snapshot.stamp == snapshot.stamp && kept.key == *key);
        let earlier_use = index.and_then(|index| list.remove(index));
        if list.len() == MAX_SNAPSHOTS_PER_LEADERBOARD {
            // Among the older half, one that nobody is paging through is dropped first.
            let mut older_half = list.iter().take(MAX_SNAPSHOTS_PER_LEADERBOARD / 2);
            let dropped = older_half.position(|kept| !kept.is_paged_through).unwrap_or(0);
            list.remove(dropped);
        }
        let is_paged_through = offset > 0 || earlier_use.is_some_and(|kept| kept.is_paged_through);
        list.push_back(Kept { key: key.clone(), snapshot: snapshot.clone(), is_paged_through });
    }

    /// The newest one that `is_wanted`.
    pub fn find(&self, key: &SnapshotKey, is_wanted: impl Fn(&Snapshot) -> bool) -> Option<Snapshot> {
        let lists = [self.list(key).lock(), self.ranked_list(key).lock()];
        let found = lists
            .iter()
            .flat_map(|list| list.iter())
            .filter(|kept| is_wanted(&kept.snapshot) && kept.key == *key);
        found.map(|kept| &kept.snapshot).max_by_key(|snapshot| snapshot.stamp).cloned()
    }
}
