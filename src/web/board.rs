//! The leaderboard, as the part that its page fetches every second.

use askama::Template;
use axum::{
    Extension, Json,
    extract::{Path, Query, State},
};

use super::{Called, Judged, clock, length, plot::Plot, render};
use crate::{
    contest::{CellView, ContestSettings, ProblemId, Row, RowView, Scoring},
    judge::{Result, View},
};

const ROWS_PER_PAGE: usize = 50;
const LEADERS_PLOTTED: usize = 5;

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(super) struct Wanted {
    search: String,
    /// From 0.
    page: u32,
    /// The state that the page already shows.
    have: String,
}

#[derive(serde::Serialize)]
pub(super) struct Update {
    title: String,
    clock: String,
    state: String,
    /// Unset if nothing has changed.
    html: Option<String>,
}

#[derive(Template)]
#[template(path = "board.html", config = "src/web/askama.toml")]
struct Board<'a> {
    contest: &'a ContestSettings,
    frozen: bool,
    problems: Vec<ProblemId>,
    rows: Vec<RowView>,
    page: u32,
    has_more: bool,
    plot: Option<Plot>,
}

impl Board<'_> {
    fn totals_headings(&self) -> &'static [&'static str] {
        match self.contest.scoring {
            Scoring::Icpc => &["Solved", "Penalty"],
            Scoring::Ioi => &["Points"],
            Scoring::Puzzle => &["Points", "Last solve"],
        }
    }

    fn totals(&self, row: &RowView) -> Vec<String> {
        match self.contest.scoring {
            Scoring::Icpc => vec![row.solved.to_string(), row.penalty_minutes.to_string()],
            Scoring::Ioi => vec![row.points.to_string()],
            Scoring::Puzzle => {
                let last_solve = row
                    .last_solve
                    .map(|time| time.millis_since(self.contest.start))
                    .map(|ms| format!("{}.{:03}", length(ms), ms % 1_000));
                vec![row.points.to_string(), last_solve.unwrap_or_default()]
            }
        }
    }

    /// A cell's class and its two lines. Each class has a sign of its own, so colour is never needed.
    fn cell(&self, cell: &CellView) -> (&'static str, String, String) {
        let tries = format!("{} {}", cell.tries, if cell.tries == 1 { "try" } else { "tries" });
        let points =
            if self.contest.scoring == Scoring::Icpc { String::new() } else { format!(" {}", cell.points) };
        match cell.solve_minute {
            Some(minute) => {
                let (class, sign) = if cell.first_to_solve { ("first", '★') } else { ("solved", '✓') };
                if points.is_empty() {
                    (class, format!("{sign} {minute}"), tries)
                } else {
                    (class, format!("{sign}{points}"), format!("{tries}, min {minute}"))
                }
            }
            None if cell.pending > 0 => {
                ("pending", format!("?{points}"), format!("{} + {} pending", cell.tries, cell.pending))
            }
            None if cell.points > 0 => ("partial", format!("◐{points}"), tries),
            None if cell.tries > 0 => ("failed", "✗".to_owned(), tries),
            None => ("untried", String::new(), String::new()),
        }
    }
}

pub(super) async fn part(
    State(judge): Judged,
    Extension(caller): Called,
    Path(id): Path<String>,
    Query(wanted): Query<Wanted>,
) -> Result<Json<Update>> {
    let (standings, now) = (judge.leaderboard(&caller, &id, View::Public)?, judge.now());
    let (board, contest) = (&standings.board, &standings.board.rules.contest);
    // The plot's time axis grows by the minute.
    let until = now.clamp(contest.start, contest.end);
    let state = format!("{}-{}-{}", standings.version, standings.frozen, until.minutes_since(contest.start));
    let mut html = None;
    if state != wanted.have {
        let (search, skipped) = (
            wanted.search.trim().to_lowercase(),
            (wanted.page as usize).saturating_mul(ROWS_PER_PAGE).min(board.len()),
        );
        let matches = |(_, row): &(u32, &Row)| {
            [&*row.participant.id, &row.participant.display_name]
                .iter()
                .any(|text| text.to_lowercase().contains(&search))
        };
        let (from, passed_over) = if search.is_empty() { (skipped, 0) } else { (0, skipped) };
        let mut rows: Vec<_> = board
            .ranked_from(from)
            .filter(matches)
            .skip(passed_over)
            .take(ROWS_PER_PAGE + 1)
            .map(|row| board.view(row))
            .collect();
        let has_more = rows.len() > ROWS_PER_PAGE;
        rows.truncate(ROWS_PER_PAGE);
        let plot = Plot::new(judge.leaders_history(&caller, &id, LEADERS_PLOTTED)?, contest.start, until);
        html = Some(
            render(&Board {
                contest,
                frozen: standings.frozen,
                problems: board.problem_ids(),
                rows,
                page: wanted.page,
                has_more,
                plot,
            })?
            .0,
        );
    }
    Ok(Json(Update { title: contest.title.clone(), clock: clock(contest, now), state, html }))
}
