//! The bodies of requests and replies, charged to their caller as they pass.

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

use super::intake::{Share, Ticket};
use crate::{judge::Error, limits::MAX_PAUSE_WITHIN_REQUEST};

/// What a stream takes while a frame of it waits to be sent, besides the frame.
const FRAME_BYTES: usize = 1024;

type Polled = Poll<Option<Result<Frame<Bytes>, Status>>>;

/// What a request's sender is allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// It sends one message.
    Prompt,
    /// It sends a message whenever it has a question.
    AtLeisure,
}

pub(super) struct RequestBody {
    body: Incoming,
    ticket: Arc<Ticket>,
    pace: Pace,
    /// Set while more is awaited, so a body that arrives whole needs no timer.
    pause: Option<Pin<Box<Sleep>>>,
}

impl RequestBody {
    pub fn new(body: Incoming, ticket: Arc<Ticket>, pace: Pace) -> Self {
        Self { body, ticket, pace, pause: None }
    }

    fn cut_off(&self, why: Error) -> Status {
        self.ticket.cut_off.get_or_init(|| why).clone().into()
    }
}

impl Body for RequestBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled {
        let polled = Pin::new(&mut self.body).poll_frame(context);
        if polled.is_pending() && self.pace == Pace::Prompt {
            ready!(
                self.pause
                    .get_or_insert_with(|| Box::pin(sleep(MAX_PAUSE_WITHIN_REQUEST)))
                    .as_mut()
                    .poll(context)
            );
            let refusal =
                format!("the request paused past the limit of {} s", MAX_PAUSE_WITHIN_REQUEST.as_secs());
            return Poll::Ready(Some(Err(self.cut_off(Error::Busy(refusal)))));
        }
        self.pause = None;
        Poll::Ready(ready!(polled).map(|frame| {
            let frame = frame.map_err(|error| Status::from_error(error.into()))?;
            self.ticket
                .share
                .take(frame.data_ref().map_or(0, Bytes::len))
                .map_err(|why| self.cut_off(why))?;
            Ok(frame)
        }))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// What becomes of a reply whose caller has too much unread already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overflow {
    /// The call changed nothing, so it ends with a gRPC refusal instead.
    Refuse,
    /// The caller must learn what the call did. Their next one is refused.
    Send,
    /// Watchers and their updates have limits of their own. Counted here too, those of one hall would use
    /// up its address's share.
    NotCounted,
}

pub(super) struct ReplyBody {
    /// Unset after a refusal.
    body: Option<tonic::body::Body>,
    ticket: Arc<Ticket>,
    overflow: Overflow,
}

impl ReplyBody {
    pub fn wrap(body: tonic::body::Body, ticket: Arc<Ticket>, overflow: Overflow) -> tonic::body::Body {
        if overflow == Overflow::NotCounted {
            ticket.share.release();
        }
        tonic::body::Body::new(Self { body: Some(body), ticket, overflow })
    }
}

/// hyper keeps a frame until it is written, long after it has dropped the body, so the frame
/// carries its own charge.
struct Unsent {
    data: Bytes,
    _charge: Share,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

impl Body for ReplyBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled {
        let Some(body) = &mut self.body else { return Poll::Ready(None) };
        let data = match ready!(Pin::new(body).poll_frame(context)?).map(Frame::into_data) {
            Some(Ok(data)) if self.overflow == Overflow::NotCounted => {
                return Poll::Ready(Some(Ok(Frame::data(data))));
            }
            Some(Ok(data)) => data,
            Some(Err(trailers)) => return Poll::Ready(Some(Ok(trailers))),
            None => return Poll::Ready(None),
        };
        let charge = self.ticket.share.sibling();
        Poll::Ready(Some(match charge.take(FRAME_BYTES + data.len()) {
            Err(refusal) if self.overflow == Overflow::Refuse => {
                self.body = None;
                let mut trailers = http::HeaderMap::new();
                Status::from(refusal).add_header(&mut trailers).map(|()| Frame::trailers(trailers))
            }
            _ => Ok(Frame::data(Bytes::from_owner(Unsent { data, _charge: charge }))),
        }))
    }

    fn is_end_stream(&self) -> bool {
        self.body.as_ref().is_none_or(Body::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.as_ref().map_or_else(|| SizeHint::with_exact(0), Body::size_hint)
    }
}
