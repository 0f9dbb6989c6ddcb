//! One person across contests, and sites.

mod accounts;
mod events;
mod rosters;
mod seasons;
mod sites;

use crate::support::*;

/// Adds an open contest with the problem `A`, which is worth `points`.
async fn add_round(judge: &Judge, id: &str, points: u32, visibility: v1::ContestVisibility) {
    let settings = v1::Contest {
        id: id.into(),
        registration_open: true,
        visibility: visibility.into(),
        ..scored(v1::Scoring::Puzzle)
    };
    judge.admin.create_contest(settings).await.unwrap();
    let problem = Some(v1::Problem { points: Some(points), ..problem("A", v1::ProblemKind::Solve) });
    let request = v1::CreateProblemRequest { contest_id: id.into(), problem, tests: vec![test(EASY)] };
    judge.admin.admin().create_problem(request).await.unwrap();
}

async fn solve(api: &Api, contest: &str) -> Result<v1::Submission, tonic::Status> {
    let request = v1::SubmitRequest { contest_id: contest.into(), ..submission("A", &[FULL]) };
    Ok(api.contest().submit(request).await?.into_inner().submission.unwrap())
}

async fn register(
    api: &Api,
    contest: &str,
    more: v1::RegisterRequest,
) -> Result<v1::RegisterResponse, tonic::Status> {
    let request = v1::RegisterRequest { contest_id: contest.into(), display_name: "Ann Lee".into(), ..more };
    Ok(api.contest().register(request).await?.into_inner())
}

fn with_earlier(token: &str) -> v1::RegisterRequest {
    v1::RegisterRequest { earlier_token: token.into(), ..Default::default() }
}

/// Adds the juror `juror` to the contest, and returns their token.
async fn add_juror(judge: &Judge, contest: &str) -> String {
    let juror = v1::Participant { id: "juror".into(), role: v1::Role::Jury.into(), ..Default::default() };
    let request = v1::CreateParticipantsRequest { contest_id: contest.into(), participants: vec![juror] };
    judge.admin.admin().create_participants(request).await.unwrap().into_inner().credentials.remove(0).token
}

async fn two_rounds(visibility: v1::ContestVisibility) -> Judge {
    let judge = Judge::start().await;
    add_round(&judge, "one", 1010, visibility).await;
    add_round(&judge, "two", 450, visibility).await;
    judge.set_time(1);
    judge
}
