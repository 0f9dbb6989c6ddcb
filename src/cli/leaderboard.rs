use std::io::IsTerminal;

use anyhow::Result;

use super::{
    failure::is_unavailable,
    output::{self, Style, table},
    times,
};
use crate::{
    client::Client,
    contest::clock_text,
    limits::WATCH_INTERVAL,
    wire::{to_json, v1},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// Only the first rows, up to 1000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1000))]
    top: Option<i32>,
    /// Only this contestant's row
    #[arg(long, value_name = "ID", conflicts_with = "top")]
    participant: Option<String>,
    /// Count the frozen verdicts too (admins)
    #[arg(long)]
    unfrozen: bool,
    /// Keep showing the top rows as they change; with --json, a line for each change
    #[arg(long, conflicts_with = "participant")]
    watch: bool,
}

const ROWS_WATCHED: i32 = 20;

async fn watch(args: Args, contest: v1::Contest, client: &Client, style: Style) -> Result<()> {
    let request = v1::WatchLeaderboardRequest {
        contest_id: args.contest,
        top: args.top.unwrap_or(ROWS_WATCHED),
        unfrozen: args.unfrozen,
    };
    let clear = if std::io::stdout().is_terminal() { "\x1b[H\x1b[2J" } else { "\n" };
    let follow = async || {
        let mut updates = client.stream(request.clone()).await?;
        while let Some(mut update) = updates.next().await? {
            if style == Style::Json {
                output::line(serde_json::to_string(&to_json(&update)?)?)?;
                continue;
            }
            update.rows.extend(update.own_row.filter(|own| !update.rows.contains(own)));
            let v1::WatchLeaderboardResponse { rows, frozen, problem_ids, .. } = update;
            let board = v1::GetLeaderboardResponse { rows, frozen, problem_ids, ..Default::default() };
            output::line(format!("{clear}{}", describe(&contest, &board)))?;
        }
        anyhow::Ok(())
    };
    loop {
        if let Err(error) = follow().await {
            if !is_unavailable(&error) {
                return Err(error);
            }
            output::note(format!("{error}; trying again"));
        }
        tokio::time::sleep(WATCH_INTERVAL).await;
    }
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let contest = client.contest(&args.contest).await?;
    if args.watch {
        return watch(args, contest, client, style).await;
    }
    let request = v1::GetLeaderboardRequest {
        contest_id: args.contest,
        page_size: args.top.unwrap_or(0),
        participant_id: args.participant.unwrap_or_default(),
        unfrozen: args.unfrozen,
        ..Default::default()
    };
    let reply = if args.top.is_some() { client.call(request).await? } else { client.list(request).await? };
    style.show(reply, |reply| describe(&contest, &reply))
}

fn cell(cell: &v1::LeaderboardCell, scoring: v1::Scoring) -> String {
    let judged = match (scoring, cell.solve_minute) {
        _ if cell.tries == 0 => String::new(),
        (v1::Scoring::Icpc, Some(minute)) => format!("{}/{minute}", cell.tries),
        (v1::Scoring::Ioi, _) | (_, Some(_)) => cell.points.to_string(),
        (_, None) => format!("-{}", cell.tries),
    };
    let pending = if cell.pending > 0 { format!(" ?{}", cell.pending) } else { String::new() };
    let text = format!("{judged}{}{pending}", if cell.first_to_solve { "*" } else { "" });
    if text.is_empty() { ".".to_owned() } else { text.trim().to_owned() }
}

pub(super) fn describe(contest: &v1::Contest, board: &v1::GetLeaderboardResponse) -> String {
    let scoring = contest.scoring();
    let (totals, legend): (&[&str], _) = match scoring {
        v1::Scoring::Ioi => (&["points"], "points"),
        v1::Scoring::Puzzle => (&["points", "last solve"], "points, -N tries unsolved"),
        _ => (&["solved", "penalty"], "tries/minute, -N tries unsolved"),
    };
    let row = |row: &v1::LeaderboardRow| {
        let last_solve = times::moment(row.tie_break_time).ok().zip(times::moment(contest.start_time).ok());
        let totals = match scoring {
            v1::Scoring::Ioi => vec![row.points.to_string()],
            v1::Scoring::Puzzle => vec![
                row.points.to_string(),
                last_solve
                    .map(|(time, start)| clock_text(time.millis_since(start).max(0)))
                    .unwrap_or_default(),
            ],
            _ => vec![row.solved.to_string(), row.penalty_minutes.to_string()],
        };
        let who = [row.rank.to_string(), row.participant_id.clone(), row.display_name.clone()];
        who.into_iter()
            .chain(totals)
            .chain(row.cells.iter().map(|one| cell(one, scoring)))
            .collect::<Vec<_>>()
    };
    let headings = ["rank", "participant", "name"]
        .iter()
        .chain(totals)
        .copied()
        .chain(board.problem_ids.iter().map(String::as_str));
    let freeze = if board.frozen {
        format!("\nFrozen since {}: ?N is N submissions pending.", times::show(contest.freeze_time))
    } else {
        String::new()
    };
    format!("{}\n\nCells: {legend}, * first to solve.{freeze}", table(headings, board.rows.iter().map(row)))
}
