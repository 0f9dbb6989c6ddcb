//! Plays the example contest on a real server, through the real client.

use anyhow::{Context, Result};

use super::{
    folder, leaderboard,
    output::{self, Style, note, table},
    times,
};
use crate::{
    client::{Client, Submission, Test},
    contest::Moment,
    format::{Layout, write_board},
    judge::Token,
    server::{Config, Server},
    sudoku::{Board, Budget, Conflict, Unit, euler_sum, solve},
    wire::v1::{self, ProblemKind},
};

const MINUTES_PLAYED: u32 = 60;

/// How a made-up contestant goes about a problem.
#[derive(Clone, Copy)]
enum Play {
    Right,
    /// The usual mistake of the problem's kind.
    Careless,
    Unfinished,
    Garbled,
}

/// Minute, contestant, problem, play.
const SCRIPT: [(u32, &str, &str, Play); 14] = [
    (4, "owl", "solved", Play::Right),
    (6, "fox", "solved", Play::Careless),
    (9, "hare", "solve", Play::Unfinished),
    (11, "fox", "solved", Play::Right),
    (14, "owl", "valid", Play::Careless),
    (17, "hare", "solve", Play::Careless),
    (21, "fox", "valid", Play::Right),
    (24, "hare", "solve", Play::Right),
    (28, "owl", "valid", Play::Right),
    (33, "fox", "euler", Play::Garbled),
    (34, "fox", "euler", Play::Right),
    (41, "owl", "solve", Play::Right),
    (47, "hare", "euler", Play::Careless),
    (55, "owl", "euler", Play::Right),
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// Keep the contest playing, to watch and join in a browser, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// Where to listen [default: any free port on 127.0.0.1]
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", hide_default_value = true)]
    listen: String,
}

struct Stage {
    admin: Client,
    contest: v1::Contest,
    problems: Vec<(v1::Problem, Vec<Test>)>,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let token = Token::random()?.reveal();
        let server = Server::start(
            Config::new(scratch.path().join("demo.db")).listen(&args.listen).admin_token(&token),
        )
        .await?;
        let address = format!("http://{}", server.address());
        note(format!("Serving a temporary database at {address}\n"));
        let start = Moment(times::now().0 - Moment(0).plus_minutes(MINUTES_PLAYED).0);
        let stage = Stage::set(
            Client::builder(&address).token(token).build()?,
            &scratch.path().join("contest"),
            start,
        )
        .await?;
        let mut played = stage.play_script(start, style).await;
        if args.serve && played.is_ok() {
            tokio::select! {
                () = super::serve::prepare_process()? => {}
                ended = stage.keep_playing(&address) => played = ended,
            }
        }
        server.stop().await?;
        played
    })
}

impl Stage {
    async fn set(admin: Client, folder: &std::path::Path, start: Moment) -> Result<Self> {
        folder::write_example(folder)?;
        let contest = admin.call(folder::read_contest(folder, start)?).await?.contest.unwrap_or_default();
        let mut problems = Vec::new();
        for problem in admin
            .list(v1::ListProblemsRequest { contest_id: contest.id.clone(), ..Default::default() })
            .await?
            .problems
        {
            let tests = admin.tests(&contest.id, &problem.id).await?;
            problems.push((problem, tests));
        }
        let stage = Self { admin, contest, problems };
        stage.enrol(&[("owl", "Team Owl"), ("fox", "Team Fox"), ("hare", "Team Hare")]).await?;
        Ok(stage)
    }

    async fn enrol(&self, people: &[(&str, &str)]) -> Result<Vec<v1::Credential>> {
        let participants = people.iter().map(|&(id, name)| v1::Participant {
            id: id.into(),
            display_name: name.into(),
            ..Default::default()
        });
        let request = v1::CreateParticipantsRequest {
            contest_id: self.contest.id.clone(),
            participants: participants.collect(),
        };
        Ok(self.admin.call(request).await?.credentials)
    }

    fn submission(&self, contestant: &str, problem: &str, play: Play) -> Result<Submission> {
        let (problem, tests) = self
            .problems
            .iter()
            .find(|(one, _)| one.id == problem)
            .context("the example has no such problem")?;
        let submission = Submission::new(&self.contest.id, &problem.id).participant(contestant);
        tests.iter().try_fold(submission, |submission, test| {
            Ok(submission.text(test.number, answer(problem.kind(), test, play)?))
        })
    }

