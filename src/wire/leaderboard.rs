use super::{optional_moment, v1};
use crate::contest::{CellView, Invalid, ParticipantId, ProblemStatistics, RowView};

impl v1::LeaderboardRow {
    pub(crate) fn new(row: RowView, problem_ids: &[String]) -> Self {
        let cell = |(cell, problem_id): (CellView, &String)| v1::LeaderboardCell {
            problem_id: problem_id.clone(),
            tries: cell.tries,
            pending: cell.pending,
            solved: cell.solve_minute.is_some(),
            solve_minute: cell.solve_minute,
            first_to_solve: cell.first_to_solve,
            points: cell.points,
        };
        Self {
            rank: row.rank,
            participant_id: String::from(&*row.participant),
            display_name: row.display_name,
            solved: row.solved,
            penalty_minutes: row.penalty_minutes,
            points: row.points,
            cells: row.cells.into_iter().zip(problem_ids).map(cell).collect(),
            tie_break_time: row.last_solve.map(Into::into),
        }
    }
}

impl TryFrom<v1::LeaderboardRow> for RowView {
    type Error = Invalid;

    fn try_from(row: v1::LeaderboardRow) -> Result<Self, Invalid> {
        let cell = |v1::LeaderboardCell { tries, pending, points, solve_minute, first_to_solve, .. }| {
            CellView { tries, pending, points, solve_minute, first_to_solve }
        };
        Ok(Self {
            rank: row.rank,
            participant: ParticipantId::parse("participant_id", &row.participant_id)?,
            display_name: row.display_name,
            solved: row.solved,
            penalty_minutes: row.penalty_minutes,
            points: row.points,
            last_solve: optional_moment("tie_break_time", row.tie_break_time)?,
            cells: row.cells.into_iter().map(cell).collect(),
        })
    }
}

impl From<ProblemStatistics> for v1::ProblemStatistics {
    fn from(
        ProblemStatistics { problem, contestants, solvers, tries, pending, first_solve }: ProblemStatistics,
    ) -> Self {
        let (solver, first_solve_minute) =
            first_solve.map(|(solver, minute)| (solver.to_string(), minute)).unzip();
        let first_solver_id = solver.unwrap_or_default();
        Self {
            problem_id: problem.to_string(),
            contestants,
            solvers,
            tries,
            pending,
            first_solver_id,
            first_solve_minute,
        }
    }
}
