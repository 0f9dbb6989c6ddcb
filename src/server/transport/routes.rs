//! Finds each request's caller, and hands the request to the API or the pages.

use std::sync::Arc;

use futures_util::TryFutureExt;
use http::{Method, Request, Response};
use hyper::body::Incoming;
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};
use tower_http::cors::CorsLayer;

use super::{
    caller::{TrustedProxies, find_token},
    health::HealthStatus,
    message::{Handler, ResponseFuture, content_type},
    pages::{PAGE_HEADER, Pages, mark_if_refusal},
    rpcs::{Protocol, Rpcs},
};
use crate::{
    judge::{self, Caller, Judge},
    server::{
        Error,
        fairness::{AcceptedCall, BytesInFlight, CallKind, Peer, ReplyBody, ReplyPolicy, RequestBody},
    },
    web::Embedders,
};

pub(in crate::server) struct Routes {
    pub(super) judge: Arc<Judge>,
    bytes_in_flight: BytesInFlight,
    grpc: Handler,
    grpc_web: Handler,
    json: Handler,
    pages: Pages,
    proxies: TrustedProxies,
}

impl Routes {
    pub fn new(
        judge: Arc<Judge>,
        health: &HealthStatus,
        cors: Option<CorsLayer>,
        embedders: &Embedders,
        proxies: TrustedProxies,
    ) -> Result<Self, Error> {
        let with_cors = |handler: Handler| match &cors {
            Some(cors) => Handler::new(cors.layer(handler)),
            None => handler,
        };
        let rpcs = Rpcs::new(judge.clone(), health)?;
        let grpc = rpcs.clone().handler(Protocol::Grpc);
        Ok(Self {
            grpc_web: with_cors(Handler::new(GrpcWebLayer::new().layer(grpc.clone()))),
            grpc,
            json: with_cors(rpcs.handler(Protocol::Json)),
            pages: Pages::new(judge.clone(), embedders),
            judge,
            bytes_in_flight: BytesInFlight::default(),
            proxies,
        })
    }

    /// A call that is refused here is still handed on, without its body, because each protocol has its own
    /// way to say no.
    pub(super) fn answer(&self, request: Request<Incoming>, peer: &Peer) -> ResponseFuture {
        let kind = CallKind::of(request.uri().path());
        let call = self.accept(&request, kind, peer);
        let mut request = request.map(|body| match &call {
            Ok(call) => Body::new(RequestBody::new(body, call.resources.clone(), kind)),
            Err(_) => Body::empty(),
        });
        let is_from_page = request.headers().contains_key(&PAGE_HEADER);
        let reply = match self.api_handler_for(&request) {
            Some(handler) => {
                request.extensions_mut().insert(call.clone());
                Box::pin(
                    handler.clone().oneshot(request).map_ok(move |reply| charge_for_text(reply, call, kind)),
                )
            }
            None => self.pages.answer(request, call, kind),
        };
        if is_from_page { Box::pin(reply.map_ok(mark_if_refusal)) } else { reply }
    }

    fn api_handler_for(&self, request: &Request<Body>) -> Option<&Handler> {
        let (content_type, path) = (content_type(request.headers()), request.uri().path());
        // Before a call from another site, a browser asks for permission with `OPTIONS`.
        if content_type.starts_with(b"application/grpc-web") || request.method() == Method::OPTIONS {
            Some(&self.grpc_web)
        } else if content_type.starts_with(b"application/grpc") {
            Some(&self.grpc)
        } else {
            (path.starts_with("/sudoku_judge.") || path.starts_with("/grpc.")).then_some(&self.json)
        }
    }

    fn accept(
        &self,
        request: &Request<Incoming>,
        kind: CallKind,
        peer: &Peer,
    ) -> judge::Result<AcceptedCall> {
        let path = request.uri().path();
        let address = self.proxies.client_address(peer.address, request.headers());
        let known = self.judge.authenticate(find_token(request.headers()), address);
        // Anybody may use health and reflection, sign in or register, so a stale token does not stand in the way.
        let caller = match path {
            "/sudoku_judge.v1.ContestService/Register" if matches!(known, Ok(Caller::Account(_))) => known?,
            "/sudoku_judge.v1.ContestService/Register" | "/sudoku_judge.v1.AccountService/SignIn" => {
                Caller::Anonymous(address)
            }
            _ if path.starts_with("/grpc.") => Caller::Anonymous(address),
            _ => known?,
        };
        AcceptedCall::new(caller, kind, peer, &self.bytes_in_flight)
    }
}

/// A gRPC-Web reply as text is a copy of the binary one, so it needs a charge of its own.
fn charge_for_text(
    reply: Response<Body>,
    call: judge::Result<AcceptedCall>,
    kind: CallKind,
) -> Response<Body> {
    let is_text = content_type(reply.headers()).starts_with(b"application/grpc-web-text");
    match call {
        Ok(call) if is_text && kind.reply_policy() != ReplyPolicy::NotCounted => {
            reply.map(|body| ReplyBody::wrap(body, call.resources, ReplyPolicy::AlwaysSend))
        }
        _ => reply,
    }
}
