//! The pages, and the metrics, on the gRPC port and through `judge` alone.
//!
//! A page's script sends the token in a header, as any client does. There are no cookies, so another
//! site has nothing to make a browser send.

mod board;
mod failure;
mod play;
mod plot;

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension, Router,
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};

use crate::{
    contest::{ContestSettings, Moment, Role},
    judge::{Caller, Error, Judge, Page, Result},
    limits::MAX_REQUEST_BYTES,
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Judged = State<Arc<Judge>>;
type Called = Extension<Caller>;

pub(crate) fn router(judge: Arc<Judge>) -> Router {
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    let script = |text| asset("text/javascript; charset=utf-8", text);
    Router::new()
        .route("/", get(contests))
        .route("/contests/{id}", get(async |Path(id)| render(&BoardPage { id })))
        .route("/contests/{id}/play", get(async |Path(id)| render(&PlayPage { id })))
        .route("/parts/{id}/board", get(board::part))
        .route("/parts/{id}/desk", get(play::desk))
        .route("/parts/{id}/problems/{problem}", get(play::problem))
        .route("/parts/{id}/problems/{problem}", post(play::submit))
        .route("/parts/whose", get(own_contest))
        .route("/assets/style.css", asset("text/css; charset=utf-8", include_str!("assets/style.css")))
        .route("/assets/common.js", script(include_str!("assets/common.js")))
        .route("/assets/board.js", script(include_str!("assets/board.js")))
        .route("/assets/play.js", script(include_str!("assets/play.js")))
        .route("/assets/problem.js", script(include_str!("assets/problem.js")))
        .route("/assets/draft.js", script(include_str!("assets/draft.js")))
        .route("/assets/grid.js", script(include_str!("assets/grid.js")))
        .route("/assets/home.js", script(include_str!("assets/home.js")))
        .route("/metrics", get(metrics))
        .fallback(async || (StatusCode::NOT_FOUND, "there is no such page"))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(map_response(async |response| guarded(response)))
        .with_state(judge)
}

pub(crate) fn refusal(error: Error) -> Response {
    guarded(error.into_response())
}

fn guarded(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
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

/// `H:MM:SS`, with the days before it if there are any.
fn length(millis: i64) -> String {
    let seconds = millis.max(0) / 1_000;
    let days = if seconds >= 86_400 { format!("{}d ", seconds / 86_400) } else { String::new() };
    format!("{days}{}:{:02}:{:02}", seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60)
}

fn clock(contest: &ContestSettings, now: Moment) -> String {
    match now {
        _ if now < contest.start => format!("starts in {}", length(contest.start.millis_since(now))),
        _ if now < contest.end => format!("{} left", length(contest.end.millis_since(now))),
        _ => "ended".to_owned(),
    }
}

/// These two hold nothing of a contest, which may need the token that their scripts have.
#[derive(Template)]
#[template(path = "board_page.html", config = "src/web/askama.toml")]
struct BoardPage {
    id: String,
}

#[derive(Template)]
#[template(path = "play_page.html", config = "src/web/askama.toml")]
struct PlayPage {
    id: String,
}

#[derive(Template)]
#[template(path = "contests.html", config = "src/web/askama.toml")]
struct Contests {
    contests: Vec<(String, ContestSettings)>,
    next: String,
}

#[derive(serde::Deserialize)]
struct After {
    #[serde(default)]
    after: String,
}

async fn contests(
    State(judge): Judged,
    Extension(caller): Called,
    Query(After { after }): Query<After>,
) -> Result<Html<String>> {
    let found = judge
        .list_contests(&caller, &Page { size: 0, token: after })?
        .map(|contest| (clock(&contest, judge.now()), contest));
    render(&Contests { contests: found.items, next: found.next_token })
}

/// Empty unless the caller is a contestant.
async fn own_contest(Extension(caller): Called) -> String {
    match caller {
        Caller::Member(seat) if seat.participant.role == Role::Contestant => seat.contest.to_string(),
        _ => String::new(),
    }
}

async fn metrics(State(judge): Judged, Extension(caller): Called) -> Result<impl IntoResponse> {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, format)], judge.render_metrics(&caller)?))
}
