//! A bounded share of the processor, for work too long to do where requests arrive.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::{Error, Result};

pub(super) struct Pool {
    /// What it does, for the refusal.
    name: &'static str,
    most_waiting: usize,
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

impl Pool {
    pub fn new(name: &'static str, threads: usize, most_waiting: usize) -> Self {
        let (admitted, running) = (Semaphore::new(threads + most_waiting), Semaphore::new(threads));
        Self { name, most_waiting, admitted: admitted.into(), running: running.into() }
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let full =
            |_| Error::Busy(format!("the limit of {} waiting {} is reached", self.most_waiting, self.name));
        let admitted = self.admitted.clone().try_acquire_owned().map_err(full)?;
        let running = self.running.clone().acquire_owned().await.map_err(|_| Error::Stopping)?;
        // The permits go with the work, which runs on even if its caller hangs up.
        let work = tokio::task::spawn_blocking(move || (work(), admitted, running).0);
        work.await.map_err(|error| Error::Internal(error.to_string()))
    }
}
