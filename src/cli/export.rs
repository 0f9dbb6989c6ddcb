use anyhow::Result;

use super::output::{self, Style};
use crate::{
    client::Client,
    contest::{Contest, RowView},
    export,
    wire::{to_json, v1},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The standings, for a spreadsheet
    Csv,
    /// The contest and its standings
    Json,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// What to write [default: csv]
    #[arg(long)]
    format: Option<Format>,
    /// Count the frozen verdicts too (admins)
    #[arg(long)]
    unfrozen: bool,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let contest = client.contest(&args.contest).await?;
    let board = client
        .list(v1::GetLeaderboardRequest {
            contest_id: args.contest,
            unfrozen: args.unfrozen,
            ..Default::default()
        })
        .await?;
    if board.frozen {
        output::note("note: the leaderboard is frozen, so these are not the final results");
    }
    match args.format.unwrap_or(if style == Style::Json { Format::Json } else { Format::Csv }) {
        Format::Csv => {
            let rows = board.rows.into_iter().map(RowView::try_from).collect::<Result<_, _>>()?;
            output::bytes(&export::standings_csv(
                Contest::try_from(contest)?.scoring,
                &board.problem_ids,
                rows,
            )?)
        }
        Format::Json => {
            #[derive(serde::Serialize)]
            struct Results<C, R> {
                contest: C,
                frozen: bool,
                problem_ids: Vec<String>,
                rows: Vec<R>,
            }
            let rows = board.rows.iter().map(to_json).collect::<Result<_, _>>()?;
            output::json(&Results {
                contest: to_json(&contest)?,
                frozen: board.frozen,
                problem_ids: board.problem_ids,
                rows,
            })
        }
    }
}
