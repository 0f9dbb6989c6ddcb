//! Serves any unary RPC as JSON over HTTP, as the Connect protocol has it: <https://connectrpc.com/docs/protocol>.

use bytes::Bytes;
use http::{HeaderValue, Method, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, Full};
use tonic::{Code, Status, body::Body};
use tower::ServiceExt;

use super::{
    handler::{Handler, content_type},
    message::{PREFIX_BYTES, with_prefix},
};
use crate::wire::{JsonMethod, write_json_error};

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
    let message = with_prefix(&method.read_request(request.body())?);
    let Ok(reply) = services.oneshot(request.map(|_| Body::new(Full::new(message)))).await;
    let (head, body) = reply.into_parts();
    let body = body.collect().await?;
    let status = Status::from_header_map(body.trailers().unwrap_or(&head.headers));
    if let Some(failure) = status.filter(|status| status.code() != Code::Ok) {
        return Err(failure);
    }
    let json = method.write_reply(body.to_bytes().get(PREFIX_BYTES..).unwrap_or_default())?;
    Ok(response(StatusCode::OK, json.into()))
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
