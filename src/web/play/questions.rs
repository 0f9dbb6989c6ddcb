//! A contestant's questions to the jury, and the answers that they may read.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use serde::Deserialize;

use super::require_contestant;
use crate::{
    judge::{Caller, ClarificationFilter, Judge, Result},
    web::{all_pages, question::Question},
};

pub(in crate::web) async fn questions(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
) -> Result<Json<Vec<Question>>> {
    require_contestant(&caller, &contest_id)?;
    let all = all_pages(|page| {
        judge.list_clarifications(&caller, &contest_id, &ClarificationFilter::default(), page)
    })?;
    Ok(Json(all.into_iter().map(Question::from).collect()))
}

#[derive(Deserialize)]
pub(in crate::web) struct SentQuestion {
    problem: Option<String>,
    text: String,
}

pub(in crate::web) async fn ask(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
    Json(SentQuestion { problem, text }): Json<SentQuestion>,
) -> Result<Json<Question>> {
    Ok(Json(judge.ask_question(&caller, contest_id, problem, text).await?.into()))
}
