//! The pages and the metrics, served on the gRPC port and through `judge` alone.
//!
//! A page's script sends the token in a header, as any client does. There are no cookies, so another site cannot make a
//! browser act for a contestant or a juror.
//!
//! A page acts through the API. This module serves only its files, its live feed, and the data that must be prepared
//! for it, such as a problem's sheet. The page's script draws that data in the reader's language.
//!
//! `public`, `play`, `jury` and `admin` each have their own scripts, and the files directly in this folder are shared. `live`
//! keeps an open page up to date.

mod assets;
mod failure;
mod filter;
mod findings;
mod heading;
mod jury;
mod live;
mod play;
mod public;
mod shell;
mod shown_test;
mod submission;
mod variant;
#[cfg(test)]
mod words;

use std::sync::{Arc, LazyLock};

use axum::{
    Extension, Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderValue, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::{get, post},
};

use crate::{
    judge::{Caller, Error, Judge, Page, PageRequest, Result, for_each_page},
    limits::MAX_REQUEST_BYTES,
};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                                       img-src data:; base-uri 'none'; form-action 'none'";

/// The origins whose pages may show a leaderboard or a series in a frame.
#[derive(Default)]
pub(crate) struct Embedders(pub Vec<String>);

impl Embedders {
    fn policy(&self) -> HeaderValue {
        let ancestors = if self.0.is_empty() { "'none'".to_owned() } else { self.0.join(" ") };
        let policy = format!("{CONTENT_SECURITY_POLICY}; frame-ancestors {ancestors}");
        HeaderValue::try_from(policy)
            .unwrap_or(HeaderValue::from_static("default-src 'none'; frame-ancestors 'none'"))
    }
}

static USUAL_POLICY: LazyLock<HeaderValue> = LazyLock::new(|| Embedders::default().policy());

/// Builds the routes. The paths under `/live` and `/parts` are not pages, but data that a page's script fetches.
pub(crate) fn router(judge: Arc<Judge>, embedders: &Embedders) -> Router {
    let policy = embedders.policy();
    let embeddable = map_response(move |page: Response| {
        std::future::ready(([(header::CONTENT_SECURITY_POLICY, policy.clone())], page))
    });
    Router::new()
        .route("/", get(shell::home))
        .route("/admin", get(shell::admin))
        .route("/admin/{id}", get(shell::setup))
        .route("/contests/{id}", get(shell::leaderboard).layer(embeddable.clone()))
        .route("/contests/{id}/play", get(shell::play))
        .route("/contests/{id}/jury", get(shell::jury))
        .route("/contests/{id}/booklet", get(shell::booklet))
        .route("/series", get(shell::series).layer(embeddable))
        .route("/live/contests", get(public::contest_list))
        .route("/live/contests/{id}/board", get(public::leaderboard))
        .route("/live/contests/{id}/desk", get(play::desk))
        .route("/live/contests/{id}/jury", get(jury::overview))
        .route("/parts/series", get(public::series_page))
        .route("/parts/{id}/attributes", get(public::attribute_choices))
        .route("/parts/{id}/registration", get(play::registration_form))
        .route("/parts/{id}/booklet", get(play::booklet_cover))
        .route("/parts/{id}/booklet/{problem}", get(play::booklet_sheet))
        .route("/parts/{id}/problems/{problem}/sheet", get(play::sheet))
        .route("/parts/{id}/problems/{problem}/reading", post(play::read_answer))
        .route("/parts/{id}/problems/{problem}/trial", post(play::try_program))
        .route("/parts/{id}/submissions", get(play::history))
        .route("/parts/{id}/submissions/{submission}", get(play::submission))
        .route("/parts/{id}/jury/submissions/{submission}", get(jury::submission))
        .route("/parts/{id}/jury/submissions/{submission}/tests/{test}", get(jury::whole_test))
        .route("/parts/{id}/jury/statistics", get(jury::statistics))
        .route("/assets/{file}", get(assets::serve))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback(async || failure::no_such_page())
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(Extension(play::Editions::default()))
        .layer(Extension(public::ContestLists::default()))
        .layer(Extension(public::Leaderboards::default()))
        .layer(map_response(async |response| with_security_headers(failure::in_own_words(response))))
        .with_state(judge)
}

/// Returns the response to a request that is refused before it reaches the router.
pub(crate) fn refusal(error: Error) -> Response {
    with_security_headers(error.into_response())
}

fn with_security_headers(mut response: Response) -> Response {
    let headers = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().entry(header::CONTENT_SECURITY_POLICY).or_insert(USUAL_POLICY.clone());
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Collects the items of every page of a listing.
fn all_pages<T>(list: impl Fn(&PageRequest) -> Result<Page<T>>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for_each_page(list, |page| {
        items.extend(page);
        Ok(())
    })?;
    Ok(items)
}

async fn health(State(judge): State<Arc<Judge>>) -> (http::StatusCode, &'static str) {
    match judge.is_healthy() {
        true => (http::StatusCode::OK, "SERVING\n"),
        false => (http::StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING\n"),
    }
}

async fn metrics(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
) -> Result<impl IntoResponse> {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, content_type)], judge.render_metrics(&caller)?))
}
