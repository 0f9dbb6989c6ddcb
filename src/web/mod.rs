//! Plain HTTP on the gRPC port, through `judge` alone.

mod failure;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};

use crate::judge::{Caller, Error, Judge};

pub(crate) fn router(judge: Arc<Judge>) -> Router {
    Router::new().route("/metrics", get(metrics)).with_state(judge)
}

pub(crate) fn refusal(error: Error) -> Response {
    error.into_response()
}

async fn metrics(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
) -> Result<impl IntoResponse, Error> {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, format)], judge.render_metrics(&caller)?))
}
