//! gRPC health: serving for as long as writes succeed.

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic_health::{
    ServingStatus,
    pb::health_server::HealthServer,
    server::{HealthReporter, HealthService},
};

use crate::judge::Health;

/// The empty name stands for the whole server.
const SERVICES: [&str; 4] =
    ["", "sudoku_judge.v1.AdminService", "sudoku_judge.v1.CheckerService", "sudoku_judge.v1.ContestService"];

async fn set(reporter: &HealthReporter, status: ServingStatus) {
    for service in SERVICES {
        reporter.set_service_status(service, status).await;
    }
}

/// The service, and the work of keeping it current until `stopping`.
pub(super) async fn report(
    mut health: watch::Receiver<Health>,
    stopping: CancellationToken,
) -> (HealthServer<HealthService>, impl Future<Output = ()>) {
    let reporter = HealthReporter::new();
    set(&reporter, ServingStatus::Serving).await;
    let service = HealthServer::new(HealthService::from_health_reporter(reporter.clone()));
    (service, async move {
        while let Some(Ok(())) = stopping.run_until_cancelled(health.changed()).await {
            let is_writing = *health.borrow_and_update() == Health::Writing;
            set(&reporter, if is_writing { ServingStatus::Serving } else { ServingStatus::NotServing }).await;
        }
        set(&reporter, ServingStatus::NotServing).await;
    })
}
