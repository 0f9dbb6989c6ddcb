//! Keeps an open page up to date, through one response that does not end.
//!
//! Each second the response carries any changes, followed by the server's time. So a page that hears nothing knows that
//! its connection is lost. When a viewer's access ends, the response ends too, and the page learns why by reconnecting.

mod feed;

use std::convert::Infallible;

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use futures_util::{StreamExt, stream};

pub(super) use self::feed::{Feed, Parts, SeenEdition};
use super::heading::UnixMillis;
use crate::judge::{Result, Watcher};

/// What one viewer is watching.
pub(super) trait Source: Send + 'static {
    /// Checks the watcher's access, and returns the frames that bring them up to date.
    fn look(&mut self, watcher: &Watcher) -> impl Future<Output = Result<Vec<Bytes>>> + Send;
}

#[derive(serde::Serialize)]
struct Time {
    now: UnixMillis,
}

/// Streams `source` to the watcher. If the first look fails, returns its error instead.
pub(super) async fn serve(mut watcher: Watcher, mut source: impl Source) -> Result<Response> {
    let first = next_chunk(&mut watcher, &mut source).await?;
    let rest = stream::unfold((watcher, source), async |(mut watcher, mut source)| {
        Some((next_chunk(&mut watcher, &mut source).await.ok()?, (watcher, source)))
    });
    let body = Body::from_stream(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>));
    // `x-accel-buffering` keeps nginx from buffering the frames.
    let headers = [(header::CONTENT_TYPE.as_str(), "application/octet-stream"), ("x-accel-buffering", "no")];
    Ok((headers, body).into_response())
}

async fn next_chunk(watcher: &mut Watcher, source: &mut impl Source) -> Result<Vec<u8>> {
    let _turn = watcher.next_turn().await?;
    let mut frames = source.look(watcher).await?;
    frames.push(feed::frame_of(&Time { now: watcher.judge.now().into() }));
    Ok(frames.concat())
}
