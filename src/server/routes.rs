//! Finds each request's caller and hands it to a gRPC service or to the pages.

use std::sync::Arc;

use http::{HeaderMap, HeaderValue, Method, Request, header};
use http_body::Body as _;
use hyper::body::Incoming;
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};
use tower_http::cors::CorsLayer;

use super::{
    bodies::{Overflow, ReplyBody, RequestBody},
    call_kind::CallKind,
    intake::Intake,
    peers::Peer,
    services::{Admission, Answer, Handler, Services},
};
use crate::{judge::Judge, web};

pub(super) struct Routes {
    pub judge: Arc<Judge>,
    intake: Intake,
    grpc: Services,
    grpc_web: Handler,
    pages: Handler,
}

enum Protocol {
    Grpc,
    GrpcWeb,
    Pages,
}

impl Protocol {
    fn of<B>(request: &Request<B>) -> Self {
        let content_type = content_type(request.headers());
        if content_type.starts_with(b"application/grpc-web") || request.method() == Method::OPTIONS {
            Self::GrpcWeb
        } else if content_type.starts_with(b"application/grpc") {
            Self::Grpc
        } else {
            Self::Pages
        }
    }
}

impl Routes {
    pub fn new(judge: Arc<Judge>, grpc: Services, cors: Option<CorsLayer>) -> Self {
        let translated = GrpcWebLayer::new().layer(grpc.clone());
        let grpc_web = match cors {
            Some(cors) => Handler::new(cors.layer(translated)),
            None => Handler::new(translated),
        };
        let pages =
            ServiceExt::<Request<Body>>::map_response(web::router(judge.clone()), |page| page.map(Body::new));
        Self { judge, intake: Intake::default(), grpc, grpc_web, pages: Handler::new(pages) }
    }

    pub fn call(&self, request: Request<Incoming>, peer: &Peer) -> Answer {
        let path = request.uri().path();
        let kind = CallKind::of(path);
        // Health and reflection are for anybody, so a stale token does not get in their way.
        let token = bearer(&request).filter(|_| !path.starts_with("/grpc."));
        let admission = self.judge.authenticate(token, peer.address).and_then(|caller| {
            let account = caller.key();
            peer.calls_as(account);
            let place = kind.stays_open().then(|| peer.open_stream()).transpose()?;
            Ok((caller, self.intake.admit(account, place)?))
        });
        let request = request.map(|body| match &admission {
            Ok((_, ticket)) => Body::new(RequestBody::new(body, ticket.clone(), kind.pace())),
            Err(_) => Body::empty(),
        });
        match Protocol::of(&request) {
            Protocol::Grpc => self.grpc.answer(request, Admission(admission)),
            Protocol::GrpcWeb => self.web_call(request, Admission(admission), kind),
            Protocol::Pages => self.page(request, Admission(admission)),
        }
    }

    fn web_call(&self, mut request: Request<Body>, admission: Admission, kind: CallKind) -> Answer {
        let ticket = admission.0.as_ref().ok().map(|(_, ticket)| ticket.clone());
        request.extensions_mut().insert(admission);
        let reply = self.grpc_web.clone().oneshot(request);
        Box::pin(async move {
            let reply = reply.await?;
            // As text, a reply is a copy of the one that was charged for.
            let is_copy = content_type(reply.headers()).starts_with(b"application/grpc-web-text");
            Ok(match ticket.filter(|_| is_copy && kind.overflow() != Overflow::NotCounted) {
                Some(ticket) => reply.map(|body| ReplyBody::wrap(body, ticket, Overflow::Send)),
                None => reply,
            })
        })
    }

    fn page(&self, mut request: Request<Body>, Admission(admission): Admission) -> Answer {
        let (judge, pages, only_reads) = (self.judge.clone(), self.pages.clone(), request.method().is_safe());
        let refusal = |error| Ok(web::refusal(error).map(Body::new));
        Box::pin(async move {
            let (caller, ticket) = match admission {
                Ok(admitted) => admitted,
                Err(error) => return refusal(error),
            };
            let _turn = if only_reads { Some(judge.turns.take(caller.key()).await) } else { None };
            request.extensions_mut().insert(caller);
            let page = pages.oneshot(request).await?;
            if let Some(why) = ticket.cut_off.get() {
                return refusal(why.clone());
            }
            // A page cannot end with a refusal as a gRPC reply can, so it is weighed before it starts.
            match ticket.share.has_room_for(page.body().size_hint().lower() as usize) {
                Err(error) if only_reads => refusal(error),
                _ => Ok(page.map(|body| ReplyBody::wrap(body, ticket, Overflow::Send))),
            }
        })
    }
}

fn content_type(headers: &HeaderMap) -> &[u8] {
    headers.get(header::CONTENT_TYPE).map_or(&[], HeaderValue::as_bytes)
}

/// A header that is there but holds no bearer token counts as an unknown token, not as none.
fn bearer<B>(request: &Request<B>) -> Option<&str> {
    let value = request.headers().get(header::AUTHORIZATION)?.to_str().unwrap_or_default();
    let token = value.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    Some(token.map_or("", |(_, token)| token))
}
