//! A shortcut past tonic for the commonest call: a small `Submit` that arrives in one piece.
//!
//! It gives what the general way would. Any other request, and any that cannot be decoded, takes that way.

use bytes::Bytes;
use futures_util::stream;
use http::{HeaderMap, HeaderValue, Response, header};
use http_body::Frame;
use http_body_util::StreamBody;
use tonic::{Status, body::Body, metadata::GRPC_CONTENT_TYPE};

use super::Api;
use crate::{
    judge::Caller,
    wire::{decode_small, framed, v1},
};

pub(crate) struct PlainSubmit(v1::SubmitRequest);

impl PlainSubmit {
    pub fn read(frame: &[u8]) -> Option<Self> {
        decode_small(frame).map(Self)
    }
}

impl Api {
    pub async fn submit_plain(
        &self,
        caller: &Caller,
        PlainSubmit(request): PlainSubmit,
    ) -> Result<Response<Body>, Status> {
        let reply = self.take_submission(caller, request, self.judge.read_time()).await?;
        let trailers = HeaderMap::from_iter([(Status::GRPC_STATUS, HeaderValue::from_static("0"))]);
        let frames = [Frame::data(Bytes::from(framed(&reply))), Frame::trailers(trailers)];
        let mut response =
            Response::new(Body::new(StreamBody::new(stream::iter(frames.map(Ok::<_, Status>)))));
        response.headers_mut().insert(header::CONTENT_TYPE, GRPC_CONTENT_TYPE);
        Ok(response)
    }
}
