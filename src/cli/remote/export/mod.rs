//! The `export` command: writes a contest's results for other programs, or downloads its sources.

mod download;
mod sources;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Result, bail};

pub(super) use self::download::print_export;
use super::{leaderboard::text::WITHHELD, lookup, series::SeriesFlags, standings_flags::StandingsFlags};
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, Style, note},
        words::word_parser,
    },
    client::Client,
    contest::{ReaderLanguage, RowView, Word, note_on_left_out},
    wire::{to_json, v1, write_row},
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
    /// The winners, for a spreadsheet; with --by, those of each class
    Winners,
    /// A diploma for each winner, as HTML to print
    Diplomas,
    /// A zip of the contest's folder, for `contest import` (admins)
    Folder,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ClicsVersion {
    #[value(name = "2023-06")]
    June2023,
    #[value(name = "2026-01")]
    January2026,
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
    clics_version: Option<ClicsVersion>,
    /// Count the frozen verdicts too (the jury)
    #[arg(long)]
    unfrozen: bool,
    /// The standings as they were this many minutes after the start, by today's verdicts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "series")]
    at_minute: Option<u32>,
    /// The lowest rank that wins; a tie is never split [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    places: Option<u32>,
    /// The language of the winners' headings and of the diplomas [default: en]
    #[arg(long, value_parser = word_parser::<ReaderLanguage>())]
    language: Option<ReaderLanguage>,
    /// The last line of each diploma, such as a place and a date
    #[arg(long, value_name = "TEXT")]
    footer: Option<String>,
    /// Write the programs' sources to this new folder instead; a contestant gets only their own
    #[arg(long, value_name = "DIR", conflicts_with_all = ["format", "clics_version", "unfrozen", "conditions", "by", "submitted_only", "attributes", "series", "at_minute"])]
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
    let is_of_winners = matches!(format, Format::Winners | Format::Diplomas);
    if !is_of_winners && (args.places.is_some() || args.language.is_some() || args.footer.is_some()) {
        return Err(bad_input("--places, --language and --footer go with --format winners or diplomas"));
    }
    if format == Format::Folder && io::stdout().is_terminal() {
        return Err(bad_input("a zip is no text; send it to a file, as in `> contest.zip`"));
    }
    if !matches!(format, Format::Csv | Format::Json) && args.series.is_given() {
        return Err(bad_input("a series is exported as csv or json"));
    }
    let format = match format {
        Format::Json => return print_json(args, client).await,
        Format::Csv if args.series.is_given() => v1::ExportFormat::Series,
        Format::Csv => v1::ExportFormat::Standings,
        Format::ClicsScoreboard => v1::ExportFormat::ClicsScoreboard,
        Format::ClicsFeed => v1::ExportFormat::ClicsFeed,
        Format::Winners => v1::ExportFormat::Winners,
        Format::Diplomas => v1::ExportFormat::Diplomas,
        Format::Folder => v1::ExportFormat::Folder,
    };
    let clics_version = match args.clics_version {
        Some(ClicsVersion::June2023) => v1::ClicsVersion::June2023,
        Some(ClicsVersion::January2026) | None => v1::ClicsVersion::January2026,
    };
    let request = v1::ExportRequest {
        contest_id: args.contest,
        format: format.into(),
        unfrozen: args.unfrozen,
        other_contest_ids: args.series.other_contest_ids(),
        best: args.series.best.unwrap_or(0),
        scale_to: args.series.scale_to.unwrap_or(0),
        clics_version: clics_version.into(),
        at_minute: args.at_minute.unwrap_or(0),
        winners: Some(v1::WinnerOptions {
            places: args.places.unwrap_or(0),
            language: args.language.unwrap_or_default().word().to_owned(),
            footer: args.footer.unwrap_or_default(),
        }),
        ..args.standings.export_request()
    };
    print_export(request, client).await
}

#[derive(serde::Serialize)]
struct JsonResults<'a, Contest, Row> {
    contest: Contest,
    frozen: bool,
    problem_ids: &'a [String],
    rows: Vec<Row>,
}

/// Prints the API's own messages, as `--json` does in every command.
async fn print_json(
    Args { contest, unfrozen, at_minute, standings, series, .. }: Args,
    client: &Client,
) -> Result<()> {
    let request = v1::GetLeaderboardRequest {
        at_minute: at_minute.unwrap_or(0),
        ..standings.request(&contest, unfrozen)
    };
    if series.is_given() {
        return series.fetch(request, &standings, client).await?.print(Style::Json);
    }
    let contest = lookup::contest(client, &contest).await?;
    let leaderboard = client.list(request).await?;
    if leaderboard.withheld {
        bail!("there is nothing to export yet: {WITHHELD}");
    }
    if leaderboard.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0) || leaderboard.frozen {
        note("note: these are not the final results, since some verdicts are frozen or still to come");
    }
    let columns = standings.columns(&contest)?;
    let write = |row: RowView| {
        write_row(RowView { attributes: row.attributes.only(&columns), ..row }, &leaderboard.problem_ids)
    };
    let rows = standings.groups(&leaderboard)?.concat();
    if let Some(text) = note_on_left_out(&rows, &columns) {
        note(format!("note: {text}"));
    }
    let rows: Vec<_> = rows.into_iter().map(write).collect();
    output::json(&JsonResults {
        contest: to_json(&contest)?,
        frozen: leaderboard.frozen,
        problem_ids: &leaderboard.problem_ids,
        rows: rows.iter().map(to_json).collect::<Result<_, _>>()?,
    })
}
