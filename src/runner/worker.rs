//! Claims a server's jobs, several at a time, and keeps their leases alive.

use std::{collections::HashMap, convert::Infallible, num::NonZeroU32, time::Duration};

use backon::{BackoffBuilder, ExponentialBuilder};
use futures_util::future::try_join_all;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::{
    job::{JobEnd, do_job},
    toolchain::Toolchains,
    tools::Workshop,
};
use crate::{
    client::{self, Client, ErrorKind},
    contest::RunnerName,
    limits::LEASE_TIME,
    wire::{v1, write_languages},
};

/// A lease outlasts four renewals that fail.
const TIME_BETWEEN_RENEWALS: Duration = Duration::from_secs(LEASE_TIME.as_secs() / 5);
const PAUSE_AFTER_FAILED_CLAIM: Duration = Duration::from_secs(1);
/// After a fault a runner backs off, so that a healthy runner gets the job.
const BACKOFF_AFTER_FAULTS: ExponentialBuilder =
    ExponentialBuilder::new().with_max_delay(Duration::from_secs(30)).without_max_times();

pub(crate) struct Worker {
    client: Client,
    workshop: Workshop,
    description: v1::Runner,
    leases: Leases,
}

impl Worker {
    pub fn new(client: &Client, toolchains: Toolchains, name: &RunnerName, job_slots: NonZeroU32) -> Self {
        let description = v1::Runner {
            name: name.to_string(),
            languages: toolchains.names(),
            job_slots: job_slots.get(),
            checks_outputs: true,
            extensions: write_languages(toolchains.extensions()),
        };
        Self {
            client: client.clone(),
            workshop: Workshop::new(toolchains),
            description,
            leases: Leases::default(),
        }
    }

    /// Works until `task` is done.
    pub async fn work_during<T>(&self, task: impl Future<Output = T>) -> Result<T, client::Error> {
        tokio::select! {
            outcome = task => Ok(outcome),
            refusal = self.work() => Err(refusal),
        }
    }

    /// Works on jobs, and waits indefinitely for a server that is down. Returns only if the server refuses this runner.
    pub async fn work(&self) -> client::Error {
        let slots = try_join_all((0..self.description.job_slots).map(|_| self.do_one_job_after_another()));
        let Err(refusal) = tokio::try_join!(self.keep_leases(), slots);
        refusal
    }

    async fn do_one_job_after_another(&self) -> Result<Infallible, client::Error> {
        let mut pauses = BACKOFF_AFTER_FAULTS.build();
        loop {
            let job = match self
                .client
                .call(v1::ClaimJobRequest { runner: Some(self.description.clone()) })
                .await
            {
                Ok(v1::ClaimJobResponse { job: Some(job) }) => job,
                Ok(v1::ClaimJobResponse { job: None }) => continue,
                // The renewals show whether the runner is refused for good.
                Err(error) => {
                    tracing::debug!(%error, "cannot claim a job");
                    tokio::time::sleep(PAUSE_AFTER_FAILED_CLAIM).await;
                    continue;
                }
            };
            if self.do_job(job).await == JobEnd::Fault {
                tokio::time::sleep(pauses.next().unwrap_or_default()).await;
            } else {
                pauses = BACKOFF_AFTER_FAULTS.build();
            }
        }
    }

    async fn do_job(&self, job: v1::Job) -> JobEnd {
        let client = self.client.with_full_patience();
        match self.leases.hold_during(job.lease, do_job(job, &self.workshop, &client)).await {
            Some(Ok(end)) => return end,
            Some(Err(error)) => tracing::warn!("a job is given up: {error}"),
            None => tracing::warn!("a job is given up, since its lease has ended"),
        }
        JobEnd::Done
    }

    async fn keep_leases(&self) -> Result<Infallible, client::Error> {
        let mut was_connected = None;
        loop {
            let renewal = self.renew_leases().await;
            let is_news = was_connected.replace(renewal.is_ok()) != Some(renewal.is_ok());
            match renewal {
                Err(error) if error.kind() != ErrorKind::Unavailable => return Err(error),
                Err(error) if is_news => tracing::warn!("{error}; the runner keeps trying"),
                Ok(()) if is_news => {
                    tracing::info!(languages = self.description.languages.join(","), "taking jobs")
                }
                _ => {}
            }
            tokio::time::sleep(TIME_BETWEEN_RENEWALS).await;
        }
    }

    async fn renew_leases(&self) -> Result<(), client::Error> {
        let request =
            v1::RenewLeasesRequest { runner: Some(self.description.clone()), leases: self.leases.held() };
        for lease in self.client.call(request).await?.lost_leases {
            self.leases.lose(lease);
        }
        Ok(())
    }
}

/// The leases of the jobs that this runner is working on.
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
