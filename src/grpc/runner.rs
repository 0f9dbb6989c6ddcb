//! `RunnerService`.

use tonic::Request;

use super::{Api, Reply, caller_and_message, reply};
use crate::{
    contest::ChunkDigest,
    judge::LeaseId,
    wire::{
        read_job_report, read_runner,
        v1::{self, runner_service_server::RunnerService},
    },
};

#[tonic::async_trait]
impl RunnerService for Api {
    async fn claim_job(&self, request: Request<v1::ClaimJobRequest>) -> Reply<v1::ClaimJobResponse> {
        let (caller, request) = caller_and_message(request);
        let job = self.judge.claim_job(&caller, read_runner(request.runner)?).await?;
        reply(v1::ClaimJobResponse { job: job.map(Into::into) })
    }

    async fn report_job(&self, request: Request<v1::ReportJobRequest>) -> Reply<v1::ReportJobResponse> {
        let (caller, request) = caller_and_message(request);
        let report = read_job_report(request.report)?;
        let tests = self.judge.report_job(&caller, LeaseId(request.lease), report).await?;
        reply(v1::ReportJobResponse { tests: tests.into_iter().map(Into::into).collect() })
    }

    async fn renew_leases(&self, request: Request<v1::RenewLeasesRequest>) -> Reply<v1::RenewLeasesResponse> {
        let (caller, request) = caller_and_message(request);
        let leases = request.leases.into_iter().map(LeaseId).collect();
        let lost = self.judge.renew_leases(&caller, read_runner(request.runner)?, leases)?;
        reply(v1::RenewLeasesResponse { lost_leases: lost.into_iter().map(|lease| lease.0).collect() })
    }

    async fn get_chunk(&self, request: Request<v1::GetChunkRequest>) -> Reply<v1::GetChunkResponse> {
        let (caller, request) = caller_and_message(request);
        let digest = ChunkDigest::parse("digest", &request.digest)?;
        reply(v1::GetChunkResponse {
            content: self.judge.get_chunk(&caller, &request.contest_id, digest).await?,
        })
    }

    async fn get_queue(&self, request: Request<v1::GetQueueRequest>) -> Reply<v1::GetQueueResponse> {
        let (caller, request) = caller_and_message(request);
        reply(self.judge.queue_state(&caller, &request.contest_id)?.into())
    }
}
