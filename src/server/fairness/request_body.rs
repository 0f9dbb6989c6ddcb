//! Charges a request to its caller as it arrives, and cuts it off if it takes too much room or stalls.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use hyper::body::Incoming;
use tokio::time::{Sleep, sleep};
use tonic::Status;

use super::call::{CallKind, CallResources};
use crate::{judge::Error, limits::MAX_PAUSE_WITHIN_REQUEST};

pub(in crate::server) struct RequestBody {
    body: Incoming,
    resources: Arc<CallResources>,
    kind: CallKind,
    /// This is set only while the next frame is awaited, so a body that arrives whole needs no timer.
    pause_timer: Option<Pin<Box<Sleep>>>,
}

impl RequestBody {
    pub fn new(body: Incoming, resources: Arc<CallResources>, kind: CallKind) -> Self {
        Self { body, resources, kind, pause_timer: None }
    }

    /// Becomes ready, with the refusal, once the sender has paused for too long.
    fn poll_pause(&mut self, context: &mut Context<'_>) -> Poll<Status> {
        if self.kind.may_pause_within_request() {
            return Poll::Pending;
        }
        let timer = self.pause_timer.get_or_insert_with(|| Box::pin(sleep(MAX_PAUSE_WITHIN_REQUEST)));
        ready!(timer.as_mut().poll(context));
        let seconds = MAX_PAUSE_WITHIN_REQUEST.as_secs();
        Poll::Ready(self.cut_off(Error::Busy(format!("the request paused past the limit of {seconds} s"))))
    }

    fn charge_for(&self, frame: Frame<Bytes>) -> Result<Frame<Bytes>, Status> {
        let bytes = frame.data_ref().map_or(0, Bytes::len);
        match self.resources.charge.add(bytes) {
            Ok(()) => Ok(frame),
            Err(refusal) => Err(self.cut_off(refusal)),
        }
    }

    /// Records why the request ends here. If it has been cut off before, the first reason stands.
    fn cut_off(&self, reason: Error) -> Status {
        let first_reason = self.resources.cut_off_reason.get_or_init(|| reason);
        Status::from(first_reason.clone())
    }
}

impl Body for RequestBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let Poll::Ready(next) = Pin::new(&mut self.body).poll_frame(context) else {
            let refusal = ready!(self.poll_pause(context));
            return Poll::Ready(Some(Err(refusal)));
        };
        self.pause_timer = None;
        Poll::Ready(match next {
            Some(Ok(frame)) => Some(self.charge_for(frame)),
            Some(Err(error)) => Some(Err(Status::from_error(error.into()))),
            None => None,
        })
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
