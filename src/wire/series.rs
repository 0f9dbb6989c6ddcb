//! Series and seasons.

use super::{read_filter, read_leaderboard_query, v1};
use crate::{
    contest::{
        AttributeName, Attributes, Invalid, Measure, ParticipantId, RoundHeading, RoundResult, Season,
        SeriesHeading, SeriesRow, SeriesRules,
    },
    judge::{SeriesPage, SeriesQuery, WhichSeries},
};

impl TryFrom<v1::GetSeriesRequest> for SeriesQuery {
    type Error = Invalid;

    fn try_from(request: v1::GetSeriesRequest) -> Result<Self, Invalid> {
        let filter = read_filter(&request.attributes, &request.any_of)?;
        let standings = read_leaderboard_query(request.unfrozen, filter, request.submitted_only);
        let which =
            read_which_series(request.season_id, &request.contest_ids, request.best, request.scale_to)?;
        Ok(Self { which, standings })
    }
}

pub(crate) fn read_which_series(
    season_id: String,
    contest_ids: &[String],
    best: u32,
    scale_to: u32,
) -> Result<WhichSeries, Invalid> {
    if season_id.is_empty() {
        return SeriesRules::new(contest_ids, best, scale_to).map(WhichSeries::Stated);
    }
    if !contest_ids.is_empty() || best > 0 || scale_to > 0 {
        return Err(Invalid::new("season_id", "a season has its own contests, `best` and `scale_to`"));
    }
    Ok(WhichSeries::Season(season_id))
}

impl TryFrom<v1::Season> for Season {
    type Error = Invalid;

    fn try_from(season: v1::Season) -> Result<Self, Invalid> {
        Self::new(
            &season.id,
            season.title,
            SeriesRules::new(&season.contest_ids, season.best, season.scale_to)?,
        )
    }
}

impl From<&Season> for v1::Season {
    fn from(Season { id, title, rules }: &Season) -> Self {
        Self {
            id: id.to_string(),
            title: title.clone(),
            contest_ids: rules.contest_ids.iter().map(ToString::to_string).collect(),
            best: rules.best.map_or(0, Into::into),
            scale_to: rules.scale_to.map_or(0, Into::into),
        }
    }
}

impl From<SeriesPage> for v1::GetSeriesResponse {
    fn from(SeriesPage { whole, rows }: SeriesPage) -> Self {
        Self {
            next_page_token: rows.next_token,
            total_rows: whole.rows.len() as u32,
            ..write_series(&whole.heading, rows.items)
        }
    }
}

pub(crate) fn write_series(heading: &SeriesHeading, rows: Vec<SeriesRow>) -> v1::GetSeriesResponse {
    let write_round = |RoundHeading { contest_id, title, frozen, withheld }| v1::SeriesContest {
        contest_id,
        title,
        frozen,
        withheld,
    };
    v1::GetSeriesResponse {
        total_rows: rows.len() as u32,
        rows: rows.into_iter().map(|row| write_row(row, &heading.rounds)).collect(),
        next_page_token: String::new(),
        contests: heading.rounds.iter().cloned().map(write_round).collect(),
        counts_solves: heading.measure == Measure::Solves,
        public_attributes: heading.public_attributes.iter().map(ToString::to_string).collect(),
    }
}

fn write_row(row: SeriesRow, rounds: &[RoundHeading]) -> v1::SeriesRow {
    let write_result = |result: &RoundResult| {
        Some(v1::SeriesResult {
            contest_id: rounds.get(result.round)?.contest_id.clone(),
            rank: result.rank,
            score: result.score,
            penalty_minutes: result.penalty_minutes,
            counted: result.is_counted,
        })
    };
    v1::SeriesRow {
        rank: row.rank,
        participant_id: row.participant.to_string(),
        display_name: row.display_name,
        total: row.total,
        penalty_minutes: row.penalty_minutes,
        results: row.results.iter().filter_map(write_result).collect(),
        attributes: row.attributes.to_stated(),
    }
}

impl v1::GetSeriesResponse {
    pub(crate) fn read_heading(&self) -> Result<SeriesHeading, Invalid> {
        let read_round = |v1::SeriesContest { contest_id, title, frozen, withheld }| RoundHeading {
            contest_id,
            title,
            frozen,
            withheld,
        };
        let names = self.public_attributes.iter().map(|name| AttributeName::parse("public_attributes", name));
        Ok(SeriesHeading {
            rounds: self.contests.iter().cloned().map(read_round).collect(),
            measure: if self.counts_solves { Measure::Solves } else { Measure::Points },
            public_attributes: names.collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn read_rows(&self) -> Result<Vec<SeriesRow>, Invalid> {
        let read_result = |result: &v1::SeriesResult| {
            Some(RoundResult {
                round: self.contests.iter().position(|contest| contest.contest_id == result.contest_id)?,
                rank: result.rank,
                score: result.score,
                penalty_minutes: result.penalty_minutes,
                is_counted: result.counted,
            })
        };
        let read_row = |row: &v1::SeriesRow| {
            Ok(SeriesRow {
                rank: row.rank,
                participant: ParticipantId::parse("participant_id", &row.participant_id)?,
                display_name: row.display_name.clone(),
                attributes: Attributes::new(&row.attributes)?,
                total: row.total,
                penalty_minutes: row.penalty_minutes,
                results: row.results.iter().filter_map(read_result).collect(),
            })
        };
        self.rows.iter().map(read_row).collect()
    }
}
