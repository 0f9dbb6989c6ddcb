//! The gRPC health service, which says `SERVING` for as long as writes succeed.

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic_health::{
    ServingStatus,
    pb::health_server::HealthServer,
    server::{HealthReporter, HealthService},
};

use crate::{judge::Health, wire::service_names};

const WHOLE_SERVER: &str = "";

pub(in crate::server) struct HealthStatus {
    reporter: HealthReporter,
    writer_health: watch::Receiver<Health>,
}

impl HealthStatus {
    /// The status starts as `SERVING`, and changes only while [`Self::follow_writer`] runs.
    pub async fn serving(writer_health: watch::Receiver<Health>) -> Self {
        let health = Self { reporter: HealthReporter::new(), writer_health };
        health.set(ServingStatus::Serving).await;
        health
    }

    pub(super) fn service(&self) -> HealthServer<HealthService> {
        HealthServer::new(HealthService::from_health_reporter(self.reporter.clone()))
    }

    /// Reports each change in the writer's health, and `NOT_SERVING` once the server or the writer stops.
    pub async fn follow_writer(mut self, stopping: &CancellationToken) {
        while let Some(Ok(())) = stopping.run_until_cancelled(self.writer_health.changed()).await {
            let is_writing = *self.writer_health.borrow_and_update() == Health::Writing;
            let status = if is_writing { ServingStatus::Serving } else { ServingStatus::NotServing };
            self.set(status).await;
        }
        self.set(ServingStatus::NotServing).await;
    }

    async fn set(&self, status: ServingStatus) {
        self.reporter.set_service_status(WHOLE_SERVER, status).await;
        for name in service_names() {
            self.reporter.set_service_status(name, status).await;
        }
    }
}
