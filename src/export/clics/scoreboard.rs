//! The CLICS scoreboard.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Clics, ClicsVersion, Results, clics_id};
use crate::contest::{CellView, RowView};

#[derive(Serialize)]
struct Scoreboard<Rows> {
    time: String,
    contest_time: String,
    state: Value,
    rows: Rows,
}

/// Converts each row to JSON only as it is written, since a converted row takes kilobytes of memory.
struct Rows<'a> {
    clics: &'a Clics,
    problem_ids: &'a [String],
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // CLICS orders the rows of one rank by name.
        let mut rows: Vec<_> = self.clics.rows.iter().collect();
        rows.sort_by_cached_key(|row| (row.rank, row.display_name.to_lowercase()));
        serializer.collect_seq(rows.into_iter().map(|row| self.clics.row_json(row, self.problem_ids)))
    }
}

impl Clics {
    pub fn write_scoreboard(&self, problem_ids: &[String], file: &mut impl Write) -> io::Result<()> {
        let has_pending = self.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0);
        let scoreboard = Scoreboard {
            time: self.absolute_time(self.now),
            contest_time: self.contest_time(self.now),
            state: self.state(self.now, if has_pending { Results::Incomplete } else { Results::Complete }),
            rows: Rows { clics: self, problem_ids },
        };
        serde_json::to_writer_pretty(&mut *file, &scoreboard)?;
        writeln!(file)
    }

    fn row_json(&self, row: &RowView, problem_ids: &[String]) -> Value {
        let mut score = json!({"num_solved": row.solved, "total_time": self.minutes(row.penalty_minutes)});
        match row.cells.iter().filter_map(|cell| cell.solve_minute).max() {
            Some(last_solve_minute) => score["time"] = self.minutes(last_solve_minute.into()),
            None if self.version == ClicsVersion::January2026 => score["time"] = Value::Null,
            // The schema of 2023-06 allows no null here, though its text asks for one.
            None => {}
        }
        let cells: Vec<_> =
            row.cells.iter().zip(problem_ids).map(|(cell, id)| self.cell_json(cell, id)).collect();
        json!({"rank": row.rank, "team_id": clics_id(&row.participant), "score": score, "problems": cells})
    }

    fn cell_json(&self, cell: &CellView, problem_id: &str) -> Value {
        let mut object = json!({
            "problem_id": clics_id(problem_id),
            "num_judged": cell.tries,
            "num_pending": cell.pending,
            "solved": cell.solve_minute.is_some(),
        });
        if let Some(minute) = cell.solve_minute {
            object["time"] = self.minutes(minute.into());
        }
        object
    }
}
