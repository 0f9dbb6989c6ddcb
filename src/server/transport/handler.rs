//! What the protocols share: the types in which they answer, and the header that tells them apart.

use std::{convert::Infallible, pin::Pin};

use http::{HeaderMap, HeaderValue, Request, Response, header};
use tonic::body::Body;
use tower::util::BoxCloneSyncService;

/// The error is `Infallible` because a refusal is a response like any other.
pub(super) type Handler = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;

pub(super) type ResponseFuture = Pin<Box<dyn Future<Output = Result<Response<Body>, Infallible>> + Send>>;

/// The `content-type` header, or nothing if there is none.
pub(super) fn content_type(headers: &HeaderMap) -> &[u8] {
    headers.get(header::CONTENT_TYPE).map_or(&[], HeaderValue::as_bytes)
}
