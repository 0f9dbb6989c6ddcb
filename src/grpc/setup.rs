//! `SetupService`.

use tonic::Request;

use super::{Api, Reply, caller_and_message, reply};
use crate::{
    contest::required,
    judge::{WithJuryPrograms, WithWarnings},
    wire::{
        read_problem_upload,
        v1::{self, setup_service_server::SetupService},
    },
};

#[tonic::async_trait]
impl SetupService for Api {
    async fn import_contest(
        &self,
        request: Request<v1::ImportContestRequest>,
    ) -> Reply<v1::ImportContestResponse> {
        let (caller, request) = caller_and_message(request);
        let WithWarnings { value: WithJuryPrograms { value: contest, programs }, warnings } =
            self.judge.import_contest(&caller, request.try_into()?).await?;
        let jury_programs = programs.into_iter().map(Into::into).collect();
        reply(v1::ImportContestResponse { contest: Some((&contest).into()), warnings, jury_programs })
    }

    async fn import_problem(
        &self,
        request: Request<v1::ImportProblemRequest>,
    ) -> Reply<v1::ImportProblemResponse> {
        let (caller, request) = caller_and_message(request);
        let zip = required("zip", request.zip)?.try_into()?;
        let stated = read_problem_upload(request.problem, Vec::new())?;
        let WithWarnings { value: WithJuryPrograms { value: problem, programs }, warnings } =
            self.judge.import_problem(&caller, request.contest_id, zip, stated).await?;
        let jury_programs = programs.into_iter().map(Into::into).collect();
        reply(v1::ImportProblemResponse { problem: Some(problem.into()), warnings, jury_programs })
    }

    async fn generate_tests(
        &self,
        request: Request<v1::GenerateTestsRequest>,
    ) -> Reply<v1::GenerateTestsResponse> {
        let (caller, request) = caller_and_message(request);
        let tests = self.judge.generate_tests(&caller, request.try_into()?).await?;
        reply(v1::GenerateTestsResponse { tests: tests.into_iter().map(Into::into).collect() })
    }

    async fn read_roster(&self, request: Request<v1::ReadRosterRequest>) -> Reply<v1::ReadRosterResponse> {
        let (caller, request) = caller_and_message(request);
        reply(self.judge.read_roster(&caller, request.try_into()?).await?.into())
    }

    async fn render_slips(&self, request: Request<v1::RenderSlipsRequest>) -> Reply<v1::RenderSlipsResponse> {
        let (caller, request) = caller_and_message(request);
        reply(v1::RenderSlipsResponse { html: self.judge.render_slips(&caller, request.try_into()?).await? })
    }

    async fn get_readiness(
        &self,
        request: Request<v1::GetReadinessRequest>,
    ) -> Reply<v1::GetReadinessResponse> {
        let (caller, request) = caller_and_message(request);
        reply(self.judge.readiness(&caller, &request.contest_id)?.into())
    }
}
