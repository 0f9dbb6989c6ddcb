//! Threads of their own for the calls that would hold the others up: large requests, and reads that come in crowds.
//!
//! A runtime serves first come, first served, and cannot interrupt a task. A submission is woken several times, and
//! would wait behind all such calls each time.

use std::io;

use tokio::runtime::{Builder, Runtime};
use tokio_util::task::AbortOnDropHandle;

use crate::judge::{Error, Result};

/// The runtime is `None` only while the lane is being dropped.
pub(in crate::server) struct SideLane(Option<Runtime>);

impl SideLane {
    /// Takes half of the cores at most.
    pub fn new() -> io::Result<Self> {
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1));
        let runtime = Builder::new_multi_thread()
            .worker_threads(threads)
            .thread_name("side-lane")
            .enable_time()
            .build()?;
        Ok(Self(Some(runtime)))
    }

    /// `work` is given up if this is dropped.
    pub async fn run<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> Result<T> {
        let runtime = self.0.as_ref().ok_or(Error::Stopping)?;
        AbortOnDropHandle::new(runtime.spawn(work)).await.map_err(|error| Error::Internal(error.to_string()))
    }
}

/// Dropping a runtime would wait for its threads, which a task may not do.
impl Drop for SideLane {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}
