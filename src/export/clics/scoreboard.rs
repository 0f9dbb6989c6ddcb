//! The CLICS scoreboard.

use serde_json::{Value, json};

use super::{Clics, Results, clics_id, minutes_text};
use crate::contest::{CellView, RowView};

impl Clics {
    pub fn scoreboard(&self, problem_ids: &[String]) -> Value {
        let has_pending = self.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0);
        let results = if has_pending { Results::Incomplete } else { Results::Complete };
        // CLICS orders the rows of one rank by name.
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_cached_key(|row| (row.rank, row.display_name.to_lowercase()));
        let rows: Vec<_> = rows.into_iter().map(|row| row_json(row, problem_ids)).collect();
        json!({
            "time": self.absolute_time(self.now),
            "contest_time": self.contest_time(self.now),
            "state": self.state(self.now, results),
            "rows": rows,
        })
    }
}

fn row_json(row: &RowView, problem_ids: &[String]) -> Value {
    let last_solve_minute = row.cells.iter().filter_map(|cell| cell.solve_minute).max();
    let cells: Vec<_> = row.cells.iter().zip(problem_ids).map(|(cell, id)| cell_json(cell, id)).collect();
    json!({
        "rank": row.rank,
        "team_id": clics_id(&row.participant),
        "score": {
            "num_solved": row.solved,
            "total_time": minutes_text(row.penalty_minutes),
            "time": last_solve_minute.map(|minute| minutes_text(minute.into())),
        },
        "problems": cells,
    })
}

fn cell_json(cell: &CellView, problem_id: &str) -> Value {
    let mut object = json!({
        "problem_id": clics_id(problem_id),
        "num_judged": cell.tries,
        "num_pending": cell.pending,
        "solved": cell.solve_minute.is_some(),
    });
    if let Some(minute) = cell.solve_minute {
        object["time"] = minutes_text(minute.into()).into();
    }
    object
}
