//! Ends a call when the time in its header has passed. tonic's own timeout gives `CANCELLED`, and ends no stream.
//!
//! The call is dropped, just as if its caller had hung up. Whatever it has handed to the writer by then is
//! still stored whole.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use http::{HeaderMap, HeaderName, Response};
use http_body::Frame;
use tokio::time::{Instant, Sleep, sleep_until, timeout_at};
use tonic::{Status, body::Body};

use crate::{judge::Error, limits::MAX_TIMEOUT_DIGITS};

static GRPC_HEADER: HeaderName = HeaderName::from_static("grpc-timeout");
static JSON_HEADER: HeaderName = HeaderName::from_static("connect-timeout-ms");

#[derive(Clone, Copy)]
pub(super) struct Deadline(Instant);

impl Deadline {
    /// A header that cannot be read sets no deadline.
    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let timeout = match headers.get(&GRPC_HEADER) {
            Some(header) => parse_timeout(header.to_str().ok()?)?,
            None => Duration::from_millis(headers.get(&JSON_HEADER)?.to_str().ok()?.parse().ok()?),
        };
        Instant::now().checked_add(timeout).map(Self)
    }

    /// Fails if the deadline passes before the reply begins.
    pub async fn limit_call<T>(self, call: impl Future<Output = Result<T, Status>>) -> Result<T, Status> {
        // A timer would let a call that has no time at all begin its work.
        if Instant::now() >= self.0 {
            return Err(Error::DeadlineExceeded.into());
        }
        timeout_at(self.0, call).await.map_err(|_| Error::DeadlineExceeded)?
    }

    /// Ends a gRPC reply that is still going on at the deadline.
    pub fn limit_stream(self, reply: Response<Body>) -> Response<Body> {
        reply.map(|body| {
            Body::new(BodyUntilDeadline { body: Some(body), timer: Box::pin(sleep_until(self.0)) })
        })
    }
}

/// A timeout is a number and then a letter for its unit.
fn parse_timeout(text: &str) -> Option<Duration> {
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    if digits.len() > MAX_TIMEOUT_DIGITS {
        return None;
    }
    let count = digits.parse().ok()?;
    match unit {
        "H" => Some(Duration::from_hours(count)),
        "M" => Some(Duration::from_mins(count)),
        "S" => Some(Duration::from_secs(count)),
        "m" => Some(Duration::from_millis(count)),
        "u" => Some(Duration::from_micros(count)),
        "n" => Some(Duration::from_nanos(count)),
        _ => None,
    }
}

/// Each frame of a reply holds whole messages, so the reply can be ended after any of them.
struct BodyUntilDeadline {
    /// This is `None` once the reply's status has been sent, so that no second one follows.
    body: Option<Body>,
    timer: Pin<Box<Sleep>>,
}

impl http_body::Body for BodyUntilDeadline {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let this = &mut *self;
        let Some(body) = this.body.as_mut().filter(|body| !body.is_end_stream()) else {
            return Poll::Ready(None);
        };
        let next = match this.timer.as_mut().poll(context) {
            Poll::Ready(()) => Some(deadline_trailers()),
            Poll::Pending => ready!(Pin::new(body).poll_frame(context)),
        };
        if !matches!(&next, Some(Ok(frame)) if frame.is_data()) {
            this.body = None;
        }
        Poll::Ready(next)
    }

    fn is_end_stream(&self) -> bool {
        self.body.as_ref().is_none_or(Body::is_end_stream)
    }
}

fn deadline_trailers() -> Result<Frame<Bytes>, Status> {
    let mut trailers = HeaderMap::new();
    Status::from(Error::DeadlineExceeded).add_header(&mut trailers)?;
    Ok(Frame::trailers(trailers))
}

#[cfg(test)]
#[test]
fn a_timeout_has_one_of_six_units_and_at_most_eight_digits() {
    for text in ["1H", "60M", "3600S", "3600000m"] {
        assert_eq!(parse_timeout(text), Some(Duration::from_hours(1)), "{text}");
    }
    for text in ["1000u", "1000000n"] {
        assert_eq!(parse_timeout(text), Some(Duration::from_millis(1)), "{text}");
    }
    for text in ["", "S", "5", "5s", "-5S", "1.5S", "123456789H", "5é"] {
        assert_eq!(parse_timeout(text), None, "{text}");
    }
}
