//! Decides which other sites' pages may call the API, or show a leaderboard in a frame.

use std::time::Duration;

use http::{HeaderName, HeaderValue, Method};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::{server::Error, web::Embedders};

/// The response headers that a page needs in order to read a gRPC error.
const EXPOSED_HEADERS: [&str; 3] = ["grpc-status", "grpc-message", "grpc-status-details-bin"];
/// How long a browser may remember that a call is allowed.
const PREFLIGHT_MAX_AGE: Duration = Duration::from_hours(2);

/// Gives `None` if no origin is allowed. The origin `*` allows them all.
pub(in crate::server) fn cors_layer(origins: &[String]) -> Result<Option<CorsLayer>, Error> {
    if origins.is_empty() {
        return Ok(None);
    }
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        let parsed: Result<Vec<_>, _> = origins.iter().map(|origin| parse_origin(origin)).collect();
        AllowOrigin::list(parsed?)
    };
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(EXPOSED_HEADERS.map(HeaderName::from_static))
        .max_age(PREFLIGHT_MAX_AGE);
    Ok(Some(layer))
}

pub(in crate::server) fn embedders(origins: &[String]) -> Result<Embedders, Error> {
    for origin in origins.iter().filter(|origin| *origin != "*") {
        parse_origin(origin)?;
    }
    Ok(Embedders(origins.iter().map(|origin| origin.trim_end_matches('/').to_owned()).collect()))
}

fn parse_origin(origin: &str) -> Result<HeaderValue, Error> {
    let origin = origin.trim_end_matches('/');
    let is_scheme_and_host =
        origin.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains('/'))
            && !origin.contains([' ', ';', ',', '\'']);
    match HeaderValue::from_str(origin) {
        Ok(value) if is_scheme_and_host => Ok(value),
        _ => Err(Error::config(format!("`{origin}` is not an origin, such as https://example.org"))),
    }
}
