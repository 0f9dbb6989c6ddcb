//! Limits the exports that are being written, since each holds a thread and a contest's rows while its caller reads.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::SharedByKey;
use crate::{
    judge::{CallerKey, Error, Result},
    limits::MAX_CONCURRENT_EXPORTS,
};

/// Officials have permits of their own, so that no slow reader among the public keeps them waiting.
pub(in crate::judge) struct ExportTurns {
    for_officials: Arc<Semaphore>,
    for_others: Arc<Semaphore>,
    by_caller: SharedByKey<CallerKey, Semaphore>,
}

/// The next export may start when this is dropped.
pub(in crate::judge) struct ExportTurn {
    _permits: Vec<OwnedSemaphorePermit>,
}

impl ExportTurns {
    pub fn new() -> Self {
        let permits = || Arc::new(Semaphore::new(MAX_CONCURRENT_EXPORTS));
        Self { for_officials: permits(), for_others: permits(), by_caller: SharedByKey::default() }
    }

    pub async fn take_as_official(&self) -> Result<ExportTurn> {
        Ok(ExportTurn { _permits: vec![acquire(self.for_officials.clone()).await?] })
    }

    /// A caller who is not an official gets one turn at a time.
    pub async fn take_as_other(&self, caller: CallerKey) -> Result<ExportTurn> {
        let own = acquire(self.by_caller.get(caller, || Semaphore::new(1))).await?;
        Ok(ExportTurn { _permits: vec![own, acquire(self.for_others.clone()).await?] })
    }
}

async fn acquire(permits: Arc<Semaphore>) -> Result<OwnedSemaphorePermit> {
    permits.acquire_owned().await.map_err(|_| Error::Stopping)
}
