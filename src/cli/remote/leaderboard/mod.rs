//! The `leaderboard` command: shows a contest's leaderboard once, or follows it as it changes.

pub(crate) mod text;

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::lookup;
use crate::{
    cli::terminal::{
        failure::is_server_unavailable,
        output::{self, Style, note},
    },
    client::Client,
    limits::WATCH_INTERVAL,
    wire::{to_json, v1},
};

const DEFAULT_ROWS_WATCHED: i32 = 20;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(clap::Args)]
pub(crate) struct Args {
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

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let contest = lookup::contest(client, &args.contest).await?;
    if args.watch {
        watch(args, &contest, client, style).await
    } else {
        show_once(args, &contest, client, style).await
    }
}

async fn show_once(args: Args, contest: &v1::Contest, client: &Client, style: Style) -> Result<()> {
    let request = v1::GetLeaderboardRequest {
        contest_id: args.contest,
        page_size: args.top.unwrap_or(0),
        participant_id: args.participant.unwrap_or_default(),
        unfrozen: args.unfrozen,
        ..Default::default()
    };
    let wants_one_page = args.top.is_some();
    let reply = if wants_one_page { client.call(request).await? } else { client.list(request).await? };
    style.print(reply, |reply| text::describe(contest, &reply))
}

/// Opens the stream again whenever it ends or the server is away, so that a restart does not end the watch.
async fn watch(args: Args, contest: &v1::Contest, client: &Client, style: Style) -> Result<()> {
    let request = v1::WatchLeaderboardRequest {
        contest_id: args.contest,
        top: args.top.unwrap_or(DEFAULT_ROWS_WATCHED),
        unfrozen: args.unfrozen,
    };
    loop {
        match print_updates(request.clone(), contest, client, style).await {
            Ok(()) => {}
            Err(error) if is_server_unavailable(&error) => note(format!("{error}; trying again")),
            Err(error) => return Err(error),
        }
        tokio::time::sleep(WATCH_INTERVAL).await;
    }
}

async fn print_updates(
    request: v1::WatchLeaderboardRequest,
    contest: &v1::Contest,
    client: &Client,
    style: Style,
) -> Result<()> {
    let separator = if io::stdout().is_terminal() { CLEAR_SCREEN } else { "\n" };
    let mut updates = client.stream(request).await?;
    while let Some(update) = updates.next().await? {
        match style {
            Style::Json => output::line(serde_json::to_string(&to_json(&update)?)?)?,
            Style::Text => {
                output::line(format!("{separator}{}", text::describe(contest, &as_leaderboard(update))))?
            }
        }
    }
    Ok(())
}

/// The watcher's own row is shown below the top rows, unless it is one of them.
fn as_leaderboard(update: v1::WatchLeaderboardResponse) -> v1::GetLeaderboardResponse {
    let mut rows = update.rows;
    if let Some(own_row) = update.own_row
        && !rows.contains(&own_row)
    {
        rows.push(own_row);
    }
    v1::GetLeaderboardResponse {
        rows,
        frozen: update.frozen,
        problem_ids: update.problem_ids,
        ..Default::default()
    }
}
