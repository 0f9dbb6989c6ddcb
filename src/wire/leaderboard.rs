//! Leaderboards and statistics.

use std::collections::BTreeMap;

use super::{OnWire, optional_moment, v1};
use crate::{
    contest::{
        AttributeFilter, Attributes, CellView, Invalid, LeaderboardKind, ParticipantId, ProblemStatistics,
        RowView, StatedAttributes, TestStatistics, VerdictCount,
    },
    judge::{LeaderboardPage, LeaderboardQuery},
};

fn read_leaderboard_kind(unfrozen: bool) -> LeaderboardKind {
    if unfrozen { LeaderboardKind::Unfrozen } else { LeaderboardKind::Public }
}

/// The `any_of` of a request.
pub(crate) type WireFilter = BTreeMap<String, v1::AttributeValues>;

pub(crate) fn read_filter(
    attributes: &StatedAttributes,
    any_of: &WireFilter,
) -> Result<AttributeFilter, Invalid> {
    let single = attributes.iter().map(|(name, value)| (name.clone(), vec![value.clone()]));
    AttributeFilter::new(single.chain(any_of.iter().map(|(name, list)| (name.clone(), list.values.clone()))))
}

pub(crate) fn read_leaderboard_query(
    unfrozen: bool,
    attributes: AttributeFilter,
    submitted_only: bool,
) -> LeaderboardQuery {
    LeaderboardQuery {
        attributes,
        submitted_only,
        ..LeaderboardQuery::of_everybody(read_leaderboard_kind(unfrozen))
    }
}

impl From<LeaderboardPage> for v1::GetLeaderboardResponse {
    fn from(LeaderboardPage { whole, rows }: LeaderboardPage) -> Self {
        let problem_ids = whole.leaderboard.problem_ids();
        Self {
            rows: rows.items.into_iter().map(|row| write_row(row, &problem_ids)).collect(),
            next_page_token: rows.next_token,
            version: whole.version,
            frozen: whole.frozen,
            withheld: whole.withheld,
            total_rows: whole.leaderboard.len() as u32,
            problem_ids,
        }
    }
}

pub(crate) fn write_row(row: RowView, problem_ids: &[String]) -> v1::LeaderboardRow {
    v1::LeaderboardRow {
        rank: row.rank,
        participant_id: String::from(&*row.participant),
        display_name: row.display_name,
        solved: row.solved,
        penalty_minutes: row.penalty_minutes,
        points: row.points,
        bonus_points: row.bonus,
        cells: row.cells.into_iter().zip(problem_ids).map(|(cell, id)| write_cell(cell, id)).collect(),
        attributes: row.attributes.to_stated(),
        tie_break_time: row.last_solve.map(Into::into),
    }
}

fn write_cell(cell: CellView, problem_id: &str) -> v1::LeaderboardCell {
    v1::LeaderboardCell {
        problem_id: problem_id.to_owned(),
        tries: cell.tries,
        pending: cell.pending,
        solved: cell.solve_minute.is_some(),
        solve_minute: cell.solve_minute,
        first_to_solve: cell.first_to_solve,
        points: cell.points,
    }
}

impl TryFrom<v1::LeaderboardRow> for RowView {
    type Error = Invalid;

    fn try_from(row: v1::LeaderboardRow) -> Result<Self, Invalid> {
        Ok(Self {
            rank: row.rank,
            participant: ParticipantId::parse("participant_id", &row.participant_id)?,
            display_name: row.display_name,
            solved: row.solved,
            penalty_minutes: row.penalty_minutes,
            points: row.points,
            bonus: row.bonus_points,
            attributes: Attributes::new(&row.attributes)?,
            last_solve: optional_moment("tie_break_time", row.tie_break_time)?,
            cells: row.cells.into_iter().map(Into::into).collect(),
        })
    }
}

impl From<v1::LeaderboardCell> for CellView {
    fn from(cell: v1::LeaderboardCell) -> Self {
        let v1::LeaderboardCell { tries, pending, points, solve_minute, first_to_solve, .. } = cell;
        Self { tries, pending, points, solve_minute, first_to_solve }
    }
}

impl From<ProblemStatistics> for v1::ProblemStatistics {
    fn from(statistics: ProblemStatistics) -> Self {
        let first_solve = statistics.first_solve.as_ref();
        Self {
            problem_id: statistics.problem.to_string(),
            contestants: statistics.contestants,
            solvers: statistics.solvers,
            tries: statistics.tries,
            pending: statistics.pending,
            first_solver_id: first_solve.map(|solve| solve.participant.to_string()).unwrap_or_default(),
            first_solve_minute: first_solve.map(|solve| solve.minute),
        }
    }
}

impl From<TestStatistics> for v1::TestStatistics {
    fn from(statistics: TestStatistics) -> Self {
        let write_count =
            |VerdictCount { verdict, count }| v1::VerdictCount { verdict: verdict.number(), count };
        Self {
            problem_id: statistics.problem.to_string(),
            test: statistics.test.0,
            test_name: statistics.test_name,
            group: statistics.group,
            passed_count: statistics.passed_count,
            failed_count: statistics.failed_count,
            failed_contestant_count: statistics.failed_contestant_count,
            failures: statistics.failures.into_iter().map(write_count).collect(),
        }
    }
}
