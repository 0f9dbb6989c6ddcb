//! The home page.

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension,
    extract::{Query, State},
    response::Html,
};

use crate::{
    contest::{ContestSettings, Moment},
    judge::{Caller, Judge, Page, PageRequest, Result},
    web::{render, time_text::countdown_text},
};

#[derive(Template)]
#[template(path = "contests.html", config = "src/web/askama.toml")]
struct ContestList {
    contests: Page<ContestSettings>,
    now: Moment,
}

impl ContestList {
    fn countdown(&self, contest: &ContestSettings) -> String {
        countdown_text(contest, self.now)
    }
}

#[derive(serde::Deserialize)]
pub(in crate::web) struct ListQuery {
    /// A page token.
    #[serde(default)]
    after: String,
}

pub(in crate::web) async fn contest_list(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Query(query): Query<ListQuery>,
) -> Result<Html<String>> {
    let contests =
        judge.list_contests(&caller, &PageRequest { token: query.after, ..PageRequest::default() })?;
    render(&ContestList { contests, now: judge.now() })
}

/// The id of the contest that the caller competes in, or else an empty text.
pub(in crate::web) async fn own_contest(Extension(caller): Extension<Caller>) -> String {
    caller.as_contestant().map(|contestant| contestant.contest.to_string()).unwrap_or_default()
}
