//! The pages and the metrics, served on the gRPC port and through `judge` alone.
//!
//! A page's script sends the token in a header, as any client does. There are no cookies, so another
//! site cannot make a browser act for a contestant.
//!
//! `public` and `play` each have their own templates and scripts. Those directly in this folder are shared.

mod assets;
mod failure;
mod play;
mod public;
mod time_text;

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension, Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderValue, header},
    middleware::map_response,
    response::{Html, IntoResponse, Response},
    routing::get,
};

use crate::{
    judge::{Caller, Error, Judge, Result},
    limits::MAX_REQUEST_BYTES,
};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                                       img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A path under `/parts` is fetched by a page's script, and is no page itself.
pub(crate) fn router(judge: Arc<Judge>) -> Router {
    Router::new()
        .route("/", get(public::contest_list))
        .route("/contests/{id}", get(public::leaderboard_page))
        .route("/parts/{id}/board", get(public::leaderboard_update))
        .route("/parts/whose", get(public::own_contest))
        .route("/contests/{id}/play", get(play::page))
        .route("/parts/{id}/desk", get(play::desk))
        .route("/parts/{id}/problems/{problem}", get(play::problem).post(play::submit))
        .route("/assets/{file}", get(assets::serve))
        .route("/metrics", get(metrics))
        .fallback(async || failure::no_such_page())
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(map_response(async |response| with_security_headers(response)))
        .with_state(judge)
}

/// The response to a request that is refused before it reaches the router.
pub(crate) fn refusal(error: Error) -> Response {
    with_security_headers(error.into_response())
}

fn with_security_headers(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn render(template: &impl Template) -> Result<Html<String>> {
    template.render().map(Html).map_err(|error| Error::Internal(error.to_string()))
}

async fn metrics(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
) -> Result<impl IntoResponse> {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, content_type)], judge.render_metrics(&caller)?))
}
