//! Which other sites' pages may make gRPC-Web calls.

use std::time::Duration;

use http::{HeaderName, HeaderValue, Method};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::Error;

pub(super) fn layer(origins: &[String]) -> Result<Option<CorsLayer>, Error> {
    let parse = |origin: &String| {
        let origin = origin.trim_end_matches('/');
        let is_origin =
            origin.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains('/'));
        let refusal = || Error::config(format!("`{origin}` is not an origin, such as https://example.org"));
        HeaderValue::from_str(origin).ok().filter(|_| is_origin).ok_or_else(refusal)
    };
    let allowed = match origins {
        [] => return Ok(None),
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().map(parse).collect::<Result<Vec<_>, _>>()?),
    };
    let exposed = ["grpc-status", "grpc-message", "grpc-status-details-bin"].map(HeaderName::from_static);
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request());
    Ok(Some(layer.expose_headers(exposed).max_age(Duration::from_hours(2))))
}
