//! Prints a contest in the CLICS formats, which the ICPC's tools read.

use std::io::{self, BufWriter, Write};

use anyhow::Result;

use super::{note_unjudged, results::Results};
use crate::{
    cli::terminal::{failure::bad_input, times},
    client::Client,
    contest::{Participant, required},
    export::{Clics, ClicsFeed, ClicsProblem, ClicsRun, ClicsVersion},
    limits::MAX_ITEMS_PER_PAGE,
    wire::{decode_enum, given, v1},
};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum Version {
    #[value(name = "2023-06")]
    June2023,
    #[default]
    #[value(name = "2026-01")]
    January2026,
}

impl From<Version> for ClicsVersion {
    fn from(version: Version) -> Self {
        match version {
            Version::June2023 => Self::June2023,
            Version::January2026 => Self::January2026,
        }
    }
}

pub(super) fn print_scoreboard(mut results: Results, version: Version) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout());
    to_clics(&mut results, version)?.write_scoreboard(&results.problem_ids, &mut stdout)?;
    Ok(stdout.flush()?)
}

/// A feed has one JSON object on each line, and is never an array, even under `--json`.
pub(super) async fn print_feed(mut results: Results, version: Version, client: &Client) -> Result<()> {
    let clics = to_clics(&mut results, version)?;
    let contest_id = results.contest.id;
    let problems = fetch_problems(&contest_id, client).await?;
    let contestants = match clics.contest.duration {
        Some(_) => fetch_participants(&contest_id, client).await?,
        None => Vec::new(),
    };
    let mut feed = ClicsFeed::start(&clics, &problems, contestants.iter(), BufWriter::new(io::stdout()))?;
    let mut request =
        v1::ListSubmissionsRequest { contest_id, page_size: MAX_ITEMS_PER_PAGE as i32, ..Default::default() };
    loop {
        let page = client.call(request.clone()).await?;
        for submission in page.submissions.into_iter().filter(|submission| !submission.practice) {
            feed.add(to_clics_run(submission)?)?;
        }
        if page.next_page_token.is_empty() {
            note_unjudged(feed.finish()?);
            return Ok(());
        }
        request.page_token = page.next_page_token;
    }
}

/// It takes the rows out of `results`.
fn to_clics(results: &mut Results, version: Version) -> Result<Clics> {
    if results.contest.scoring() != v1::Scoring::Icpc {
        return Err(bad_input("the CLICS formats are for contests with icpc scoring"));
    }
    Ok(Clics {
        version: version.into(),
        rows: std::mem::take(&mut results.rows),
        contest: results.contest.clone().try_into()?,
        now: times::from_wire(results.server_time)?,
    })
}

async fn fetch_problems(contest_id: &str, client: &Client) -> Result<Vec<ClicsProblem>> {
    let request = v1::ListProblemsRequest { contest_id: contest_id.to_owned(), ..Default::default() };
    let problems = client.list(request).await?.problems;
    Ok(problems.into_iter().map(to_clics_problem).collect())
}

fn to_clics_problem(problem: v1::Problem) -> ClicsProblem {
    ClicsProblem {
        time_limit_ms: problem.time_limit_ms(),
        memory_limit_mb: problem.memory_limit_mb(),
        tests: problem.test_count,
        id: problem.id,
        title: problem.title,
    }
}

async fn fetch_participants(contest_id: &str, client: &Client) -> Result<Vec<Participant>> {
    let request = v1::ListParticipantsRequest { contest_id: contest_id.to_owned(), ..Default::default() };
    let participants = client.list(request).await?.participants;
    Ok(participants.into_iter().map(Participant::try_from).collect::<Result<_, _>>()?)
}

fn to_clics_run(submission: v1::Submission) -> Result<ClicsRun> {
    Ok(ClicsRun {
        language: given(submission.language),
        id: submission.id,
        team: submission.participant_id,
        problem: submission.problem_id,
        time: times::from_wire(submission.submit_time)?,
        verdict: required("verdict", decode_enum("verdict", submission.verdict)?)?,
    })
}
