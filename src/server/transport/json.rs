//! Serves any unary RPC as JSON over HTTP, as the Connect protocol has it: <https://connectrpc.com/docs/protocol>.
//! An RPC that streams a file takes JSON too, and replies with the bare file.

use bytes::Bytes;
use futures_util::TryStreamExt;
use http::{HeaderValue, Method, Request, Response, StatusCode, header};
use http_body::Frame;
use http_body_util::{BodyExt, Full, StreamBody};
use prost::Message;
use tonic::{Code, Status, body::Body};
use tonic_prost::ProstCodec;
use tower::ServiceExt;

use super::message::{Handler, PREFIX_BYTES, content_type, with_prefix};
use crate::wire::{FileChunk, JsonMethod, write_json_error};

const JSON: &str = "application/json";

/// Gives the refusal for a request to the API that is neither gRPC nor a POST of JSON.
pub(super) fn refuse_other_http(request: &Request<Body>) -> Option<Response<Body>> {
    let status = if request.method() != Method::POST {
        StatusCode::METHOD_NOT_ALLOWED
    } else if !content_type(request.headers()).to_ascii_lowercase().starts_with(JSON.as_bytes()) {
        StatusCode::UNSUPPORTED_MEDIA_TYPE
    } else {
        return None;
    };
    let mut response =
        refusal(Status::unimplemented("a call is a POST with `content-type: application/json`"));
    *response.status_mut() = status;
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("POST"));
    Some(response)
}

/// Has the gRPC `services` answer a request that is JSON.
pub(super) async fn answer(services: Handler, request: Request<Bytes>) -> Result<Response<Body>, Status> {
    let method = JsonMethod::at(request.uri().path()).ok_or_else(|| {
        Status::unimplemented("there is no such unary call; a stream needs gRPC or gRPC-Web")
    })?;
    if request.headers().get(header::CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
        return Err(Status::unimplemented("the only content-encoding for JSON is `identity`"));
    }
    let message = method.read_request(request.body())?;
    if method.streams_a_file() {
        return download(services, request.map(|_| message)).await;
    }
    let protobuf = with_prefix(&message.encode_to_vec());
    // The message takes many times the memory of its encoding, and the call may wait for long.
    drop(message);
    let Ok(reply) = services.oneshot(request.map(|_| Body::new(Full::new(protobuf)))).await;
    let (head, body) = reply.into_parts();
    let body = body.collect().await?;
    let status = Status::from_header_map(body.trailers().unwrap_or(&head.headers));
    if let Some(failure) = status.filter(|status| status.code() != Code::Ok) {
        return Err(failure);
    }
    let json = method.write_reply(body.to_bytes().get(PREFIX_BYTES..).unwrap_or_default())?;
    Ok(response(StatusCode::OK, json.into()))
}

/// An error after the first chunk breaks the reply off, which every HTTP client notices.
async fn download(
    services: Handler,
    request: Request<impl Message + 'static>,
) -> Result<Response<Body>, Status> {
    let path = request.uri().path().parse().map_err(|_| Status::unimplemented("there is no such call"))?;
    let mut client = tonic::client::Grpc::new(services);
    let Ok(()) = client.ready().await;
    let replies =
        client.server_streaming(tonic::Request::from_http(request), path, ProstCodec::default()).await?;
    let frames = replies.into_inner().map_ok(|reply: FileChunk| Frame::data(reply.chunk));
    let mut response = Response::new(Body::new(StreamBody::new(frames)));
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/octet-stream"));
    Ok(response)
}

pub(super) fn refusal(status: Status) -> Response<Body> {
    let (name, http_status) = match status.code() {
        Code::InvalidArgument => ("invalid_argument", StatusCode::BAD_REQUEST),
        Code::FailedPrecondition => ("failed_precondition", StatusCode::BAD_REQUEST),
        Code::Unauthenticated => ("unauthenticated", StatusCode::UNAUTHORIZED),
        Code::PermissionDenied => ("permission_denied", StatusCode::FORBIDDEN),
        Code::NotFound => ("not_found", StatusCode::NOT_FOUND),
        Code::AlreadyExists => ("already_exists", StatusCode::CONFLICT),
        Code::Aborted => ("aborted", StatusCode::CONFLICT),
        Code::ResourceExhausted => ("resource_exhausted", StatusCode::TOO_MANY_REQUESTS),
        Code::Internal => ("internal", StatusCode::INTERNAL_SERVER_ERROR),
        Code::Unimplemented => ("unimplemented", StatusCode::NOT_IMPLEMENTED),
        Code::Unavailable => ("unavailable", StatusCode::SERVICE_UNAVAILABLE),
        Code::DeadlineExceeded => ("deadline_exceeded", StatusCode::GATEWAY_TIMEOUT),
        _ => ("unknown", StatusCode::INTERNAL_SERVER_ERROR),
    };
    response(http_status, write_json_error(name, &status).into())
}

fn response(status: StatusCode, json: Bytes) -> Response<Body> {
    let mut response = Response::new(Body::new(Full::new(json)));
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(JSON));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
