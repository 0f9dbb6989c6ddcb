use anyhow::Result;

use super::{
    failure::bad_input,
    output::{self, Style},
    times::moment,
};
use crate::{
    client::Client,
    contest::{ContestSettings, RowView},
    export::{self, Clics, ClicsProblem, ClicsRun},
    wire::{decode_enum, required, to_json, v1},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The standings, for a spreadsheet
    Csv,
    /// The contest and its standings
    Json,
    /// The CLICS 2026-01 scoreboard of an icpc contest
    ClicsScoreboard,
    /// The CLICS 2026-01 event feed of an icpc contest, with the frozen verdicts (admins)
    ClicsFeed,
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
    let format = args.format.unwrap_or(if style == Style::Json { Format::Json } else { Format::Csv });
    if style == Style::Json && matches!(format, Format::Csv) {
        return Err(bad_input("--json does not go with --format csv"));
    }
    let args = Args { unfrozen: args.unfrozen || matches!(format, Format::ClicsFeed), ..args };
    let reply = client.call(v1::GetContestRequest { contest_id: args.contest.clone() }).await?;
    let contest = reply.contest.unwrap_or_default();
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
    match format {
        Format::ClicsScoreboard | Format::ClicsFeed => {
            if contest.scoring() != v1::Scoring::Icpc {
                return Err(bad_input("the CLICS formats are for contests with icpc scoring"));
            }
            let rows = board.rows.into_iter().map(RowView::try_from).collect::<Result<_, _>>()?;
            let clics = Clics { contest: contest.try_into()?, now: moment(reply.server_time)?, rows };
            if matches!(format, Format::ClicsFeed) {
                feed(&clics, client).await
            } else {
                output::json(&clics.scoreboard(&board.problem_ids))
            }
        }
        Format::Csv => {
            let rows = board.rows.into_iter().map(RowView::try_from).collect::<Result<_, _>>()?;
            output::bytes(&export::standings_csv(
                ContestSettings::try_from(contest)?.scoring,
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

async fn feed(clics: &Clics, client: &Client) -> Result<()> {
    let contest_id = || clics.contest.id.to_string();
    let problem = |problem: v1::Problem| ClicsProblem {
        time_limit_ms: problem.time_limit_ms(),
        memory_limit_mb: problem.memory_limit_mb(),
        tests: problem.test_count,
        id: problem.id,
        title: problem.title,
    };
    let problems = client
        .list(v1::ListProblemsRequest { contest_id: contest_id(), ..Default::default() })
        .await?
        .problems;
    let run = |one: v1::Submission| {
        let (time, verdict) =
            (moment(one.submit_time)?, required("verdict", decode_enum("verdict", one.verdict)?)?);
        Ok(ClicsRun { id: one.id, team: one.participant_id, problem: one.problem_id, time, verdict })
    };
    let submissions = client
        .list(v1::ListSubmissionsRequest { contest_id: contest_id(), ..Default::default() })
        .await?
        .submissions;
    let runs = submissions.into_iter().filter(|one| !one.practice).map(run).collect::<Result<Vec<_>>>()?;
    let mut lines = output::Items::new(Style::Text);
    let problems: Vec<_> = problems.into_iter().map(problem).collect();
    for event in clics.feed(&problems, &runs) {
        lines.write(format!("{event}\n").as_bytes())?;
    }
    lines.finish()
}
