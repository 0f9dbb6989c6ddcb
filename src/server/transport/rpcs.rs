//! Answers a call to the API within its caller's limits, whether it has come as gRPC or as JSON.

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock},
    time::Instant,
};

use bytes::Bytes;
use http::{Request, Response};
use http_body::Body as _;
use http_body_util::{BodyExt, Full};
use tonic::{Code, Status, body::Body, codec::CompressionEncoding::Gzip, service::Routes};
use tower::{ServiceExt, service_fn};

use super::{
    deadline::Deadline,
    gate,
    health::HealthStatus,
    json,
    message::{self, Handler},
};
use crate::{
    grpc::{self, EncodedBody},
    judge::{self, Caller, Judge},
    limits::{MAX_REQUEST_BYTES, MAX_SMALL_REQUEST_BYTES, MAX_STANDARD_REQUEST_BYTES},
    server::{
        Error,
        fairness::{AcceptedCall, CallKind, CallResources, ReplyBody, ReplyPolicy, SideLane},
    },
    wire,
};

/// The paths of the judge's own RPCs.
static RPC_PATHS: LazyLock<HashSet<String>> = LazyLock::new(|| wire::rpc_names().into_iter().collect());
const STANDARD_SERVICES: [&str; 3] = [
    "grpc.health.v1.Health",
    "grpc.reflection.v1.ServerReflection",
    "grpc.reflection.v1alpha.ServerReflection",
];

type Reply = Result<Response<Body>, Status>;

/// How a call's messages are written. gRPC-Web has been translated to gRPC before it comes here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Grpc,
    Json,
}

pub(super) struct Rpcs {
    judge: Arc<Judge>,
    services: Handler,
    side_lane: SideLane,
}

impl Rpcs {
    pub fn new(judge: Arc<Judge>, health: &HealthStatus) -> Result<Arc<Self>, Error> {
        let services =
            with_standard_services(grpc::services(judge.clone()), health).map_err(Error::failed)?;
        let services =
            ServiceExt::<Request<Body>>::map_response(services.prepare(), EncodedBody::put_in_place);
        let side_lane = SideLane::new().map_err(Error::failed)?;
        Ok(Arc::new(Self { judge, services: Handler::new(services), side_lane }))
    }

    /// Tower's layers pass on nothing but the request, so the accepted call must be among its extensions.
    pub fn handler(self: Arc<Self>, protocol: Protocol) -> Handler {
        Handler::new(service_fn(move |request| {
            let rpcs = self.clone();
            async move { Ok(rpcs.answer(protocol, request).await) }
        }))
    }

    async fn answer(&self, protocol: Protocol, request: Request<Body>) -> Response<Body> {
        if protocol == Protocol::Json
            && let Some(refusal) = json::refuse_other_http(&request)
        {
            return refusal;
        }
        let started = Instant::now();
        let method = method_label(request.uri().path());
        let reply = match Deadline::of(request.headers()) {
            Some(deadline) if protocol == Protocol::Json => {
                deadline.limit_call(self.run(protocol, request)).await
            }
            Some(deadline) => deadline
                .limit_call(self.run(protocol, request))
                .await
                .map(|reply| deadline.limit_stream(reply)),
            None => self.run(protocol, request).await,
        };
        let code = reply.as_ref().map_or_else(Status::code, |_| Code::Ok);
        tracing::debug!(method, ?code, elapsed = ?started.elapsed(), "answered");
        self.judge.metrics().observe_call(method, code as u8, started.elapsed());
        reply.unwrap_or_else(|status| match protocol {
            Protocol::Grpc => status.into_http(),
            Protocol::Json => json::refusal(status),
        })
    }

    async fn run(&self, protocol: Protocol, mut request: Request<Body>) -> Reply {
        let call = request.extensions_mut().remove::<judge::Result<AcceptedCall>>();
        let AcceptedCall { caller, resources } = call.unwrap_or(Err(judge::Error::NoToken))?;
        gate::check(&self.judge, &caller, request.uri().path())?;
        let kind = CallKind::of(request.uri().path());
        let reply = if kind == CallKind::Reflection && protocol == Protocol::Grpc {
            let Ok(reply) = self.services.clone().oneshot(request).await;
            Ok(reply)
        } else {
            self.receive_and_run(protocol, kind, caller, &resources, request).await
        };
        if let Some(reason) = resources.cut_off_reason() {
            return Err(reason.into());
        }
        let reply = reply?;
        let mut policy = kind.reply_policy();
        // JSON cannot end with a refusal once it has begun, so its size is checked first.
        if protocol == Protocol::Json && policy == ReplyPolicy::RefusePastLimit {
            resources.check_room_for(reply.body().size_hint().lower() as usize)?;
            policy = ReplyPolicy::AlwaysSend;
        }
        Ok(reply.map(|body| ReplyBody::wrap(body, resources, policy)))
    }

