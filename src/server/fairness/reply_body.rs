//! Charges each frame of a reply to its caller until the frame has been sent.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use http::HeaderMap;
use http_body::{Body, Frame, SizeHint};
use tonic::Status;

use super::{
    bytes_in_flight::Charge,
    call::{CallResources, ReplyPolicy},
};
use crate::judge::Error;

/// The memory that a stream takes while one of its frames waits to be sent, apart from the frame itself.
const FRAME_OVERHEAD_BYTES: usize = 1024;

pub(in crate::server) struct ReplyBody {
    /// This is `None` once a refusal has replaced the rest of the reply.
    body: Option<tonic::body::Body>,
    resources: Arc<CallResources>,
    policy: ReplyPolicy,
}

/// hyper keeps a frame until it is written, long after it has dropped the body. So the charge belongs to
/// the frame's data, and ends when that is dropped.
struct ChargedData {
    data: Bytes,
    _charge: Charge,
}

impl AsRef<[u8]> for ChargedData {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

impl ReplyBody {
    pub fn wrap(
        body: tonic::body::Body,
        resources: Arc<CallResources>,
        policy: ReplyPolicy,
    ) -> tonic::body::Body {
        if policy == ReplyPolicy::NotCounted {
            // The request stops counting too, or it would count for as long as the call stays open.
            resources.charge.release();
        }
        tonic::body::Body::new(Self { body: Some(body), resources, policy })
    }

    /// Gives the frame to send in place of `frame`: the same one with a charge attached, or a refusal.
    fn charge_for(&mut self, frame: Frame<Bytes>) -> Result<Frame<Bytes>, Status> {
        if self.policy == ReplyPolicy::NotCounted {
            return Ok(frame);
        }
        let data = match frame.into_data() {
            Ok(data) => data,
            Err(trailers) => return Ok(trailers),
        };
        let charge = self.resources.charge.new_for_same_caller();
        if let Err(refusal) = charge.add(FRAME_OVERHEAD_BYTES + data.len())
            && self.policy == ReplyPolicy::RefusePastLimit
        {
            return self.end_with(refusal);
        }
        Ok(Frame::data(Bytes::from_owner(ChargedData { data, _charge: charge })))
    }

    /// Drops the rest of the reply, and gives the trailers that carry the refusal.
    fn end_with(&mut self, refusal: Error) -> Result<Frame<Bytes>, Status> {
        self.body = None;
        let mut trailers = HeaderMap::new();
        Status::from(refusal).add_header(&mut trailers)?;
        Ok(Frame::trailers(trailers))
    }
}

impl Body for ReplyBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let Some(body) = &mut self.body else { return Poll::Ready(None) };
        match ready!(Pin::new(body).poll_frame(context)) {
            Some(Ok(frame)) => Poll::Ready(Some(self.charge_for(frame))),
            error_or_end => Poll::Ready(error_or_end),
        }
    }

    fn is_end_stream(&self) -> bool {
        self.body.as_ref().is_none_or(Body::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        match &self.body {
            Some(body) => body.size_hint(),
            None => SizeHint::with_exact(0),
        }
    }
}
