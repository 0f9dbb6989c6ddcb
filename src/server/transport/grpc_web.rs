//! Answers gRPC-Web calls by translating them for the gRPC services.

use std::{
    convert::Infallible,
    task::{Context, Poll},
};

use http::{Request, Response};
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};
use tower_http::cors::CorsLayer;

use super::{
    handler::{Handler, ResponseFuture, content_type},
    services::Services,
};
use crate::{
    judge,
    server::fairness::{AcceptedCall, CallKind, ReplyBody, ReplyPolicy},
};

pub(super) struct GrpcWeb {
    handler: Handler,
}

impl GrpcWeb {
    pub fn new(services: Services, cors: Option<CorsLayer>) -> Self {
        let translator = GrpcWebLayer::new().layer(ServicesBehindLayers(services));
        let handler = match cors {
            Some(cors) => Handler::new(cors.layer(translator)),
            None => Handler::new(translator),
        };
        Self { handler }
    }

    pub fn answer(
        &self,
        mut request: Request<Body>,
        call: judge::Result<AcceptedCall>,
        kind: CallKind,
    ) -> ResponseFuture {
        let resources = call.as_ref().ok().map(|call| call.resources.clone());
        request.extensions_mut().insert(call);
        let reply = self.handler.clone().oneshot(request);
        Box::pin(async move {
            let reply = reply.await?;
            // `Services` has charged for the binary reply. A reply as text is a copy of that one, so it
            // needs a charge of its own.
            let is_text = content_type(reply.headers()).starts_with(b"application/grpc-web-text");
            let is_counted = kind.reply_policy() != ReplyPolicy::NotCounted;
            match resources {
                Some(resources) if is_text && is_counted => {
                    Ok(reply.map(|body| ReplyBody::wrap(body, resources, ReplyPolicy::AlwaysSend)))
                }
                _ => Ok(reply),
            }
        })
    }
}

/// Tower's layers pass on nothing but the request. So [`GrpcWeb::answer`] puts the call among the request's
/// extensions, and this takes it out again.
#[derive(Clone)]
struct ServicesBehindLayers(Services);

impl tower::Service<Request<Body>> for ServicesBehindLayers {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = ResponseFuture;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> ResponseFuture {
        let call = request.extensions_mut().remove::<judge::Result<AcceptedCall>>();
        self.0.answer(request, call.unwrap_or(Err(judge::Error::NoToken)))
    }
}
