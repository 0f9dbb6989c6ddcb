//! Writes a leaderboard as a table with a legend. The scoring rule decides the columns.

use crate::{
    cli::{
        remote::lookup,
        terminal::{output::table, times},
    },
    contest::{AttributeName, Attributes, Measure, Scoring, Total, clock_text},
    wire::v1,
};

pub(crate) const WITHHELD: &str =
    "until the contest ends, only the jury and those whose window is over see other people's results";

pub(crate) fn describe(
    contest: &v1::Contest,
    leaderboard: &v1::GetLeaderboardResponse,
    attributes: &[AttributeName],
) -> String {
    describe_in_groups(contest, leaderboard, std::slice::from_ref(&leaderboard.rows), attributes)
}

/// Writes the leaderboard as one table for each group of rows.
pub(super) fn describe_in_groups(
    contest: &v1::Contest,
    leaderboard: &v1::GetLeaderboardResponse,
    groups: &[Vec<v1::LeaderboardRow>],
    attributes: &[AttributeName],
) -> String {
    if leaderboard.withheld && leaderboard.rows.is_empty() {
        return format!("No rows: {WITHHELD}.");
    }
    let scoring = lookup::scoring(contest);
    let mut headings = vec!["rank", "participant", "name"];
    headings.extend(attributes.iter().map(|name| &**name));
    headings.extend(scoring.totals(contest.bonus_per_minute).iter().map(|&total| total_heading(total)));
    headings.extend(leaderboard.problem_ids.iter().map(String::as_str));
    let table_of =
        |rows: &Vec<_>| table(&headings, rows.iter().map(|row| row_texts(row, contest, attributes, scoring)));
    let tables: Vec<String> = groups.iter().map(table_of).collect();

    let mut text = format!("{}\n\n{}", tables.join("\n\n"), legend(scoring));
    if contest.bonus_per_minute > 0 {
        text += " The points include the bonus.";
    }
    if leaderboard.withheld {
        text += &format!("\nOnly your own row: {WITHHELD}.");
    }
    if leaderboard.frozen {
        let freeze_time = times::local_text(contest.freeze_time);
        text += &format!("\nFrozen since {freeze_time}: ?N is N submissions pending.");
    }
    text
}

fn row_texts(
    row: &v1::LeaderboardRow,
    contest: &v1::Contest,
    attributes: &[AttributeName],
    scoring: Scoring,
) -> Vec<String> {
    let rank = if row.rank == 0 { "?".to_owned() } else { row.rank.to_string() };
    let mut texts = vec![rank, row.participant_id.clone(), row.display_name.clone()];
    texts.extend(Attributes::new(&row.attributes).unwrap_or_default().values(attributes));
    texts.extend(
        scoring.totals(contest.bonus_per_minute).iter().map(|&total| total_text(total, row, contest)),
    );
    texts.extend(row.cells.iter().map(|cell| cell_text(cell, scoring)));
    texts
}

fn total_heading(total: Total) -> &'static str {
    match total {
        Total::Solved => "solved",
        Total::Penalty => "penalty",
        Total::Points => "points",
        Total::Bonus => "bonus",
        Total::LastSolve | Total::LastSolveMinute => "last solve",
    }
}

fn total_text(total: Total, row: &v1::LeaderboardRow, contest: &v1::Contest) -> String {
    match total {
        Total::Solved => row.solved.to_string(),
        Total::Penalty => row.penalty_minutes.to_string(),
        Total::Points => row.points.to_string(),
        Total::Bonus => row.bonus_points.to_string(),
        Total::LastSolve => millis_to_last_solve(row, contest).map(clock_text).unwrap_or_default(),
        Total::LastSolveMinute => {
            millis_to_last_solve(row, contest).map(|millis| (millis / 60_000).to_string()).unwrap_or_default()
        }
    }
}

fn millis_to_last_solve(row: &v1::LeaderboardRow, contest: &v1::Contest) -> Option<i64> {
    let start = times::from_wire(contest.start_time).ok()?;
    let last_solve = times::from_wire(row.tie_break_time).ok()?;
    Some(last_solve.millis_since(start).max(0))
}

fn cell_text(cell: &v1::LeaderboardCell, scoring: Scoring) -> String {
    let mut text = judged_tries_text(cell, scoring);
    if cell.first_to_solve {
        text += "*";
    }
    if cell.pending > 0 {
        text += &format!(" ?{}", cell.pending);
    }
    if text.is_empty() { ".".to_owned() } else { text.trim().to_owned() }
}

fn judged_tries_text(cell: &v1::LeaderboardCell, scoring: Scoring) -> String {
    // A void submission is no try, but may earn points.
    if cell.tries == 0 && cell.points == 0 && cell.solve_minute.is_none() {
        return String::new();
    }
    match cell.solve_minute {
        Some(minute) => match scoring.measure() {
            Measure::Solves => format!("{}/{minute}", cell.tries),
            Measure::Points => cell.points.to_string(),
        },
        None if scoring.gives_partial_credit() => cell.points.to_string(),
        None => format!("-{}", cell.tries),
    }
}

fn legend(scoring: Scoring) -> String {
    let solved = match scoring.measure() {
        Measure::Solves => "tries/minute",
        Measure::Points => "points",
    };
    let unsolved = if scoring.gives_partial_credit() { "" } else { ", -N tries unsolved" };
    format!("Cells: {solved}{unsolved}, * first to solve.")
}
