//! Decides when a gRPC call's handler runs, and on which threads.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::{Request, Response};
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, BodyStream, Full, StreamBody};
use smallvec::SmallVec;
use tonic::{Status, body::Body};
use tower::ServiceExt;

use super::handler::Handler;
use crate::{
    grpc::{Api, PlainSubmit},
    judge::{Caller, Judge},
    limits::{MAX_REQUEST_BYTES, MAX_SMALL_REQUEST_BYTES},
    server::fairness::{CallKind, SideLane},
    wire::stated_length,
};

type Reply = Result<Response<Body>, Status>;

/// Those that have been taken off a request's body, to look at them.
type FirstFrames = SmallVec<[Frame<Bytes>; 1]>;

pub(super) struct Dispatcher {
    judge: Arc<Judge>,
    api: Api,
    side_lane: SideLane,
}

impl Dispatcher {
    pub fn new(judge: Arc<Judge>, side_lane: SideLane) -> Self {
        Self { api: Api::new(judge.clone()), judge, side_lane }
    }

    /// All but a plain submission's way is boxed, so that its future stays small.
    pub async fn run(
        &self,
        kind: CallKind,
        caller: Caller,
        handler: &Handler,
        mut request: Request<Body>,
    ) -> Reply {
        let mut first_frames = FirstFrames::new();
        if matches!(kind, CallKind::Submit | CallKind::Other) {
            first_frames.extend(next_frame(request.body_mut()).await?);
        }
        if kind == CallKind::Submit
            && let Some(submit) = first_frames.first().and_then(|frame| PlainSubmit::read(frame.data_ref()?))
        {
            match next_frame(request.body_mut()).await? {
                None => return self.api.submit_plain(&caller, submit).await,
                Some(unexpected) => first_frames.push(unexpected),
            }
        }
        Box::pin(self.run_handler(kind, caller, handler.clone(), first_frames, request)).await
    }

    async fn run_handler(
        &self,
        kind: CallKind,
        caller: Caller,
        handler: Handler,
        first_frames: FirstFrames,
        mut request: Request<Body>,
    ) -> Reply {
        if kind == CallKind::Read {
            return self.read_in_turn(caller, handler, request).await;
        }
        // A request that is cut up so finely that its first frame has no length may be of any size.
        let length = first_frames
            .first()
            .and_then(Frame::data_ref)
            .map_or(0, |start| stated_length(start).unwrap_or(MAX_REQUEST_BYTES));
        if !first_frames.is_empty() {
            let first_frames = stream::iter(first_frames).map(Ok);
            request =
                request.map(|rest| Body::new(StreamBody::new(first_frames.chain(BodyStream::new(rest)))));
        }
        if length <= MAX_SMALL_REQUEST_BYTES {
            return answer(handler, caller, request).await;
        }
        // A longer request is no submission, and is refused at its first bytes unless it is the admin's.
        if length <= MAX_REQUEST_BYTES {
            request = receive_whole(request).await?.map(whole_body);
            request.extensions_mut().insert(self.judge.read_time());
        }
        self.side_lane.run(answer(handler, caller, request)).await?
    }

    /// The whole request is received before the turn is taken, or a request that stalls would keep the caller's other
    /// reads waiting.
    async fn read_in_turn(&self, caller: Caller, handler: Handler, request: Request<Body>) -> Reply {
        let request = receive_whole(request).await?;
        let is_large = request.body().len() > MAX_SMALL_REQUEST_BYTES;
        let request = request.map(whole_body);
        let turn = self.judge.turns.take(caller.key()).await;
        if is_large || turn.had_to_wait {
            return self.side_lane.run(answer_and_encode(handler, caller, request)).await?;
        }
        answer(handler, caller, request).await
    }
}

async fn receive_whole(request: Request<Body>) -> Result<Request<Bytes>, Status> {
    let (head, body) = request.into_parts();
    Ok(Request::from_parts(head, body.collect().await?.to_bytes()))
}

fn whole_body(bytes: Bytes) -> Body {
    Body::new(Full::new(bytes))
}

/// It passes over empty frames, with which some clients end a request.
async fn next_frame(body: &mut Body) -> Result<Option<Frame<Bytes>>, Status> {
    loop {
        let frame = body.frame().await.transpose()?;
        if !frame.as_ref().and_then(Frame::data_ref).is_some_and(Bytes::is_empty) {
            return Ok(frame);
        }
    }
}

/// The handler looks for the caller among the request's extensions.
async fn answer(handler: Handler, caller: Caller, mut request: Request<Body>) -> Reply {
    request.extensions_mut().insert(caller);
    let Ok(reply) = handler.oneshot(request).await;
    Ok(reply)
}

/// tonic encodes a reply when its body is read.
async fn answer_and_encode(handler: Handler, caller: Caller, request: Request<Body>) -> Reply {
    let (head, mut body) = answer(handler, caller, request).await?.into_parts();
    if !body.is_end_stream() {
        body = Body::new(body.collect().await?);
    }
    Ok(Response::from_parts(head, body))
}
