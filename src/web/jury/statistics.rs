//! The figures behind the jury's plots.

use axum::{Json, extract::Query};
use serde::{Deserialize, Serialize};

use super::Office;
use crate::{
    contest::LeaderboardKind,
    judge::{LeaderboardQuery, Result},
    web::{filter::Where, heading::UnixMillis},
};

const PERIODS_PLOTTED: i64 = 60;

#[derive(Serialize)]
pub(in crate::web) struct Statistics {
    problems: Vec<ProblemFigures>,
    timeline: Vec<PeriodFigures>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ProblemFigures {
    id: String,
    contestants: u32,
    solvers: u32,
    tries: u32,
    first_solver: Option<String>,
    first_solver_name: Option<String>,
}

#[derive(Serialize)]
struct PeriodFigures {
    start: UnixMillis,
    accepted: u32,
    other: u32,
}

#[derive(Deserialize)]
pub(in crate::web) struct Among {
    #[serde(default)]
    r#where: Where,
}

pub(in crate::web) async fn statistics(
    office: Office,
    Query(among): Query<Among>,
) -> Result<Json<Statistics>> {
    let Office { judge, caller, contest_id } = &office;
    let query = LeaderboardQuery {
        attributes: among.r#where.0,
        ..LeaderboardQuery::of_everybody(LeaderboardKind::Unfrozen)
    };
    let problems =
        judge.statistics(caller, contest_id, &query)?.into_iter().flatten().map(|one| ProblemFigures {
            id: one.problem.to_string(),
            contestants: one.contestants,
            solvers: one.solvers,
            tries: one.tries,
            first_solver_name: one.first_solve.as_ref().map(|solve| office.name_of(&solve.participant)),
            first_solver: one.first_solve.map(|solve| solve.participant.to_string()),
        });
    let timeline =
        judge.timeline(caller, contest_id, &query.attributes, PERIODS_PLOTTED)?.into_iter().map(|period| {
            PeriodFigures {
                start: period.start.into(),
                accepted: period.accepted_count,
                other: period.other_count,
            }
        });
    Ok(Json(Statistics { problems: problems.collect(), timeline: timeline.collect() }))
}
