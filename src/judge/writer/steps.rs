//! Work that is too long for one commit. It is done in steps, and other operations go between them.
//!
//! A rejudge is first staged, and then takes effect by one small edit. A deletion takes effect by one small edit, and
//! then its rows are removed. So a kill at any point leaves either kind of work done wholly or not at all, and the next
//! start tidies up.

use std::sync::{Arc, Weak};

use super::{
    Health, Writer,
    queue::{ReplyTo, StageOperation, Staging},
};
use crate::{
    contest::{ChunkDigest, Moment, StagingId},
    judge::Result,
    store::{self, Committed},
};

pub(super) struct Leftovers {
    /// Whether the disk may hold leftovers.
    pub are_likely: bool,
    stagings: Vec<Weak<StagingId>>,
    /// The callers to notify once no leftovers remain.
    pub waiting: Vec<ReplyTo<()>>,
}

impl Leftovers {
    /// The server may have been killed in the middle of some work.
    pub fn at_start() -> Self {
        Self { are_likely: true, stagings: Vec::new(), waiting: Vec::new() }
    }

    pub fn notice_dropped_stagings(&mut self) {
        let count = self.stagings.len();
        self.stagings.retain(|staging| staging.strong_count() > 0);
        self.are_likely |= self.stagings.len() < count;
    }
}

impl Writer {
    pub(super) async fn begin_staging(&mut self) -> Result<Staging> {
        self.require_no_doubt()?;
        let staging = match self.writes.begin_staging().await {
            Ok(id) => Arc::new(id),
            Err(error) => return Err(self.after_failed_commit(error).await),
        };
        self.leftovers.stagings.push(Arc::downgrade(&staging));
        Ok(staging)
    }

    /// Stores one step of the corrections, and returns how many are stored so far.
    pub(super) async fn stage(&mut self, operation: StageOperation) -> Result<usize> {
        self.require_no_doubt()?;
        let rest = &operation.corrections.as_slice()[operation.done..];
        // The contest may have been deleted meanwhile.
        if let Some(next) = rest.first() {
            self.shared.state.read().contest(&operation.contest)?.find_submission(next.before.id)?;
        }
        let staged = self.writes.stage(*operation.staging, rest).await;
        Ok(operation.done + self.record_commit(staged).await?)
    }

    pub(super) async fn put_chunk(&mut self, digest: ChunkDigest, content: &[u8]) -> Result<()> {
        self.require_no_doubt()?;
        let stored = self.writes.put_chunk(digest, content, self.shared.time.now()).await;
        self.record_commit(stored).await
    }

    pub(super) async fn prune_checks(&mut self, before: Moment) -> Result<u64> {
        self.require_no_doubt()?;
        self.leftovers.are_likely = true;
        let pruned = self.writes.prune_checks(before, self.shared.time.now()).await;
        self.record_commit(pruned).await
    }

    pub(super) fn has_to_tidy(&self) -> bool {
        self.leftovers.are_likely && *self.health.borrow() == Health::Writing
    }

    /// Takes one step, if there is anything to remove. Runs after every operation.
    pub(super) async fn tidy(&mut self) {
        if self.has_to_tidy() {
            let in_use: Vec<_> =
                self.leftovers.stagings.iter().filter_map(|staging| Some(*staging.upgrade()?)).collect();
            let removed = self.writes.remove_leftovers(&in_use, self.shared.time.now()).await;
            self.leftovers.are_likely = self.record_commit(removed).await.unwrap_or(true);
        }
        // Nobody is kept waiting for a disk that takes no writes.
        if !self.has_to_tidy() {
            for reply_to in self.leftovers.waiting.drain(..) {
                _ = reply_to.send(Ok(()));
            }
        }
    }

    pub(super) async fn record_commit<T>(&mut self, commit: store::Result<Committed<T>>) -> Result<T> {
        match commit {
            Ok(Committed { value, last_ids }) => {
                self.last_ids = last_ids;
                Ok(value)
            }
            Err(error) => Err(self.after_failed_commit(error).await),
        }
    }
}
