//! Requests in and replies out, through `judge` alone.

mod admin;
mod checker;
mod contest;
mod status;

use std::{net::Ipv4Addr, sync::Arc};

use tonic::{Request, Response, Status};

use crate::{
    contest::Invalid,
    judge::{Caller, Judge, Page, ProblemView},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_REQUEST_BYTES},
    wire::{
        v1::{
            self, admin_service_server::AdminServiceServer, checker_service_server::CheckerServiceServer,
            contest_service_server::ContestServiceServer,
        },
        write_problem,
    },
};

type Reply<T> = Result<Response<T>, Status>;
type Stream<T> = std::pin::Pin<Box<dyn futures_util::Stream<Item = Result<T, Status>> + Send>>;

/// Implements all three services.
#[derive(Clone)]
pub(crate) struct Api(pub Arc<Judge>);

impl Api {
    pub fn admin(&self) -> AdminServiceServer<Self> {
        AdminServiceServer::new(self.clone()).max_decoding_message_size(MAX_ADMIN_REQUEST_BYTES)
    }

    pub fn checker(&self) -> CheckerServiceServer<Self> {
        CheckerServiceServer::new(self.clone()).max_decoding_message_size(MAX_REQUEST_BYTES)
    }

    pub fn contest(&self) -> ContestServiceServer<Self> {
        ContestServiceServer::new(self.clone()).max_decoding_message_size(MAX_REQUEST_BYTES)
    }
}

/// A request's message, and the caller that the server found from its token.
fn open<T>(request: Request<T>) -> (Caller, T) {
    let (_, mut extensions, message) = request.into_parts();
    (extensions.remove().unwrap_or(Caller::Anonymous(Ipv4Addr::UNSPECIFIED.into())), message)
}

fn reply<T>(message: T) -> Reply<T> {
    Ok(Response::new(message))
}

fn page(size: i32, token: String) -> Page {
    Page { size, token }
}

/// Converts each item of the list `field`, naming the one that fails.
fn each<T, U>(
    field: &str,
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(T) -> Result<U, Invalid>,
) -> Result<Vec<U>, Invalid> {
    let convert = |(index, item)| convert(item).map_err(|error| error.under(format!("{field}[{index}]")));
    items.into_iter().enumerate().map(convert).collect()
}

impl From<ProblemView> for v1::Problem {
    fn from(ProblemView { problem, scoring }: ProblemView) -> Self {
        write_problem(&problem, scoring)
    }
}
