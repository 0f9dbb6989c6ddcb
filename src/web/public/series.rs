//! One page of a series.

use std::{collections::BTreeSet, num::NonZeroU32, sync::Arc};

use axum::{
    Extension, Json,
    extract::{Query, State},
};
use serde::{Deserialize, Serialize};

use super::{attributes::Choice, paging::Paging};
use crate::{
    contest::{
        AttributeFilter, AttributeName, LeaderboardKind, Measure, NameSearch, SeriesRow, checked_text,
    },
    judge::{Caller, Judge, LeaderboardQuery, Result, Series, SeriesQuery},
    limits::{MAX_ROWS_PER_WEB_PAGE, MAX_SEARCH_CHARS, MAX_VALUES_PER_CHOICE},
    web::filter::Where,
    wire::read_which_series,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct Wanted {
    /// The contests' ids, separated by commas.
    contests: String,
    best: u32,
    scale: u32,
    season: String,
    r#where: Where,
    search: String,
    page: usize,
}

impl Wanted {
    fn query(&self, attributes: AttributeFilter) -> Result<SeriesQuery> {
        let contest_ids: Vec<_> =
            self.contests.split([',', ' ']).filter(|id| !id.is_empty()).map(str::to_owned).collect();
        let standings =
            LeaderboardQuery { attributes, ..LeaderboardQuery::of_everybody(LeaderboardKind::Public) };
        let which = read_which_series(self.season.clone(), &contest_ids, self.best, self.scale)?;
        Ok(SeriesQuery { which, standings })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct SeriesPage {
    title: Option<String>,
    best: Option<NonZeroU32>,
    scale_to: Option<NonZeroU32>,
    rounds: Vec<Round>,
    counts_solves: bool,
    /// A filter for each public attribute, in the order of each row's `attributes`.
    choices: Vec<Choice>,
    rows: Vec<Row>,
    paging: Paging,
}

#[derive(Serialize)]
struct Round {
    id: String,
    title: String,
    frozen: bool,
    withheld: bool,
}

#[derive(Serialize)]
struct Row {
    rank: u32,
    id: String,
    name: String,
    attributes: Vec<String>,
    total: u64,
    penalty: u64,
    /// A result for each round.
    results: Vec<Option<RoundResult>>,
}

#[derive(Serialize)]
struct RoundResult {
    score: u32,
    rank: u32,
    counted: bool,
}

impl SeriesPage {
    fn new(series: &Series, everybody: &[SeriesRow], search: &NameSearch, page: usize) -> Self {
        let heading = &series.heading;
        let found: Vec<_> =
            series.rows.iter().filter(|row| search.finds_name(&row.participant, &row.display_name)).collect();
        let paging = Paging::new(page, MAX_ROWS_PER_WEB_PAGE, found.len());
        let row = |row: &&SeriesRow| Row {
            rank: row.rank,
            id: row.participant.to_string(),
            name: row.display_name.clone(),
            attributes: row.attributes.values(&heading.public_attributes),
            total: row.total,
            penalty: row.penalty_minutes,
            results: (0..heading.rounds.len())
                .map(|round| row.result_in(round))
                .map(|result| {
                    result.map(|one| RoundResult {
                        score: one.score,
                        rank: one.rank,
                        counted: one.is_counted,
                    })
                })
                .collect(),
        };
        let rounds = heading.rounds.iter().cloned().map(|round| Round {
            id: round.contest_id,
            title: round.title,
            frozen: round.frozen,
            withheld: round.withheld,
        });
        Self {
            title: series.title.clone(),
            best: series.rules.best,
            scale_to: series.rules.scale_to,
            rounds: rounds.collect(),
            counts_solves: heading.measure == Measure::Solves,
            choices: heading.public_attributes.iter().map(|name| choice_of(name, everybody)).collect(),
            rows: found[paging.range()].iter().map(row).collect(),
            paging,
        }
    }
}

/// Returns an attribute's filter, which offers no values if there are too many to choose from.
fn choice_of(name: &AttributeName, rows: &[SeriesRow]) -> Choice {
    let values: BTreeSet<&str> =
        rows.iter().map(|row| row.attributes.value(name)).filter(|value| !value.is_empty()).collect();
    let offered = if values.len() <= MAX_VALUES_PER_CHOICE { values } else { BTreeSet::new() };
    Choice { name: name.to_string(), values: offered.into_iter().map(str::to_owned).collect() }
}

pub(in crate::web) async fn series_page(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Query(wanted): Query<Wanted>,
) -> Result<Json<SeriesPage>> {
    let search = NameSearch::new(&checked_text("search", wanted.search.clone(), MAX_SEARCH_CHARS)?);
    let everybody = judge.series(&caller, &wanted.query(AttributeFilter::default())?).await?.rows;
    let series = judge.series(&caller, &wanted.query(wanted.r#where.0.clone())?).await?;
    let page = judge.work_on_series(move || SeriesPage::new(&series, &everybody, &search, wanted.page));
    Ok(Json(page.await?))
}
