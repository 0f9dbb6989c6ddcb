//! What a replacement of a problem's tests has changed.

use super::{
    Blob,
    board::{restore_positions, store_positions},
    restore_all, store_all,
};
use crate::contest::{CorrectedTest, Moment, TestChanges, TestNumber};

#[derive(prost::Message)]
pub(in crate::store) struct StoredTestChanges {
    #[prost(int64, tag = 1)]
    time: i64,
    #[prost(message, repeated, tag = 2)]
    corrected: Vec<StoredCorrectedTest>,
    #[prost(uint32, repeated, tag = 3)]
    added: Vec<u32>,
    #[prost(uint32, tag = 4)]
    removed_count: u32,
}

impl Blob for TestChanges {
    type Stored = StoredTestChanges;

    fn store(&self) -> StoredTestChanges {
        StoredTestChanges {
            time: self.time.0,
            corrected: store_all(&self.corrected),
            added: self.added.iter().map(|test| test.0).collect(),
            removed_count: self.removed_count,
        }
    }

    fn restore(stored: StoredTestChanges) -> Option<Self> {
        Some(Self {
            time: Moment(stored.time),
            corrected: restore_all(stored.corrected)?,
            added: stored.added.into_iter().map(TestNumber).collect(),
            removed_count: stored.removed_count,
        })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredCorrectedTest {
    #[prost(uint32, tag = 1)]
    test: u32,
    /// Positions, as [`store_positions`] writes them.
    #[prost(bytes = "vec", tag = 2)]
    givens: Vec<u8>,
    #[prost(bool, tag = 3)]
    constraints_changed: bool,
}

impl Blob for CorrectedTest {
    type Stored = StoredCorrectedTest;

    fn store(&self) -> StoredCorrectedTest {
        let Self { test, ref givens, constraints_changed } = *self;
        StoredCorrectedTest { test: test.0, givens: store_positions(givens), constraints_changed }
    }

    fn restore(
        StoredCorrectedTest { test, givens, constraints_changed }: StoredCorrectedTest,
    ) -> Option<Self> {
        Some(Self { test: TestNumber(test), givens: restore_positions(&givens), constraints_changed })
    }
}
