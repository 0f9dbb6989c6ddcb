//! Sends the updates of leaderboard watchers.
//!
//! tonic would copy each update into a buffer of the watcher's own. So the body is made here, of bytes that the
//! watchers share, and goes round tonic in the reply's extensions.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use http::HeaderMap;
use http_body::Frame;
use http_body_util::StreamBody;
use tonic::{Status, body::Body};

use crate::{
    judge::{self, CallerKey, LeaderboardUpdate, Pace},
    limits::MAX_WATCH_BYTES_PER_SECOND,
    wire::{EncodedUpdate, UpdateEncoder},
};

/// A body that takes the place of the one that tonic makes.
#[derive(Clone)]
pub(crate) struct EncodedBody(Arc<parking_lot::Mutex<Body>>);

impl EncodedBody {
    pub fn put_in_place(mut response: http::Response<Body>) -> http::Response<Body> {
        if let Some(Self(body)) = response.extensions_mut().remove() {
            *response.body_mut() = std::mem::take(&mut *body.lock());
        }
        response
    }
}

#[derive(Default)]
pub(super) struct Watchers {
    encoder: UpdateEncoder,
    with_token: Pace<MAX_WATCH_BYTES_PER_SECOND>,
    without_token: Pace<MAX_WATCH_BYTES_PER_SECOND>,
}

impl Watchers {
    /// `updates` must end after an error, and in no other way.
    pub fn body(
        self: Arc<Self>,
        caller: CallerKey,
        updates: impl Stream<Item = judge::Result<LeaderboardUpdate>> + Send + 'static,
    ) -> EncodedBody {
        let frames =
            updates.then(move |update| self.clone().frames_of(update, caller)).flat_map(stream::iter);
        EncodedBody(Arc::new(Body::new(StreamBody::new(frames)).into()))
    }

    async fn frames_of(
        self: Arc<Self>,
        update: judge::Result<LeaderboardUpdate>,
        caller: CallerKey,
    ) -> Vec<Result<Frame<Bytes>, Status>> {
        let EncodedUpdate { own_part, shared_part } = match update {
            Ok(update) => self.encoder.encode(update),
            Err(error) => {
                let mut trailers = HeaderMap::new();
                return vec![
                    Status::from(error).add_header(&mut trailers).map(|()| Frame::trailers(trailers)),
                ];
            }
        };
        let pace = match caller {
            CallerKey::Admin | CallerKey::Named(_) | CallerKey::Token(_) | CallerKey::Account(_) => {
                &self.with_token
            }
            CallerKey::Address(_) => &self.without_token,
        };
        pace.wait_to_send(own_part.len() + shared_part.len()).await;
        [own_part, shared_part].into_iter().filter(|part| !part.is_empty()).map(Frame::data).map(Ok).collect()
    }
}
