//! The gRPC services. Each call has `wire` convert its request, calls one use case of `judge`, and has
//! `wire` convert the result.

mod account;
mod admin;
mod checker;
mod contest;
mod runner;
mod setup;
mod watchers;

use std::{net::Ipv4Addr, pin::Pin, sync::Arc};

use tonic::{Request, Response, Status, codec::CompressionEncoding::Gzip, service::Routes};

pub(crate) use self::watchers::EncodedBody;
use self::watchers::Watchers;
use crate::{
    judge::{Caller, Judge, Reading},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_REQUEST_BYTES, MAX_STANDARD_REQUEST_BYTES},
    wire::v1::{
        account_service_server::AccountServiceServer, admin_service_server::AdminServiceServer,
        checker_service_server::CheckerServiceServer, contest_service_server::ContestServiceServer,
        runner_service_server::RunnerServiceServer, setup_service_server::SetupServiceServer,
    },
};

type Reply<T> = Result<Response<T>, Status>;
type ReplyStream<T> = Pin<Box<dyn futures_util::Stream<Item = Result<T, Status>> + Send>>;

/// Implements all the services.
#[derive(Clone)]
struct Api {
    judge: Arc<Judge>,
    watchers: Arc<Watchers>,
}

pub(crate) fn services(judge: Arc<Judge>) -> Routes {
    let api = Api { judge, watchers: Arc::default() };
    let contest = ContestServiceServer::new(api.clone()).max_decoding_message_size(MAX_REQUEST_BYTES);
    let checker = CheckerServiceServer::new(api.clone()).max_decoding_message_size(MAX_REQUEST_BYTES);
    let runner = RunnerServiceServer::new(api.clone()).max_decoding_message_size(MAX_REQUEST_BYTES);
    let account =
        AccountServiceServer::new(api.clone()).max_decoding_message_size(MAX_STANDARD_REQUEST_BYTES);
    let setup = SetupServiceServer::new(api.clone()).max_decoding_message_size(MAX_ADMIN_REQUEST_BYTES);
    let admin = AdminServiceServer::new(api).max_decoding_message_size(MAX_ADMIN_REQUEST_BYTES);
    Routes::new(contest.accept_compressed(Gzip))
        .add_service(checker.accept_compressed(Gzip))
        .add_service(runner.accept_compressed(Gzip))
        .add_service(account.accept_compressed(Gzip))
        .add_service(setup.accept_compressed(Gzip))
        .add_service(admin.accept_compressed(Gzip))
}

/// The time at which the server had received the whole request.
fn arrival_of<T>(request: &Request<T>) -> Result<Reading, Status> {
    request.extensions().get().copied().ok_or_else(|| Status::internal("a request has no time of arrival"))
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
