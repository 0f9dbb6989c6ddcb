//! Finds each request's caller, and hands the request to gRPC, gRPC-Web or the pages.

use std::sync::Arc;

use http::{Method, Request};
use hyper::body::Incoming;
use tonic::body::Body;
use tower_http::cors::CorsLayer;

use super::{
    forwarded::TrustedProxies,
    grpc_web::GrpcWeb,
    handler::{ResponseFuture, content_type},
    health::HealthStatus,
    pages::Pages,
    services::Services,
    token::find_token,
};
use crate::{
    judge::{self, Judge},
    server::{
        Error,
        fairness::{AcceptedCall, BytesInFlight, CallKind, Peer, RequestBody},
    },
};

pub(in crate::server) struct Routes {
    pub(super) judge: Arc<Judge>,
    bytes_in_flight: BytesInFlight,
    grpc: Services,
    grpc_web: GrpcWeb,
    pages: Pages,
    proxies: TrustedProxies,
}

impl Routes {
    pub fn new(
        judge: Arc<Judge>,
        health: &HealthStatus,
        cors: Option<CorsLayer>,
        proxies: TrustedProxies,
    ) -> Result<Self, Error> {
        let grpc = Services::new(judge.clone(), health)?;
        let grpc_web = GrpcWeb::new(grpc.clone(), cors);
        let pages = Pages::new(judge.clone());
        Ok(Self { judge, bytes_in_flight: BytesInFlight::default(), grpc, grpc_web, pages, proxies })
    }

    /// A call that is refused here is still handed on, without its body, because each protocol has its own
    /// way to say no.
    pub(super) fn answer(&self, mut request: Request<Incoming>, peer: &Peer) -> ResponseFuture {
        let kind = CallKind::of(request.uri().path());
        let call = self.accept(&mut request, kind, peer);
        let request = request.map(|body| match &call {
            Ok(call) => Body::new(RequestBody::new(body, call.resources.clone(), kind)),
            Err(_) => Body::empty(),
        });
        match Protocol::of(&request) {
            Protocol::Grpc => self.grpc.answer(request, call),
            Protocol::GrpcWeb => self.grpc_web.answer(request, call, kind),
            Protocol::Pages => self.pages.answer(request, call, kind),
        }
    }

    fn accept(
        &self,
        request: &mut Request<Incoming>,
        kind: CallKind,
        peer: &Peer,
    ) -> judge::Result<AcceptedCall> {
        // Anybody may use health, reflection and registration, so they ignore the token, which might be a stale one.
        let path = request.uri().path();
        let ignores_token = path.starts_with("/grpc.") || path == "/sudoku_judge.v1.ContestService/Register";
        let token = if ignores_token { None } else { find_token(request.headers()) };
        let address = self.proxies.client_address(peer.address, request.headers());
        let caller = self.judge.authenticate(token, address)?;
        // Whoever sends the refusal needs to know whose it is.
        let caller_key = caller.key();
        AcceptedCall::new(caller, kind, peer, &self.bytes_in_flight)
            .inspect_err(|_| _ = request.extensions_mut().insert(caller_key))
    }
}

enum Protocol {
    Grpc,
    GrpcWeb,
    Pages,
}

impl Protocol {
    fn of(request: &Request<Body>) -> Self {
        let content_type = content_type(request.headers());
        // Before a gRPC-Web call from another site, a browser asks for permission with `OPTIONS`.
        if content_type.starts_with(b"application/grpc-web") || request.method() == Method::OPTIONS {
            Self::GrpcWeb
        } else if content_type.starts_with(b"application/grpc") {
            Self::Grpc
        } else {
            Self::Pages
        }
    }
}
