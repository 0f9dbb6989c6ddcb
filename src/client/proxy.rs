//! Tells a proxy's own replies apart from the judge's.
//!
//! tonic would read a proxy's error page as a broken gRPC message, which looks like a broken connection.

use std::task::{Context, Poll};

use futures_util::{FutureExt, future::Map};
use http::{Request, Response, StatusCode, header};
use tonic::{
    Status,
    body::Body,
    transport::{self, Channel, channel::ResponseFuture},
};
use tower::Service;

/// A reply that is not gRPC. The judge always answers a gRPC call in gRPC, so this comes from something in between.
#[derive(Debug, thiserror::Error)]
#[error("HTTP {status}")]
pub(super) struct ProxyReply {
    pub status: StatusCode,
}

impl ProxyReply {
    /// Explains the reply to the user. `server` is the URL that was called.
    pub fn explain(&self, server: &str) -> String {
        let cause = match self.status {
            StatusCode::PAYLOAD_TOO_LARGE => {
                "the request is larger than the proxy allows; its operator can raise that limit"
            }
            StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE => "the headers are larger than the proxy allows",
            StatusCode::UNAUTHORIZED | StatusCode::PROXY_AUTHENTICATION_REQUIRED => {
                "it wants a password of its own, and must let gRPC calls through without one"
            }
            StatusCode::FORBIDDEN => "it does not let this call through",
            StatusCode::TOO_MANY_REQUESTS => "the calls are past the proxy's rate limit",
            StatusCode::REQUEST_TIMEOUT => "the request took longer to arrive than the proxy allows",
            status if status.is_redirection() => "it redirects the call, so give the judge's own address",
            _ if self.is_temporary() => "it got no answer from the judge",
            _ => "it does not pass gRPC calls on to a judge",
        };
        format!("a proxy or web server at {server} answered {self}: {cause}")
    }

    /// Whether the same call may get through in a moment.
    pub fn is_temporary(&self) -> bool {
        match self.status {
            StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => true,
            StatusCode::NOT_IMPLEMENTED | StatusCode::HTTP_VERSION_NOT_SUPPORTED => false,
            status => status.is_server_error(),
        }
    }
}

/// A channel on which a reply that is not gRPC is an error, with a [`ProxyReply`] as its cause.
pub(super) struct GrpcOnly(pub Channel);

type ChannelResult = Result<Response<Body>, transport::Error>;

impl Service<Request<Body>> for GrpcOnly {
    type Response = Response<Body>;
    type Error = Status;
    type Future = Map<ResponseFuture, fn(ChannelResult) -> Result<Response<Body>, Status>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Status>> {
        self.0.poll_ready(context).map_err(|error| Status::from_error(error.into()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        self.0.call(request).map(require_grpc)
    }
}

fn require_grpc(result: ChannelResult) -> Result<Response<Body>, Status> {
    let response = result.map_err(|error| Status::from_error(error.into()))?;
    let status = response.status();
    let content_type = response.headers().get(header::CONTENT_TYPE);
    let has_grpc_body = content_type.is_some_and(|value| value.as_bytes().starts_with(b"application/grpc"));
    // A proxy that knows gRPC gives its own refusals a gRPC status.
    let has_grpc_status = response.headers().contains_key("grpc-status");
    if has_grpc_status || (status == StatusCode::OK && has_grpc_body) {
        Ok(response)
    } else {
        Err(Status::from_error(Box::new(ProxyReply { status })))
    }
}
