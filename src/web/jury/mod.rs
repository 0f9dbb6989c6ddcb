//! What the jury's page asks for and does. Each handler calls the same use case as its RPC.

mod actions;
mod exports;
mod lists;
mod overview;
mod report;
mod statistics;
mod submissions;

use std::sync::Arc;

use axum::{
    Extension, Json, RequestPartsExt,
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};

pub(super) use self::{
    actions::act,
    exports::export,
    lists::{announcements, audit, copies, people, questions},
    overview::overview,
    statistics::{statistics, tests},
    submissions::{submission, submissions},
};
use crate::judge::{Caller, Judge, Page, PageRequest};

const ITEMS_PER_PAGE: i32 = 50;

/// A request by the admin or a juror of the contest in its path. Anybody else's is refused before its body is read.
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

    /// An id may be made up, and a name somebody else's too.
    fn label_of(&self, id: &str) -> String {
        let name = self.name_of(id);
        if name == id { name } else { format!("{name} ({id})") }
    }
}

/// One page of a list.
#[derive(Serialize)]
pub(super) struct Listed<T> {
    items: Vec<T>,
    /// The `after` that asks for the next page. It is empty on the last.
    next: String,
}

fn listed<T>(page: Page<T>) -> Json<Listed<T>> {
    Json(Listed { items: page.items, next: page.next_token })
}

fn page_after(token: String) -> PageRequest {
    PageRequest { size: ITEMS_PER_PAGE, token }
}
