//! Finds each request's caller and hands it to a gRPC service or to the pages.

use std::{
    collections::HashSet,
    convert::Infallible,
    pin::Pin,
    sync::{Arc, LazyLock, atomic::Ordering},
    task::{Context, Poll},
    time::{Duration, Instant},
};

use http::{HeaderName, HeaderValue, Method, Request, Response, header};
use hyper::body::Incoming;
use tonic::{Code, Status, body::Body};
use tonic_health::{pb::health_server::HealthServer, server::HealthService};
use tonic_web::GrpcWebLayer;
use tower::{Layer, Service, ServiceExt, util::BoxCloneSyncService};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{
    Error,
    connections::Peer,
    intake::{Intake, Metered, Share},
};
use crate::{
    grpc::{Api, ReplyBytes},
    judge::{self, Caller, Judge},
    limits::{ADMIN_REQUEST_BYTES, REQUEST_BYTES},
    web, wire,
};

type Handler = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;
type Answer = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>;

static RPC_NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| wire::rpc_names().into_iter().collect());

pub(super) fn cors(origins: &[String]) -> Result<Option<CorsLayer>, Error> {
    let parse = |origin: &String| {
        let origin = origin.trim_end_matches('/');
        let is_origin =
            origin.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains('/'));
        let refusal = || Error::Config(format!("`{origin}` is not an origin, such as https://example.org"));
        HeaderValue::from_str(origin).ok().filter(|_| is_origin).ok_or_else(refusal)
    };
    let allowed = match origins {
        [] => return Ok(None),
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().map(parse).collect::<Result<Vec<_>, _>>()?),
    };
    let exposed = ["grpc-status", "grpc-message", "grpc-status-details-bin"].map(HeaderName::from_static);
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request());
    Ok(Some(layer.expose_headers(exposed).max_age(Duration::from_hours(2))))
}

pub(super) struct Routes {
    pub judge: Arc<Judge>,
    intake: Intake,
    grpc: Services,
    grpc_web: Handler,
    pages: Handler,
}