    /// Made-up teams join and play, and the contest never runs out of time.
    async fn keep_playing(&self, address: &str) -> Result<()> {
        let (id, token) = (&self.contest.id, self.enrol(&[("you", "You")]).await?.remove(0).token);
        output::line(format!(
            "\nLeaderboard: {address}/contests/{id}\nPlay:        {address}/contests/{id}/play\nYour token:  {token}"
        ))?;
        let mut teams = Vec::new();
        for turn in 0_usize.. {
            if turn % 600 == 0 {
                let contest = v1::Contest {
                    id: id.clone(),
                    end_time: Some(times::now().plus_minutes(MINUTES_PLAYED).into()),
                    ..Default::default()
                };
                self.admin
                    .call(v1::UpdateContestRequest { contest: Some(contest), update_mask: None })
                    .await?;
            }
            if turn % 5 == 0 {
                teams.push(format!("team-{}", teams.len() + 1));
                self.enrol(&[(&teams[turn / 5], &format!("Team {}", teams.len()))]).await?;
            }
            let (team, (problem, _)) = (
                teams.iter().rev().take(6).nth(fastrand::usize(..teams.len().min(6))),
                &self.problems[fastrand::usize(..self.problems.len())],
            );
            let play = if fastrand::bool() { Play::Right } else { Play::Careless };
            self.admin
                .submit(&self.submission(team.context("there is no team")?, &problem.id, play)?)
                .await?;
            tokio::time::sleep(crate::limits::WATCH_INTERVAL).await;
        }
        Ok(())
    }

    async fn play_script(&self, start: Moment, style: Style) -> Result<()> {
        let mut rows = Vec::new();
        for (minute, contestant, problem, play) in SCRIPT {
            let submission = self
                .submission(contestant, problem, play)?
                .time(start.plus_minutes(minute).timestamp().try_into()?);
            let graded = self.admin.submit(&submission).await?;
            rows.push([
                minute.to_string(),
                contestant.to_owned(),
                problem.to_owned(),
                graded.verdict.to_string(),
                graded.message,
            ]);
        }
        let board = self
            .admin
            .list(v1::GetLeaderboardRequest { contest_id: self.contest.id.clone(), ..Default::default() })
            .await?;
        if style == Style::Text {
            output::line(format!(
                "{}\n\n{}\n",
                self.contest.title,
                table(["minute", "participant", "problem", "verdict", "reason"], rows)
            ))?;
        }
        style.show(board, |board| leaderboard::describe(&self.contest, &board))
    }
}

fn answer(kind: ProblemKind, test: &Test, play: Play) -> Result<String> {
    let board = test.boards.first().context("a test has no board")?;
    let solution = || solve(board).board().cloned().context("a puzzle has no solution");
    let first_empty = board.cells().iter().position(|&value| value == 0).unwrap_or(0);
    let sum = |puzzles| euler_sum(puzzles, &mut Budget::default());
    let line = |board: Board| write_board(&board, Layout::Line);
    let is_in_a_box = |conflict: &Conflict| matches!(conflict.unit, Unit::Box(_));
    Ok(match (kind, play) {
        (_, Play::Garbled) => "no idea".to_owned(),
        (ProblemKind::Solved, Play::Right) => board.is_solved().to_string(),
        (ProblemKind::Solved, _) => board.conflicts().iter().all(is_in_a_box).to_string(),
        (ProblemKind::Valid, Play::Right) => board.is_valid().to_string(),
        (ProblemKind::Valid, _) => solution().is_ok().to_string(),
        (ProblemKind::Euler, Play::Right) => sum(&test.boards)?.to_string(),
        (ProblemKind::Euler, _) => sum(&test.boards[1..])?.to_string(),
        (_, Play::Right) => line(solution()?),
        (_, Play::Unfinished) => line(solution()?.with(first_empty, 0)),
        (_, Play::Careless) => {
            let right = solution()?;
            line(right.with(first_empty, right.cells()[first_empty] % 9 + 1))
        }
    })
}