    /// The whole request is received first, so that one which stalls holds no turn and no thread.
    async fn receive_and_run(
        &self,
        protocol: Protocol,
        kind: CallKind,
        caller: Caller,
        resources: &CallResources,
        request: Request<Body>,
    ) -> Reply {
        let max_bytes = gate::max_request_bytes(request.uri().path());
        let (mut head, body) = request.into_parts();
        let body = message::receive(body, max_bytes).await?;
        head.extensions.insert(self.judge.read_time());
        let size = match protocol {
            Protocol::Grpc => message::largest_size(&body, max_bytes)?,
            Protocol::Json => body.len(),
        };
        // Only officials may send more than the usual limit, and all that their gzip could hold would not fit their share.
        let charged_size = size.min(MAX_REQUEST_BYTES);
        if charged_size > body.len() {
            resources.charge_for_request(charged_size - body.len())?;
        }
        let turn =
            if kind == CallKind::Read { Some(self.judge.turns.take(caller.key()).await) } else { None };
        head.extensions.insert(caller);

        let (services, request) = (self.services.clone(), Request::from_parts(head, body));
        let work = async move {
            match protocol {
                Protocol::Grpc => answer_grpc(services, kind, request).await,
                Protocol::Json => json::answer(services, request).await,
            }
        };
        let is_heavy = size > MAX_SMALL_REQUEST_BYTES || turn.as_ref().is_some_and(|turn| turn.had_to_wait);
        let reply = if is_heavy { self.side_lane.run(work).await? } else { work.await };
        reply.map_err(|status| with_own_size_limit(status, max_bytes))
    }
}

async fn answer_grpc(services: Handler, kind: CallKind, request: Request<Bytes>) -> Reply {
    let Ok(reply) = services.oneshot(request.map(|message| Body::new(Full::new(message)))).await;
    // A refusal has its status in the headers, and a reply in its trailers.
    if let Some(refusal) = Status::from_header_map(reply.headers()) {
        return Err(refusal);
    }
    if kind != CallKind::Read {
        return Ok(reply);
    }
    // tonic encodes a reply when its body is read, which should be within the read's turn.
    let (head, body) = reply.into_parts();
    Ok(Response::from_parts(head, Body::new(body.collect().await?)))
}

/// Replaces tonic's refusals of a message that is too long, which have no details, with the judge's own.
fn with_own_size_limit(status: Status, max_bytes: usize) -> Status {
    match status.code() {
        Code::OutOfRange | Code::ResourceExhausted if status.details().is_empty() => {
            judge::Error::TooLarge(max_bytes).into()
        }
        _ => status,
    }
}

fn with_standard_services(
    services: Routes,
    health: &HealthStatus,
) -> Result<Routes, tonic_reflection::server::Error> {
    let reflection = || {
        let builder = tonic_reflection::server::Builder::configure();
        wire::DESCRIPTORS
            .into_iter()
            .fold(builder, |builder, set| builder.register_encoded_file_descriptor_set(set))
    };
    let max_bytes = MAX_STANDARD_REQUEST_BYTES;
    Ok(services
        .add_service(health.service().accept_compressed(Gzip).max_decoding_message_size(max_bytes))
        .add_service(reflection().build_v1()?.accept_compressed(Gzip).max_decoding_message_size(max_bytes))
        // Python's reflection client knows only this older version.
        .add_service(
            reflection().build_v1alpha()?.accept_compressed(Gzip).max_decoding_message_size(max_bytes),
        ))
}

/// The name of a call in the log and the metrics. A caller cannot add labels by making paths up.
fn method_label(path: &str) -> &'static str {
    let own = RPC_PATHS.get(path).and_then(|path| path.rsplit('/').next());
    let standard = || STANDARD_SERVICES.into_iter().find(|&service| path.split('/').nth(1) == Some(service));
    own.or_else(standard).unwrap_or("unknown")
}
