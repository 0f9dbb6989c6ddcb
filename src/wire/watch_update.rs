//! A leaderboard watcher's update, in bytes. Its rows are encoded once for all who watch the same leaderboard.
//!
//! Protobuf reads two messages in a row as one. So an update is a small message of the watcher's own, and then a
//! part of a shared one that has nothing but rows.

use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock, Weak},
};

use bytes::{BufMut, Bytes};
use parking_lot::Mutex;
use prost::Message;

use super::{v1, write_row};
use crate::{
    contest::{Clearance, Leaderboard},
    judge::{LeaderboardUpdate, LeaderboardView},
    limits::{MAX_BYTES_PER_WATCH_UPDATE, MAX_ROWS_PER_WATCH_UPDATE},
};

const MAX_KEPT: usize = 32;

struct EncodedRows {
    bytes: Bytes,
    /// Where each row ends.
    ends: Vec<usize>,
}

impl EncodedRows {
    fn new(view: &LeaderboardView) -> Self {
        let problem_ids = view.leaderboard.problem_ids();
        let mut bytes = Vec::new();
        let mut ends = Vec::new();
        for ranked in view.leaderboard.ranked_from(0).take(MAX_ROWS_PER_WATCH_UPDATE) {
            let rows = vec![write_row(view.row_view(ranked), &problem_ids)];
            let encoded = v1::WatchLeaderboardResponse { rows, ..Default::default() }.encode_to_vec();
            if bytes.len() + encoded.len() > MAX_BYTES_PER_WATCH_UPDATE {
                break;
            }
            bytes.extend(encoded);
            ends.push(bytes.len());
        }
        Self { bytes: bytes.into_boxed_slice().into(), ends }
    }

    fn top(&self, count: usize) -> Bytes {
        let end = self.ends[..count.min(self.ends.len())].last();
        self.bytes.slice(..end.copied().unwrap_or(0))
    }
}

struct Kept {
    /// A leaderboard that changes while this is held moves to a new address.
    leaderboard: Weak<Leaderboard>,
    clearance: Clearance,
    rows: Arc<OnceLock<EncodedRows>>,
}

/// Caches the encoded rows of the leaderboards that were sent last.
#[derive(Default)]
pub(crate) struct UpdateEncoder(Mutex<VecDeque<Kept>>);

/// Together they are one gRPC message, with its length before it.
pub(crate) struct EncodedUpdate {
    pub own_part: Bytes,
    pub shared_part: Bytes,
}

impl UpdateEncoder {
    pub fn encode(&self, LeaderboardUpdate { whole, top_rows }: LeaderboardUpdate) -> EncodedUpdate {
        let shared_part = self.rows_of(&whole).get_or_init(|| EncodedRows::new(&whole)).top(top_rows);
        let problem_ids = whole.leaderboard.problem_ids();
        let message = v1::WatchLeaderboardResponse {
            rows: Vec::new(),
            own_row: whole.own_row.map(|row| write_row(row, &problem_ids)),
            version: whole.version,
            frozen: whole.frozen,
            withheld: whole.withheld,
            total_rows: whole.leaderboard.len() as u32,
            problem_ids,
        };
        let message = message.encode_to_vec();
        // The first byte says that the message is not compressed.
        let mut own_part = vec![0];
        own_part.put_u32((message.len() + shared_part.len()) as u32);
        own_part.extend(message);
        EncodedUpdate { own_part: own_part.into(), shared_part }
    }

    fn rows_of(&self, view: &LeaderboardView) -> Arc<OnceLock<EncodedRows>> {
        if view.withheld {
            return Arc::default();
        }
        let leaderboard = Arc::downgrade(&view.leaderboard);
        let mut all = self.0.lock();
        let is_same =
            |kept: &&Kept| kept.leaderboard.ptr_eq(&leaderboard) && kept.clearance == view.clearance;
        if let Some(kept) = all.iter().find(is_same) {
            return kept.rows.clone();
        }
        let rows = Arc::<OnceLock<_>>::default();
        all.truncate(MAX_KEPT - 1);
        all.push_front(Kept { leaderboard, clearance: view.clearance, rows: rows.clone() });
        rows
    }
}
