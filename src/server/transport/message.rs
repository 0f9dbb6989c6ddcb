//! What the protocols share: the types in which they answer, and the framing of a request's message.

use std::{convert::Infallible, pin::Pin};

use bytes::Bytes;
use http::{HeaderMap, HeaderValue, Request, Response, header};
use http_body_util::BodyExt;
use tonic::{Status, body::Body};
use tower::util::BoxCloneSyncService;

use crate::{contest::Invalid, judge::Error};

/// A message starts with a byte that says whether it is compressed, and four that give its length.
pub(super) const PREFIX_BYTES: usize = 5;
/// gzip cannot compress by more than this factor.
const MAX_GZIP_RATIO: usize = 1_032;

/// Fails as soon as the body is longer than a message of `max_bytes` can be.
pub(super) async fn receive(mut body: Body, max_bytes: usize) -> Result<Bytes, Status> {
    let mut received = Vec::new();
    while let Some(frame) = body.frame().await {
        received.extend_from_slice(frame?.data_ref().map_or(&[], |data| data));
        if received.len() > PREFIX_BYTES + max_bytes {
            return Err(Error::TooLarge(max_bytes).into());
        }
    }
    Ok(received.into())
}

/// The most bytes that the message in `body` can have once it is decompressed.
///
/// A body with several messages is refused, since tonic would decompress them all.
pub(super) fn largest_size(body: &[u8], max_bytes: usize) -> Result<usize, Error> {
    let not_one = || Invalid::new("request", "is not one whole message");
    let (&[is_compressed, length @ ..], message) =
        body.split_first_chunk::<PREFIX_BYTES>().ok_or_else(not_one)?;
    match u32::from_be_bytes(length) as usize {
        length if length > max_bytes => Err(Error::TooLarge(max_bytes)),
        length if length != message.len() => Err(not_one().into()),
        length if is_compressed == 0 => Ok(length),
        length => Ok(length.saturating_mul(MAX_GZIP_RATIO).min(max_bytes)),
    }
}

pub(super) fn with_prefix(message: &[u8]) -> Bytes {
    [&[0][..], &(message.len() as u32).to_be_bytes(), message].concat().into()
}

/// The error is `Infallible` because a refusal is a response like any other.
pub(super) type Handler = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;

pub(super) type ResponseFuture = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>;

/// The `content-type` header, or nothing if there is none.
pub(super) fn content_type(headers: &HeaderMap) -> &[u8] {
    headers.get(header::CONTENT_TYPE).map_or(&[], HeaderValue::as_bytes)
}
