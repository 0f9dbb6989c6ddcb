//! The example contest on the demo's server, where the admin enrols made-up teams and submits for them.

use std::path::PathBuf;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use super::answers::{Quality, answer};
use crate::{
    cli::{disk::Disk, folder},
    client::{Client, Submission, Test},
    contest::Moment,
    wire::v1,
};

static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/contest");

pub(super) struct ExampleContest {
    pub admin: Client,
    pub contest: v1::Contest,
    pub folder: PathBuf,
    /// The problems that take answers rather than programs.
    pub problems: Vec<ExampleProblem>,
}

pub(super) struct ExampleProblem {
    pub id: String,
    kind: v1::ProblemKind,
    tests: Vec<Test>,
}

pub(super) struct Team<'a> {
    pub id: &'a str,
    pub name: &'a str,
}

impl ExampleContest {
    /// Writes the example to `contest_folder` and imports it from there, as a user would.
    pub async fn create(admin: Client, contest_folder: PathBuf, start: Moment) -> Result<Self> {
        std::fs::create_dir_all(&contest_folder)?;
        EXAMPLE.extract(&contest_folder)?;
        let request = v1::CreateContestRequest::from(folder::report(folder::read_contest(
            &Disk::default(),
            &contest_folder,
            start,
        ))?);
        let contest = admin.call(request).await?.contest.unwrap_or_default();

        let request = v1::ListProblemsRequest { contest_id: contest.id.clone(), ..Default::default() };
        let mut problems = Vec::new();
        for problem in
            admin.list(request).await?.problems.into_iter().filter(|one| one.hidden_test_count == 0)
        {
            let tests = admin.tests(&contest.id, &problem.id).await?;
            problems.push(ExampleProblem { kind: problem.kind(), id: problem.id, tests });
        }
        Ok(Self { admin, contest, folder: contest_folder, problems })
    }

    pub async fn enrol(&self, teams: &[Team<'_>]) -> Result<Vec<v1::Credential>> {
        let participants = teams
            .iter()
            .map(|team| v1::Participant {
                id: team.id.into(),
                display_name: team.name.into(),
                ..Default::default()
            })
            .collect();
        let request = v1::CreateParticipantsRequest { contest_id: self.contest.id.clone(), participants };
        Ok(self.admin.call(request).await?.credentials)
    }

    pub fn make_submission(&self, team_id: &str, problem_id: &str, quality: Quality) -> Result<Submission> {
        let problem = self.problems.iter().find(|problem| problem.id == problem_id);
        let problem = problem.context("the example has no such problem")?;
        let mut submission = Submission::new(&self.contest.id, &problem.id).participant(team_id);
        for test in &problem.tests {
            submission = submission.text(test.number, answer(problem.kind, test, quality)?);
        }
        Ok(submission)
    }
}