/// The gRPC services, each behind the check that can be made before its request is read.
#[derive(Clone)]
struct Services(Arc<Judge>, Arc<[(&'static str, Handler)]>);

/// How a request came out of authentication and intake.
#[derive(Clone)]
struct Admission(judge::Result<(Caller, Arc<Share>)>);

impl Routes {
    pub fn new(
        judge: Arc<Judge>,
        health: HealthServer<HealthService>,
        cors: Option<CorsLayer>,
    ) -> Result<Self, Error> {
        let descriptors =
            [wire::DESCRIPTORS, tonic_health::pb::FILE_DESCRIPTOR_SET, tonic_types::pb::FILE_DESCRIPTOR_SET];
        let reflection = || {
            let builder = tonic_reflection::server::Builder::configure();
            descriptors
                .into_iter()
                .fold(builder, |builder, set| builder.register_encoded_file_descriptor_set(set))
        };
        let failed = |error| Error::Failed(format!("its descriptors are unusable: {error}"));
        let api = Api(judge.clone());
        let handlers = vec![
            ("sudoku_judge.v1.ContestService", Handler::new(api.contest())),
            ("sudoku_judge.v1.CheckerService", Handler::new(api.checker())),
            ("sudoku_judge.v1.AdminService", Handler::new(api.admin())),
            ("grpc.health.v1.Health", Handler::new(health)),
            ("grpc.reflection.v1.ServerReflection", Handler::new(reflection().build_v1().map_err(failed)?)),
            // Python's client knows only this one.
            (
                "grpc.reflection.v1alpha.ServerReflection",
                Handler::new(reflection().build_v1alpha().map_err(failed)?),
            ),
        ];
        let grpc = Services(judge.clone(), handlers.into());
        let translated = GrpcWebLayer::new().layer(grpc.clone());
        let grpc_web = match cors {
            Some(cors) => Handler::new(cors.layer(translated)),
            None => Handler::new(translated),
        };
        let pages =
            Handler::new(ServiceExt::<Request<Body>>::map_response(web::router(judge.clone()), |page| {
                page.map(Body::new)
            }));
        Ok(Self { judge, intake: Intake::default(), grpc, grpc_web, pages })
    }

    pub fn call(&self, request: Request<Incoming>, peer: &Peer) -> Answer {
        let content_type = request.headers().get(header::CONTENT_TYPE).map_or(&[][..], HeaderValue::as_bytes);
        let is_web = content_type.starts_with(b"application/grpc-web") || request.method() == Method::OPTIONS;
        let is_grpc = content_type.starts_with(b"application/grpc");
        // Health and reflection are for anybody, so a stale token does not get in their way.
        let token = bearer(&request).filter(|_| !request.uri().path().starts_with("/grpc."));
        let admission = self.judge.authenticate(token).and_then(|caller| {
            peer.has_token.fetch_or(token.is_some(), Ordering::Relaxed);
            Ok((self.intake.admit(&caller, peer.address)?, caller))
        });
        let mut request = request.map(|body| match &admission {
            Ok((share, _)) => Body::new(Metered(body, share.clone())),
            Err(_) => Body::empty(),
        });
        let admission = admission.map(|(share, caller)| (caller, share));
        if is_grpc && !is_web {
            return self.grpc.answer(request, admission);
        }
        if is_web {
            request.extensions_mut().insert(Admission(admission));
            return Box::pin(self.grpc_web.clone().oneshot(request));
        }
        match admission {
            Ok((caller, share)) => {
                request.extensions_mut().insert(caller);
                let page = self.pages.clone().oneshot(request);
                Box::pin(async move {
                    Ok(page.await?.map(|body| {
                        let bytes = http_body::Body::size_hint(&body).lower() as usize;
                        share.until_read(body, bytes)
                    }))
                })
            }
            Err(error) => Box::pin(std::future::ready(Ok(web::refusal(error).map(Body::new)))),
        }
    }
}

/// A header that is there but holds no bearer token counts as an unknown token, not as none.
fn bearer<B>(request: &Request<B>) -> Option<&str> {
    let value = request.headers().get(header::AUTHORIZATION)?.to_str().unwrap_or_default();
    Some(
        value
            .split_once(' ')
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map_or("", |(_, token)| token),
    )
}

impl Services {
    fn answer(&self, mut request: Request<Body>, admission: judge::Result<(Caller, Arc<Share>)>) -> Answer {
        let Self(judge, handlers) = self;
        let (started, path) = (Instant::now(), request.uri().path());
        let service = path.split('/').nth(1).unwrap_or_default();
        let Some((service, handler)) = handlers.iter().find(|(name, _)| *name == service) else {
            return Box::pin(std::future::ready(Ok(
                Status::unimplemented("there is no such service").into_http()
            )));
        };
        let method = RPC_NAMES.get(path).and_then(|path| path.rsplit('/').next()).unwrap_or(service);
        let is_admin = service.ends_with("AdminService");
        let admitted = admission.and_then(|(caller, share)| {
            match service.ends_with("CheckerService") {
                true => judge.admit_to_checkers(&caller).map(drop)?,
                false if is_admin => caller.require_admin()?,
                false => {}
            }
            request.extensions_mut().insert(caller);
            Ok((handler.clone().oneshot(request), share))
        });
        let judge = judge.clone();
        Box::pin(async move {
            let mut response = match admitted {
                Ok((reply, share)) => {
                    let reply = reply.await?;
                    match reply.extensions().get() {
                        Some(&ReplyBytes(bytes)) => reply.map(|body| share.until_read(body, bytes)),
                        None => reply,
                    }
                }
                Err(error) => Status::from(error).into_http(),
            };
            let code = |response: &Response<_>| {
                response
                    .headers()
                    .get("grpc-status")
                    .map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()))
            };
            // Only tonic says this, of a message that is too long.
            if code(&response) == Code::OutOfRange {
                response = Status::from(judge::Error::TooLarge(if is_admin {
                    ADMIN_REQUEST_BYTES
                } else {
                    REQUEST_BYTES
                }))
                .into_http();
            }
            let (code, elapsed) = (code(&response), started.elapsed());
            tracing::debug!(method, ?code, ?elapsed, "answered");
            judge.metrics().observe_call(method, code as u8, elapsed);
            Ok(response)
        })
    }
}

impl Service<Request<Body>> for Services {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = Answer;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> Answer {
        let admission = request
            .extensions_mut()
            .remove::<Admission>()
            .map_or(Err(judge::Error::NoToken), |admission| admission.0);
        self.answer(request, admission)
    }
}
