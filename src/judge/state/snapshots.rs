//! Earlier versions of a contest's leaderboards, kept so that all the pages of one listing agree.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::Mutex;

use crate::{
    contest::{Leaderboard, LeaderboardKind},
    limits::MAX_SNAPSHOTS_PER_LEADERBOARD,
};

struct Snapshot {
    version: u64,
    leaderboard: Arc<Leaderboard>,
    /// Whether anybody has asked for more than its first page. Most callers only ever poll the first.
    is_paged_through: bool,
}

/// In each list, the snapshot that was used longest ago comes first.
#[derive(Default)]
pub(in crate::judge) struct Snapshots {
    public: Mutex<VecDeque<Snapshot>>,
    unfrozen: Mutex<VecDeque<Snapshot>>,
}

impl Snapshots {
    fn list(&self, kind: LeaderboardKind) -> &Mutex<VecDeque<Snapshot>> {
        match kind {
            LeaderboardKind::Public => &self.public,
            LeaderboardKind::Unfrozen => &self.unfrozen,
        }
    }

    /// Notes that the page at `offset` of this version has just been served.
    pub fn keep(&self, kind: LeaderboardKind, version: u64, leaderboard: &Arc<Leaderboard>, offset: usize) {
        let mut list = self.list(kind).lock();
        let index = list.iter().position(|snapshot| snapshot.version == version);
        let earlier_use = index.and_then(|index| list.remove(index));
        if list.len() == MAX_SNAPSHOTS_PER_LEADERBOARD {
            // Among the older half, one that nobody is paging through is dropped first.
            let mut older_half = list.iter().take(MAX_SNAPSHOTS_PER_LEADERBOARD / 2);
            let dropped = older_half.position(|snapshot| !snapshot.is_paged_through).unwrap_or(0);
            list.remove(dropped);
        }
        let is_paged_through = offset > 0 || earlier_use.is_some_and(|snapshot| snapshot.is_paged_through);
        list.push_back(Snapshot { version, leaderboard: leaderboard.clone(), is_paged_through });
    }

    pub fn find(&self, kind: LeaderboardKind, version: u64) -> Option<Arc<Leaderboard>> {
        let list = self.list(kind).lock();
        list.iter().find(|snapshot| snapshot.version == version).map(|snapshot| snapshot.leaderboard.clone())
    }
}
