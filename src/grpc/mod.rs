//! The gRPC services. Each call has `wire` convert its request, calls one use case of `judge`, and has
//! `wire` convert the result.

mod admin;
mod checker;
mod contest;
mod plain_submit;
mod runner;
mod watchers;

use std::{net::Ipv4Addr, pin::Pin, sync::Arc};

use tonic::{Request, Response, Status, body::Body};
use tower::util::MapResponse;

pub(crate) use self::plain_submit::PlainSubmit;
use self::watchers::{EncodedBody, Watchers};
use crate::{
    judge::{Caller, Judge, Reading},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_REQUEST_BYTES},
    wire::{
        Detail, read_submit_request,
        v1::{
            self, admin_service_server::AdminServiceServer, checker_service_server::CheckerServiceServer,
            contest_service_server::ContestServiceServer, runner_service_server::RunnerServiceServer,
        },
        write_submission,
    },
};

type Reply<T> = Result<Response<T>, Status>;
type ReplyStream<T> = Pin<Box<dyn futures_util::Stream<Item = Result<T, Status>> + Send>>;

/// Implements all the services.
#[derive(Clone)]
pub(crate) struct Api {
    judge: Arc<Judge>,
    watchers: Arc<Watchers>,
}

type ChangeOfResponse = fn(http::Response<Body>) -> http::Response<Body>;

impl Api {
    pub fn new(judge: Arc<Judge>) -> Self {
        Self { judge, watchers: Arc::default() }
    }

    pub fn admin(&self) -> AdminServiceServer<Self> {
        AdminServiceServer::new(self.clone()).max_decoding_message_size(MAX_ADMIN_REQUEST_BYTES)
    }

    pub fn checker(&self) -> CheckerServiceServer<Self> {
        CheckerServiceServer::new(self.clone()).max_decoding_message_size(MAX_REQUEST_BYTES)
    }

    pub fn runner(&self) -> RunnerServiceServer<Self> {
        RunnerServiceServer::new(self.clone()).max_decoding_message_size(MAX_REQUEST_BYTES)
    }

    pub fn contest(&self) -> MapResponse<ContestServiceServer<Self>, ChangeOfResponse> {
        let service = ContestServiceServer::new(self.clone()).max_decoding_message_size(MAX_REQUEST_BYTES);
        MapResponse::new(service, EncodedBody::put_in_place)
    }

    /// The server notes the arrival of a request that has to wait for its handler. Any other has arrived just now.
    fn arrival_of<T>(&self, request: &Request<T>) -> Reading {
        request.extensions().get().copied().unwrap_or_else(|| self.judge.read_time())
    }

    async fn take_submission(
        &self,
        caller: &Caller,
        mut request: v1::SubmitRequest,
        arrival: Reading,
    ) -> Result<v1::SubmitResponse, Status> {
        let contest_id = std::mem::take(&mut request.contest_id);
        let submission =
            self.judge.submit(caller, &contest_id, read_submit_request(request)?, arrival).await?;
        Ok(v1::SubmitResponse { submission: Some(write_submission(submission, Detail::Results)) })
    }
}

/// The caller, whom the server found from the request's token, and the request's message.
fn caller_and_message<T>(request: Request<T>) -> (Caller, T) {
    let (_, mut extensions, message) = request.into_parts();
    let caller = extensions.remove().unwrap_or(Caller::Anonymous(Ipv4Addr::UNSPECIFIED.into()));
    (caller, message)
}

fn reply<T>(message: T) -> Reply<T> {
    Ok(Response::new(message))
}
