//! The `leaderboard` command: shows a contest's leaderboard once, or follows it as it changes.

pub(crate) mod text;

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::{lookup, series::SeriesFlags, standings_flags::StandingsFlags, watching::keep_watching};
use crate::{
    cli::terminal::output::{self, Style},
    client::Client,
    contest::{AttributeName, RowView},
    wire::{to_json, v1, write_row},
};

const DEFAULT_ROWS_WATCHED: i32 = 20;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
    /// Only the first rows, up to 1000; with --by, the first of each group
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=1000))]
    top: Option<i32>,
    /// Only this contestant's row
    #[arg(long, value_name = "ID", conflicts_with_all = ["top", "by"])]
    participant: Option<String>,
    /// Count the frozen verdicts too (the jury)
    #[arg(long)]
    unfrozen: bool,
    /// The standings as they were this many minutes after the start, by today's verdicts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "series")]
    at_minute: Option<u32>,
    /// Keep showing the top rows as they change; with --json, a line for each change
    #[arg(long, conflicts_with_all = ["participant", "by", "series", "at_minute"])]
    watch: bool,
    #[command(flatten)]
    standings: StandingsFlags,
    #[command(flatten)]
    series: SeriesFlags,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    if args.series.is_given() {
        return show_series(args, client, style).await;
    }
    let contest = lookup::contest(client, &args.contest).await?;
    if args.watch {
        watch(args, &contest, client, style).await
    } else {
        show_once(args, &contest, client, style).await
    }
}

async fn show_series(args: Args, client: &Client, style: Style) -> Result<()> {
    let first = args.standings.request(&args.contest, args.unfrozen);
    let mut series = args.series.fetch(first, &args.standings, client).await?;
    if let Some(top) = args.top {
        series.keep_top(top as usize);
    }
    if let Some(id) = &args.participant {
        series.keep_participant(id);
    }
    series.print(style)
}

async fn show_once(args: Args, contest: &v1::Contest, client: &Client, style: Style) -> Result<()> {
    let flags = &args.standings;
    let request = v1::GetLeaderboardRequest {
        page_size: args.top.unwrap_or(0),
        participant_id: args.participant.unwrap_or_default(),
        at_minute: args.at_minute.unwrap_or(0),
        ..flags.request(&args.contest, args.unfrozen)
    };
    let wants_one_page = args.top.is_some() && flags.by.is_none();
    let mut reply = if wants_one_page { client.call(request).await? } else { client.list(request).await? };
    let rows_per_group = args.top.map_or(usize::MAX, |top| top as usize);
    let write_group = |group: Vec<RowView>| {
        group.into_iter().take(rows_per_group).map(|row| write_row(row, &reply.problem_ids)).collect()
    };
    let groups: Vec<Vec<_>> = flags.groups(&reply)?.into_iter().map(write_group).collect();
    reply.rows = groups.concat();
    let columns = flags.columns(contest)?;
    style.print(reply, |reply| text::describe_in_groups(contest, &reply, &groups, &columns))
}

async fn watch(args: Args, contest: &v1::Contest, client: &Client, style: Style) -> Result<()> {
    let request = v1::WatchLeaderboardRequest {
        contest_id: args.contest,
        top: args.top.unwrap_or(DEFAULT_ROWS_WATCHED),
        unfrozen: args.unfrozen,
        any_of: args.standings.only.filter(),
        submitted_only: args.standings.submitted_only,
        ..Default::default()
    };
    let columns = args.standings.columns(contest)?;
    keep_watching(async || print_updates(request.clone(), contest, &columns, client, style).await).await
}

async fn print_updates(
    request: v1::WatchLeaderboardRequest,
    contest: &v1::Contest,
    columns: &[AttributeName],
    client: &Client,
    style: Style,
) -> Result<()> {
    let separator = if io::stdout().is_terminal() { CLEAR_SCREEN } else { "\n" };
    let mut updates = client.stream(request).await?;
    while let Some(update) = updates.next().await? {
        match style {
            Style::Json => output::line(serde_json::to_string(&to_json(&update)?)?)?,
            Style::Text => output::line(format!(
                "{separator}{}",
                text::describe(contest, &as_leaderboard(update), columns)
            ))?,
        }
    }
    Ok(())
}

/// Converts an update to a leaderboard. The watcher's own row goes below the top rows, unless it is one of them.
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
        withheld: update.withheld,
        problem_ids: update.problem_ids,
        ..Default::default()
    }
}
