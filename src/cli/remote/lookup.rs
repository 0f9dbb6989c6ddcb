//! Looks up what several commands need to know about a contest.

use anyhow::Result;

use crate::{
    cli::terminal::failure::bad_input,
    client::Client,
    contest::Scoring,
    import::{ContestEncoding, CurrentProblem},
    wire::{OnWire, read_current_problem, v1},
};

pub(super) async fn contest(client: &Client, contest_id: &str) -> Result<v1::Contest> {
    let request = v1::GetContestRequest { contest_id: contest_id.to_owned() };
    Ok(client.call(request).await?.contest.unwrap_or_default())
}

pub(super) async fn encoding(client: &Client, contest_id: &str) -> Result<ContestEncoding> {
    Ok(ContestEncoding::named(&contest(client, contest_id).await?.encoding))
}

pub(super) async fn problem(client: &Client, contest_id: &str, problem_id: &str) -> Result<v1::Problem> {
    let request =
        v1::GetProblemRequest { contest_id: contest_id.to_owned(), problem_id: problem_id.to_owned() };
    Ok(client.call(request).await?.problem.unwrap_or_default())
}

/// Returns the contest's scoring rule, or the default if a newer server has sent one that this build does not know.
pub(super) fn scoring(contest: &v1::Contest) -> Scoring {
    Scoring::from_number(contest.scoring).unwrap_or_default()
}

pub(super) async fn attachment(
    client: &Client,
    contest_id: &str,
    problem_id: &str,
    name: &str,
) -> Result<Vec<u8>> {
    let request = v1::GetAttachmentRequest {
        contest_id: contest_id.to_owned(),
        problem_id: problem_id.to_owned(),
        name: name.to_owned(),
    };
    Ok(client.call(request).await?.attachment.unwrap_or_default().content)
}

pub(super) async fn with_tests(
    client: &Client,
    contest_id: &str,
    problem: v1::Problem,
) -> Result<CurrentProblem> {
    let request = v1::ListTestsRequest {
        contest_id: contest_id.to_owned(),
        problem_id: problem.id.clone(),
        ..Default::default()
    };
    read_current_problem(problem, client.list(request).await?.tests).map_err(bad_input)
}
