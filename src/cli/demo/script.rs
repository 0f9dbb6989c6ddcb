//! Plays the demo's first hour from a fixed script, and prints the verdicts and the leaderboard.

use anyhow::Result;

use super::{
    answers::Quality,
    example_contest::{ExampleContest, Team},
    programs,
};
use crate::{
    cli::{
        remote::leaderboard,
        terminal::output::{self, Style, table},
    },
    client::Graded,
    contest::Moment,
    runner::Worker,
    wire::v1,
};

pub(super) const LENGTH_IN_MINUTES: i64 = 60;

const TEAMS: [Team; 3] = [
    Team { id: "owl", name: "Team Owl" },
    Team { id: "fox", name: "Team Fox" },
    Team { id: "hare", name: "Team Hare" },
];

struct Step {
    minute: u32,
    team: &'static str,
    problem: &'static str,
    quality: Quality,
}

const SCRIPT: [Step; 14] = [
    Step { minute: 4, team: "owl", problem: "solved", quality: Quality::Right },
    Step { minute: 6, team: "fox", problem: "solved", quality: Quality::Careless },
    Step { minute: 9, team: "hare", problem: "solve", quality: Quality::Unfinished },
    Step { minute: 11, team: "fox", problem: "solved", quality: Quality::Right },
    Step { minute: 14, team: "owl", problem: "valid", quality: Quality::Careless },
    Step { minute: 17, team: "hare", problem: "solve", quality: Quality::Careless },
    Step { minute: 21, team: "fox", problem: "valid", quality: Quality::Right },
    Step { minute: 24, team: "hare", problem: "solve", quality: Quality::Right },
    Step { minute: 28, team: "owl", problem: "valid", quality: Quality::Right },
    Step { minute: 33, team: "fox", problem: "euler", quality: Quality::Garbled },
    Step { minute: 34, team: "fox", problem: "euler", quality: Quality::Right },
    Step { minute: 41, team: "owl", problem: "solve", quality: Quality::Right },
    Step { minute: 47, team: "hare", problem: "euler", quality: Quality::Careless },
    Step { minute: 55, team: "owl", problem: "euler", quality: Quality::Right },
];

pub(super) async fn play(
    example: &ExampleContest,
    start: Moment,
    runner: Option<&Worker>,
    style: Style,
) -> Result<()> {
    example.enrol(&TEAMS).await?;
    let mut rows = Vec::new();
    for step in SCRIPT {
        let time = start.plus_minutes(step.minute).timestamp().try_into()?;
        let submission = example.make_submission(step.team, step.problem, step.quality)?.time(time);
        rows.push(row(step.minute, step.team, step.problem, example.admin.submit(&submission).await?));
    }
    if let Some(runner) = runner {
        for step in programs::SCRIPT {
            rows.push(row(
                step.minute,
                step.team,
                programs::PROBLEM,
                step.play(example, start, runner).await?,
            ));
        }
    }
    let request = v1::GetLeaderboardRequest { contest_id: example.contest.id.clone(), ..Default::default() };
    let reply = example.admin.list(request).await?;
    if style == Style::Text {
        let verdicts = table(["minute", "participant", "problem", "verdict", "reason"], rows);
        output::line(format!("{}\n\n{verdicts}\n", example.contest.title))?;
    }
    style.print(reply, |reply| leaderboard::text::describe(&example.contest, &reply, &[]))
}

fn row(minute: u32, team: &str, problem: &str, graded: Graded) -> [String; 5] {
    [minute.to_string(), team.to_owned(), problem.to_owned(), graded.verdict.to_string(), graded.message]
}
