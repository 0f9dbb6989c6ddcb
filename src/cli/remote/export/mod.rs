//! The `export` command: writes a contest's results for other programs, or downloads its sources.

mod clics;
mod results;
mod sources;

use std::path::PathBuf;

use anyhow::Result;

use self::results::Results;
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, Style, note},
    },
    client::Client,
    contest::ContestSettings,
    export::standings_csv,
    wire::{to_json, v1},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The standings, for a spreadsheet
    Csv,
    /// The contest and its standings
    Json,
    /// The CLICS scoreboard of an icpc contest
    ClicsScoreboard,
    /// The CLICS event feed of an icpc contest, with the frozen verdicts (admins)
    ClicsFeed,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
    /// What to write [default: csv]
    #[arg(long)]
    format: Option<Format>,
    /// The version of the CLICS formats [default: 2026-01]
    #[arg(long, value_name = "VERSION")]
    clics_version: Option<clics::Version>,
    /// Count the frozen verdicts too (admins)
    #[arg(long)]
    unfrozen: bool,
    /// Write the programs' sources to this new folder instead; a contestant gets only their own
    #[arg(long, value_name = "DIR", conflicts_with_all = ["format", "clics_version", "unfrozen"])]
    sources: Option<PathBuf>,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    if let Some(folder) = &args.sources {
        return sources::save_sources(&args.contest, folder, client).await;
    }
    let default_format = if style == Style::Json { Format::Json } else { Format::Csv };
    let format = args.format.unwrap_or(default_format);
    if style == Style::Json && format == Format::Csv {
        return Err(bad_input("--json does not go with --format csv"));
    }
    if args.clics_version.is_some() && !matches!(format, Format::ClicsScoreboard | Format::ClicsFeed) {
        return Err(bad_input("--clics-version goes with --format clics-scoreboard or clics-feed"));
    }
    let clics_version = args.clics_version.unwrap_or_default();
    let request = v1::GetLeaderboardRequest {
        contest_id: args.contest,
        unfrozen: args.unfrozen || format == Format::ClicsFeed,
        ..Default::default()
    };
    let results = Results::fetch(request, client).await?;
    if results.leaderboard.frozen {
        note("note: the leaderboard is frozen, so these are not the final results");
    }
    match format {
        Format::Csv => print_csv(&results),
        Format::Json => print_json(&results),
        Format::ClicsScoreboard => clics::print_scoreboard(&results, clics_version),
        Format::ClicsFeed => clics::print_feed(&results, clics_version, client).await,
    }
}

fn print_csv(results: &Results) -> Result<()> {
    let rows = results.rows()?;
    let scoring = ContestSettings::try_from(results.contest.clone())?.scoring;
    output::bytes(&standings_csv(scoring, &results.leaderboard.problem_ids, rows)?)
}

#[derive(serde::Serialize)]
struct JsonResults<'a, Contest, Row> {
    contest: Contest,
    frozen: bool,
    problem_ids: &'a [String],
    rows: Vec<Row>,
}

fn print_json(results: &Results) -> Result<()> {
    let leaderboard = &results.leaderboard;
    output::json(&JsonResults {
        contest: to_json(&results.contest)?,
        frozen: leaderboard.frozen,
        problem_ids: &leaderboard.problem_ids,
        rows: leaderboard.rows.iter().map(to_json).collect::<Result<_, _>>()?,
    })
}
