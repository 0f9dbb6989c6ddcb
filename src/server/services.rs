//! The gRPC services, each behind the check that can be made before its request is read.

use std::{
    collections::HashSet,
    convert::Infallible,
    pin::Pin,
    sync::{Arc, LazyLock},
    task::{Context, Poll},
    time::Instant,
};

use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use tonic::{Code, Status, body::Body};
use tonic_health::{pb::health_server::HealthServer, server::HealthService};
use tower::{ServiceExt, util::BoxCloneSyncService};

use super::{Error, bodies::ReplyBody, call_kind::CallKind, intake::Ticket};
use crate::{
    grpc::Api,
    judge::{self, Caller, CallerKey, Judge},
    limits::{MAX_ADMIN_REQUEST_BYTES, MAX_REQUEST_BYTES},
    wire,
};

pub(super) type Handler = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;
pub(super) type Answer = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>;

static RPC_NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| wire::rpc_names().into_iter().collect());

/// How a request came out of authentication and intake.
#[derive(Clone)]
pub(super) struct Admission(pub judge::Result<(Caller, Arc<Ticket>)>);

/// Whose requests a service reads at all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gate {
    Anybody,
    CheckerUsers,
    Admin,
}

struct Service {
    name: &'static str,
    gate: Gate,
    handler: Handler,
}

#[derive(Clone)]
pub(super) struct Services {
    judge: Arc<Judge>,
    all: Arc<[Service]>,
}

impl Services {
    pub fn new(judge: Arc<Judge>, health: HealthServer<HealthService>) -> Result<Self, Error> {
        let descriptors =
            [wire::DESCRIPTORS, tonic_health::pb::FILE_DESCRIPTOR_SET, tonic_types::pb::FILE_DESCRIPTOR_SET];
        let reflection = || {
            let builder = tonic_reflection::server::Builder::configure();
            descriptors
                .into_iter()
                .fold(builder, |builder, set| builder.register_encoded_file_descriptor_set(set))
        };
        let failed = |error| Error::failed(format!("its descriptors are unusable: {error}"));
        let (v1, v1alpha) =
            (reflection().build_v1().map_err(failed)?, reflection().build_v1alpha().map_err(failed)?);
        let api = Api(judge.clone());
        let all = [
            ("sudoku_judge.v1.ContestService", Gate::Anybody, Handler::new(api.contest())),
            ("sudoku_judge.v1.CheckerService", Gate::CheckerUsers, Handler::new(api.checker())),
            ("sudoku_judge.v1.AdminService", Gate::Admin, Handler::new(api.admin())),
            ("grpc.health.v1.Health", Gate::Anybody, Handler::new(health)),
            ("grpc.reflection.v1.ServerReflection", Gate::Anybody, Handler::new(v1)),
            // Python's client knows only this one.
            ("grpc.reflection.v1alpha.ServerReflection", Gate::Anybody, Handler::new(v1alpha)),
        ];
        Ok(Self { judge, all: all.map(|(name, gate, handler)| Service { name, gate, handler }).into() })
    }

    pub fn answer(&self, mut request: Request<Body>, Admission(admission): Admission) -> Answer {
        let (started, path) = (Instant::now(), request.uri().path());
        let name = path.split('/').nth(1).unwrap_or_default();
        let Some(&Service { name, gate, ref handler }) = self.all.iter().find(|service| service.name == name)
        else {
            let unknown = Status::unimplemented("there is no such service");
            return Box::pin(std::future::ready(Ok(unknown.into_http())));
        };
        let method = RPC_NAMES.get(path).and_then(|path| path.rsplit('/').next()).unwrap_or(name);
        let kind = CallKind::of(path);
        let admitted = admission.and_then(|(caller, ticket)| {
            match gate {
                Gate::Anybody => {}
                Gate::CheckerUsers => drop(self.judge.admit_to_checkers(&caller)?),
                Gate::Admin => caller.require_admin()?,
            }
            let account = caller.key();
            request.extensions_mut().insert(caller);
            Ok((handler.clone(), ticket, account))
        });
        let judge = self.judge.clone();
        Box::pin(async move {
            let mut response = match admitted {
                Ok((handler, ticket, account)) => {
                    let reply = match kind {
                        CallKind::Read => Box::pin(in_turn(&judge, account, handler, request)).await?,
                        _ => handler.oneshot(request).await?,
                    };
                    match ticket.cut_off.get() {
                        Some(why) => Status::from(why.clone()).into_http(),
                        None => reply.map(|body| ReplyBody::wrap(body, ticket, kind.overflow())),
                    }
                }
                Err(error) => Status::from(error).into_http(),
            };
            // Only tonic says this, of a message that is too long.
            if code(&response) == Code::OutOfRange {
                let limit = if gate == Gate::Admin { MAX_ADMIN_REQUEST_BYTES } else { MAX_REQUEST_BYTES };
                response = Status::from(judge::Error::TooLarge(limit)).into_http();
            }
            let (code, elapsed) = (code(&response), started.elapsed());
            tracing::debug!(method, ?code, ?elapsed, "answered");
            judge.metrics().observe_call(method, code as u8, elapsed);
            Ok(response)
        })
    }
}

fn code(response: &Response<Body>) -> Code {
    response.headers().get("grpc-status").map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()))
}

/// The request is read first, or one that stalls would keep the caller's other reads waiting.
async fn in_turn(
    judge: &Judge,
    account: CallerKey,
    handler: Handler,
    request: Request<Body>,
) -> Result<Response<Body>, Infallible> {
    let (head, body) = request.into_parts();
    let body = match body.collect().await {
        Ok(whole) => Body::new(Full::new(whole.to_bytes())),
        Err(status) => return Ok(status.into_http()),
    };
    let _turn = judge.turns.take(account).await;
    handler.oneshot(Request::from_parts(head, body)).await
}

/// For requests that come through a layer, with their [`Admission`] among their extensions.
impl tower::Service<Request<Body>> for Services {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = Answer;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> Answer {
        let admission = request.extensions_mut().remove().unwrap_or(Admission(Err(judge::Error::NoToken)));
        self.answer(request, admission)
    }
}
