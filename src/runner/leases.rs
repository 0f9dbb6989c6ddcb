//! The leases of the jobs that a runner is working on.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub(super) struct Leases(Mutex<HashMap<u64, CancellationToken>>);

impl Leases {
    /// Holds `lease` while `work` goes on. If the lease is lost meanwhile, the work is dropped.
    pub async fn hold_during<T>(&self, lease: u64, work: impl Future<Output = T>) -> Option<T> {
        let lost = CancellationToken::new();
        self.0.lock().insert(lease, lost.clone());
        let outcome = lost.run_until_cancelled(work).await;
        self.0.lock().remove(&lease);
        outcome
    }

    pub fn held(&self) -> Vec<u64> {
        self.0.lock().keys().copied().collect()
    }

    pub fn lose(&self, lease: u64) {
        if let Some(lost) = self.0.lock().get(&lease) {
            lost.cancel();
        }
    }
}
