//! Keeps the contest alive for `demo --serve`: made-up teams join and play, and time never runs out.

use anyhow::Result;

use super::{
    answers::Quality,
    example_contest::{ExampleContest, Team},
};
use crate::{
    cli::terminal::{output, times},
    limits::WATCH_INTERVAL,
    wire::v1,
};

const TURNS_PER_NEW_TEAM: usize = 5;
const TURNS_PER_EXTENSION: usize = 600;
const MINUTES_LEFT_AFTER_EXTENSION: u32 = 60;
/// Only the newest teams play.
const MAX_ACTIVE_TEAMS: usize = 6;

/// Makes one submission a turn, and returns only if something fails.
pub(super) async fn play(example: &ExampleContest, server_url: &str) -> Result<()> {
    invite_the_user(example, server_url).await?;
    let mut team_ids = Vec::new();
    for turn in 0_usize.. {
        if turn % TURNS_PER_EXTENSION == 0 {
            extend_the_contest(example).await?;
        }
        if turn % TURNS_PER_NEW_TEAM == 0 {
            let number = team_ids.len() + 1;
            let id = format!("team-{number}");
            example.enrol(&[Team { id: &id, name: &format!("Team {number}") }]).await?;
            team_ids.push(id);
        }
        submit_at_random(example, &team_ids).await?;
        tokio::time::sleep(WATCH_INTERVAL).await;
    }
    Ok(())
}

async fn invite_the_user(example: &ExampleContest, server_url: &str) -> Result<()> {
    let credentials = example.enrol(&[Team { id: "you", name: "You" }]).await?;
    let token = &credentials[0].token;
    let page = format!("{server_url}/contests/{}", example.contest.id);
    output::line(format!("\nLeaderboard: {page}\nPlay:        {page}/play\nYour token:  {token}"))
}

async fn extend_the_contest(example: &ExampleContest) -> Result<()> {
    let contest = v1::Contest {
        id: example.contest.id.clone(),
        end_time: Some(times::now().plus_minutes(MINUTES_LEFT_AFTER_EXTENSION).into()),
        ..Default::default()
    };
    example.admin.call(v1::UpdateContestRequest { contest: Some(contest), ..Default::default() }).await?;
    Ok(())
}

async fn submit_at_random(example: &ExampleContest, team_ids: &[String]) -> Result<()> {
    let oldest_active = team_ids.len().saturating_sub(MAX_ACTIVE_TEAMS);
    let team_id = &team_ids[fastrand::usize(oldest_active..team_ids.len())];
    let problem = &example.problems[fastrand::usize(..example.problems.len())];
    let quality = if fastrand::bool() { Quality::Right } else { Quality::Careless };
    example.admin.submit(&example.make_submission(team_id, &problem.id, quality)?).await?;
    Ok(())
}
