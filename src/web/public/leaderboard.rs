//! The leaderboard's page, and the update that its script fetches every second.

use std::sync::Arc;

use askama::Template;
use axum::{
    Extension, Json,
    extract::{Path, Query, State},
    response::Html,
};

use super::plot::Plot;
use crate::{
    contest::{
        CellView, ContestSettings, Leaderboard, LeaderboardKind, Measure, Participant, ProblemId, RowView,
        Total,
    },
    judge::{Caller, Judge, Result},
    web::{
        render,
        time_text::{countdown_text, duration_text},
    },
};

const ROWS_PER_PAGE: usize = 50;
const LEADERS_PLOTTED: usize = 5;

/// It holds nothing of the contest, which may need a token that only the page's script has.
#[derive(Template)]
#[template(path = "leaderboard_page.html", config = "src/web/askama.toml")]
struct EmptyPage {
    id: String,
}

pub(in crate::web) async fn leaderboard_page(Path(id): Path<String>) -> Result<Html<String>> {
    render(&EmptyPage { id })
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(in crate::web) struct UpdateQuery {
    search: String,
    /// Counts from 0.
    page: u32,
    /// The `state` of the update that the page shows now.
    have: String,
}

#[derive(serde::Serialize)]
pub(in crate::web) struct Update {
    title: String,
    clock: String,
    /// It changes whenever the HTML would.
    state: String,
    /// Unset if the page has it already.
    html: Option<String>,
}

pub(in crate::web) async fn leaderboard_update(
    State(judge): State<Arc<Judge>>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    Query(query): Query<UpdateQuery>,
) -> Result<Json<Update>> {
    let view = judge.leaderboard(&caller, &id, LeaderboardKind::Public)?;
    let contest = &view.leaderboard.contest.settings;
    let now = judge.now();
    let plot_end = now.clamp(contest.start, contest.end);
    // The minute is part of it because the plot's time axis grows each minute.
    let state = format!("{}-{}-{}", view.version, view.frozen, plot_end.minutes_since(contest.start));
    let mut html = None;
    if state != query.have {
        let mut rows = find_rows(&view.leaderboard, &query);
        let has_more = rows.len() > ROWS_PER_PAGE;
        rows.truncate(ROWS_PER_PAGE);
        let table = LeaderboardTable {
            contest,
            frozen: view.frozen,
            problems: view.leaderboard.problem_ids(),
            rows,
            page: query.page,
            has_more,
            plot: Plot::new(judge.leader_histories(&caller, &id, LEADERS_PLOTTED)?, contest.start, plot_end),
        };
        html = Some(render(&table)?.0);
    }
    Ok(Json(Update { title: contest.title.clone(), clock: countdown_text(contest, now), state, html }))
}

/// The rows of the page that is asked for, and the first of the next page if there is one.
fn find_rows(leaderboard: &Leaderboard, query: &UpdateQuery) -> Vec<RowView> {
    let search = query.search.trim().to_lowercase();
    let is_match = |participant: &Participant| {
        participant.id.to_lowercase().contains(&search)
            || participant.display_name.to_lowercase().contains(&search)
    };
    let rows_before_page = (query.page as usize).saturating_mul(ROWS_PER_PAGE).min(leaderboard.len());
    // With no search every row matches, so the earlier pages are jumped over instead of searched.
    let jumped = if search.is_empty() { rows_before_page } else { 0 };
    leaderboard
        .ranked_from(jumped)
        .filter(|ranked| is_match(&ranked.row.participant))
        .skip(rows_before_page - jumped)
        .take(ROWS_PER_PAGE + 1)
        .map(|ranked| leaderboard.row_view(ranked.rank, ranked.row))
        .collect()
}

#[derive(Template)]
#[template(path = "leaderboard.html", config = "src/web/askama.toml")]
struct LeaderboardTable<'a> {
    contest: &'a ContestSettings,
    frozen: bool,
    problems: Vec<ProblemId>,
    rows: Vec<RowView>,
    page: u32,
    has_more: bool,
    plot: Option<Plot>,
}

/// How one cell is drawn. Each class has a sign of its own in the first line, so colour is never needed.
struct CellText {
    class: &'static str,
    first_line: String,
    second_line: String,
}

impl LeaderboardTable<'_> {
    fn counts_solves(&self) -> bool {
        self.contest.scoring.measure() == Measure::Solves
    }

    fn heading(&self, total: &Total) -> &'static str {
        match total {
            Total::Solved => "Solved",
            Total::Penalty => "Penalty",
            Total::Points => "Points",
            Total::LastSolve | Total::LastSolveMinute => "Last solve",
        }
    }

    fn total_text(&self, total: &Total, row: &RowView) -> String {
        match total {
            Total::Solved => row.solved.to_string(),
            Total::Penalty => row.penalty_minutes.to_string(),
            Total::Points => row.points.to_string(),
            Total::LastSolveMinute => row
                .last_solve
                .map(|time| time.minutes_since(self.contest.start).to_string())
                .unwrap_or_default(),
            Total::LastSolve => {
                let Some(time) = row.last_solve else { return String::new() };
                let millis = time.millis_since(self.contest.start);
                format!("{}.{:03}", duration_text(millis), millis % 1_000)
            }
        }
    }

    fn cell_text(&self, cell: &CellView) -> CellText {
        let text = |class, first_line, second_line| CellText { class, first_line, second_line };
        let tries = format!("{} {}", cell.tries, if cell.tries == 1 { "try" } else { "tries" });
        let points = if self.counts_solves() { String::new() } else { format!(" {}", cell.points) };
        if let Some(minute) = cell.solve_minute {
            let class = if cell.first_to_solve { "first" } else { "solved" };
            let sign = if cell.first_to_solve { '★' } else { '✓' };
            if self.counts_solves() {
                text(class, format!("{sign} {minute}"), tries)
            } else {
                text(class, format!("{sign}{points}"), format!("{tries}, min {minute}"))
            }
        } else if cell.pending > 0 {
            text("pending", format!("?{points}"), format!("{} + {} pending", cell.tries, cell.pending))
        } else if cell.points > 0 {
            text("partial", format!("◐{points}"), tries)
        } else if cell.tries > 0 {
            text("failed", "✗".to_owned(), tries)
        } else {
            text("untried", String::new(), String::new())
        }
    }
}
