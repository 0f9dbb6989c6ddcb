//! The `export` command: writes a contest's results for other programs, or downloads its sources.

mod clics;
mod results;
mod sources;

use std::path::PathBuf;

use anyhow::Result;

use self::results::Results;
use super::{series::SeriesFlags, standings_flags::StandingsFlags};
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, Style, note},
    },
    client::Client,
    contest::ContestSettings,
    export::{csv, standings_records},
    wire::{to_json, write_row},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The standings, for a spreadsheet
    Csv,
    /// The contest and its standings
    Json,
    /// The CLICS scoreboard of an icpc contest
    ClicsScoreboard,
    /// The CLICS event feed of an icpc contest, with the frozen verdicts (the jury)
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
    /// Count the frozen verdicts too (the jury)
    #[arg(long)]
    unfrozen: bool,
    /// Write the programs' sources to this new folder instead; a contestant gets only their own
    #[arg(long, value_name = "DIR", conflicts_with_all = ["format", "clics_version", "unfrozen", "conditions", "by", "submitted_only", "attributes", "series"])]
    sources: Option<PathBuf>,
    #[command(flatten)]
    standings: StandingsFlags,
    #[command(flatten)]
    series: SeriesFlags,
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
    let is_clics = matches!(format, Format::ClicsScoreboard | Format::ClicsFeed);
    if is_clics && args.standings.by.is_some() {
        return Err(bad_input(
            "a CLICS file has one ranking, so choose its contestants with --where and not --by",
        ));
    }
    if args.clics_version.is_some() && !is_clics {
        return Err(bad_input("--clics-version goes with --format clics-scoreboard or clics-feed"));
    }
    let clics_version = args.clics_version.unwrap_or_default();
    let request = args.standings.request(&args.contest, args.unfrozen || format == Format::ClicsFeed)?;
    if args.series.is_given() {
        if is_clics {
            return Err(bad_input("a series is exported as csv or json"));
        }
        let series = args.series.fetch(request, &args.standings, client).await?;
        return if format == Format::Csv { series.print_csv() } else { series.print(Style::Json) };
    }
    let results = Results::fetch(request, &args.standings, client).await?;
    if results.frozen {
        note("note: the leaderboard is frozen, so these are not the final results");
    } else if format != Format::ClicsFeed {
        note_unjudged(results.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.pending as usize).sum());
    }
    match format {
        Format::Csv => print_csv(results),
        Format::Json => print_json(results),
        Format::ClicsScoreboard => clics::print_scoreboard(results, clics_version),
        Format::ClicsFeed => clics::print_feed(results, clics_version, client).await,
    }
}

fn note_unjudged(count: usize) {
    if count > 0 {
        note(format!("note: these are not the final results; submissions that have no verdict yet: {count}"));
    }
}

fn print_csv(results: Results) -> Result<()> {
    let contest = ContestSettings::try_from(results.contest)?;
    output::bytes(&csv(standings_records(&contest, &results.problem_ids, results.attributes, results.rows))?)
}

#[derive(serde::Serialize)]
struct JsonResults<'a, Contest, Row> {
    contest: Contest,
    frozen: bool,
    problem_ids: &'a [String],
    rows: Vec<Row>,
}

fn print_json(results: Results) -> Result<()> {
    let rows: Vec<_> = results.rows.into_iter().map(|row| write_row(row, &results.problem_ids)).collect();
    output::json(&JsonResults {
        contest: to_json(&results.contest)?,
        frozen: results.frozen,
        problem_ids: &results.problem_ids,
        rows: rows.iter().map(to_json).collect::<Result<_, _>>()?,
    })
}
