//! `CheckerService`.

use tonic::Request;

use super::{Api, Reply, caller_and_message, reply};
use crate::{
    contest::{CheckId, CheckQuery, Checker},
    judge::PageRequest,
    wire::{
        check_results, decode_enum, given, optional_moment, read_check_input, read_grade_items, read_options,
        read_recording, read_solve_input,
        v1::{self, checker_service_server::CheckerService},
    },
};

#[tonic::async_trait]
impl CheckerService for Api {
    async fn check_solved(&self, request: Request<v1::CheckSolvedRequest>) -> Reply<v1::CheckSolvedResponse> {
        let (caller, request) = caller_and_message(request);
        let input = read_check_input(request.text, request.boards, request.read_options)?;
        let outcome =
            self.judge.check(&caller, Checker::Solved, input, read_recording(request.dry_run)).await?;
        reply(v1::CheckSolvedResponse {
            check_id: outcome.id.map_or(0, |id| id.0),
            results: check_results(Checker::Solved, &outcome.boards),
            warnings: outcome.warnings,
        })
    }

    async fn check_valid(&self, request: Request<v1::CheckValidRequest>) -> Reply<v1::CheckValidResponse> {
        let (caller, request) = caller_and_message(request);
        let input = read_check_input(request.text, request.boards, request.read_options)?;
        let outcome =
            self.judge.check(&caller, Checker::Valid, input, read_recording(request.dry_run)).await?;
        reply(v1::CheckValidResponse {
            check_id: outcome.id.map_or(0, |id| id.0),
            results: check_results(Checker::Valid, &outcome.boards),
            warnings: outcome.warnings,
        })
    }

    async fn sum_euler(&self, request: Request<v1::SumEulerRequest>) -> Reply<v1::SumEulerResponse> {
        let (caller, request) = caller_and_message(request);
        let input = read_check_input(request.text, request.boards, request.read_options)?;
        let outcome =
            self.judge.check(&caller, Checker::Euler, input, read_recording(request.dry_run)).await?;
        reply(v1::SumEulerResponse {
            check_id: outcome.id.map_or(0, |id| id.0),
            sum: outcome.sum.unwrap_or_default(),
            warnings: outcome.warnings,
        })
    }

    async fn solve(&self, request: Request<v1::SolveRequest>) -> Reply<v1::SolveResponse> {
        let (caller, request) = caller_and_message(request);
        let input = read_solve_input(request)?;
        let solutions = self.judge.solve(&caller, input).await?;
        reply(v1::SolveResponse {
            results: solutions.value.iter().map(Into::into).collect(),
            warnings: solutions.warnings,
        })
    }

    async fn rate(&self, request: Request<v1::RateRequest>) -> Reply<v1::RateResponse> {
        let (caller, request) = caller_and_message(request);
        let input = read_check_input(request.text, request.boards, request.read_options)?;
        let ratings = self.judge.rate(&caller, input).await?;
        reply(v1::RateResponse {
            results: ratings.value.into_iter().map(Into::into).collect(),
            warnings: ratings.warnings,
        })
    }

    async fn grade(&self, request: Request<v1::GradeRequest>) -> Reply<v1::GradeResponse> {
        let (caller, request) = caller_and_message(request);
        let items = read_grade_items(request.items)?;
        let pick = decode_enum("pick", request.pick)?.unwrap_or_default();
        let options = read_options(request.read_options)?;
        let outcome =
            self.judge.grade(&caller, items, pick, options, read_recording(request.dry_run)).await?;
        reply(v1::GradeResponse {
            check_id: outcome.id.map_or(0, |id| id.0),
            results: outcome.items.iter().map(Into::into).collect(),
        })
    }

    async fn get_check(&self, request: Request<v1::GetCheckRequest>) -> Reply<v1::GetCheckResponse> {
        let (caller, request) = caller_and_message(request);
        let check = self.judge.get_check(&caller, CheckId(request.check_id)).await?;
        reply(v1::GetCheckResponse { check: Some(check.into()) })
    }

    async fn list_checks(&self, request: Request<v1::ListChecksRequest>) -> Reply<v1::ListChecksResponse> {
        let (caller, request) = caller_and_message(request);
        let page = PageRequest { size: request.page_size, token: request.page_token };
        let wanted = CheckQuery {
            caller: given(request.caller),
            from: optional_moment("start_time", request.start_time)?,
            before: optional_moment("end_time", request.end_time)?,
        };
        let found = self.judge.list_checks(&caller, wanted, &page).await?.map(Into::into);
        reply(v1::ListChecksResponse { checks: found.items, next_page_token: found.next_token })
    }
}
