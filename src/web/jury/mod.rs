//! The routes of the jury's page: its feed, a submission in full, and the statistics.

mod overview;
mod statistics;
mod submissions;

use std::sync::Arc;

use axum::{
    Extension, RequestPartsExt,
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Response},
};
use serde::Deserialize;

pub(super) use self::{
    overview::overview,
    statistics::statistics,
    submissions::{submission, whole_test},
};
use crate::judge::{Caller, Judge};

/// A request by the admin or a juror of the contest in the path. Extraction refuses anybody else.
pub(super) struct Office {
    judge: Arc<Judge>,
    caller: Caller,
    contest_id: String,
}

#[derive(Deserialize)]
struct ContestPath {
    id: String,
}

impl FromRequestParts<Arc<Judge>> for Office {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, judge: &Arc<Judge>) -> Result<Self, Response> {
        let Extension(caller) = request.extract().await.map_err(IntoResponse::into_response)?;
        let Path(ContestPath { id }) = request.extract().await.map_err(IntoResponse::into_response)?;
        judge.require_official_of(&caller, &id).map_err(IntoResponse::into_response)?;
        Ok(Self { judge: judge.clone(), caller, contest_id: id })
    }
}

impl Office {
    fn name_of(&self, id: &str) -> String {
        let found = self.judge.get_participant(&self.caller, &self.contest_id, id);
        found.map_or_else(|_| id.to_owned(), |participant| participant.display_name.clone())
    }
}
