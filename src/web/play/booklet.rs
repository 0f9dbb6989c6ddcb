//! The booklet's cover and its sheets, which the booklet's page lays out for printing.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, Query, State},
};
use serde::{Deserialize, Serialize};

use super::{
    Editions,
    entry::ContestRules,
    sheet::{Sheet, SheetRequest},
};
use crate::{
    judge::{Booklet, Caller, Judge, Result},
    web::heading::Heading,
};

#[derive(Deserialize)]
pub(in crate::web) struct Whose {
    /// Whose booklet is wanted. Only the jury sets this.
    participant: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct Cover {
    contest: Heading,
    rules: ContestRules,
    owner: Option<Owner>,
    has_personal_puzzles: bool,
    problems: Vec<ListedProblem>,
}

#[derive(Serialize)]
struct ListedProblem {
    id: String,
    edition: String,
}

#[derive(Serialize)]
struct Owner {
    id: String,
    name: String,
}

pub(in crate::web) async fn booklet_cover(
    State(judge): State<Arc<Judge>>,
    Extension(editions): Extension<Editions>,
    Extension(caller): Extension<Caller>,
    Path(contest_id): Path<String>,
    Query(Whose { participant }): Query<Whose>,
) -> Result<Json<Cover>> {
    let Booklet { contest, owner } = judge.booklet(&caller, &contest_id, participant.as_deref())?;
    let settings = &contest.settings;
    let window = owner.as_ref().and_then(|owner| settings.window_of(owner));
    Ok(Json(Cover {
        contest: Heading::new(settings, judge.now()).within(window),
        rules: ContestRules::new(settings, owner.as_deref()),
        owner: owner.map(|owner| Owner { id: owner.id.to_string(), name: owner.display_name.clone() }),
        has_personal_puzzles: contest.problems().any(|(_, problem)| problem.secret.is_some()),
        problems: contest
            .counted_problems()
            .map(|(_, problem)| ListedProblem {
                id: problem.settings.id.to_string(),
                edition: editions.of(problem).name.clone(),
            })
            .collect(),
    }))
}

pub(in crate::web) async fn booklet_sheet(
    State(judge): State<Arc<Judge>>,
    Extension(editions): Extension<Editions>,
    Extension(caller): Extension<Caller>,
    Path((contest_id, problem_id)): Path<(String, String)>,
    Query(Whose { participant }): Query<Whose>,
) -> Result<Json<Sheet>> {
    judge.booklet(&caller, &contest_id, participant.as_deref())?;
    let request = SheetRequest { contest_id, problem_id, contestant_id: participant };
    Ok(Json(Sheet::read(&judge, &caller, &editions, request).await?))
}
