//! Sends what an import has read: first the chunks of its large files, and then its problems.

use anyhow::{Context, Result};
use prost::Message;

use crate::{
    cli::{disk::Disk, terminal::failure::bad_input},
    client::Client,
    contest::{Judging, JuryTool, TestFiles, TestUpload},
    import::{ImportedContest, NewProblem},
    limits::MAX_ADMIN_REQUEST_BYTES,
    wire::v1,
};

/// Leaves room in a request for the contest's own settings.
const MAX_BYTES_OF_PROBLEMS: usize = MAX_ADMIN_REQUEST_BYTES - (64 << 10);

pub(super) async fn send_tools(judging: &Judging, disk: &Disk, client: &Client) -> Result<()> {
    disk.chunks.upload(judging.tools().flat_map(JuryTool::files).collect(), client).await
}

pub(super) async fn send_large_tests(tests: &[TestUpload], disk: &Disk, client: &Client) -> Result<()> {
    disk.chunks
        .upload(tests.iter().flat_map(|test| &test.files).flat_map(TestFiles::both).collect(), client)
        .await
}

async fn send_chunks(problem: &NewProblem, disk: &Disk, client: &Client) -> Result<()> {
    send_tools(&problem.settings.judging, disk, client).await?;
    send_large_tests(&problem.tests, disk, client).await
}

/// Fails if the server would refuse the problem for its size.
pub(super) fn check_size(problem: &NewProblem) -> Result<()> {
    if v1::NewProblem::from(problem.clone()).encoded_len() <= MAX_BYTES_OF_PROBLEMS {
        return Ok(());
    }
    Err(bad_input(format!(
        "problem `{}`: its tests and attachments are past the limit of {MAX_BYTES_OF_PROBLEMS} bytes; only a text problem \
         with hidden tests that takes programs may have more",
        problem.settings.id
    )))
}

pub(super) async fn create_problem(
    contest_id: String,
    problem: NewProblem,
    disk: &Disk,
    client: &Client,
) -> Result<v1::CreateProblemResponse> {
    check_size(&problem)?;
    send_chunks(&problem, disk, client).await?;
    let v1::NewProblem { problem, tests } = problem.into();
    Ok(client.call(v1::CreateProblemRequest { contest_id, problem, tests }).await?)
}

/// Creates the contest together with as many problems as one request holds, and then the others.
pub(in crate::cli) async fn create_contest(
    contest: ImportedContest,
    disk: &Disk,
    client: &Client,
) -> Result<v1::CreateContestResponse> {
    for problem in &contest.problems {
        check_size(problem)?;
        send_chunks(problem, disk, client).await?;
    }
    let contest_id = contest.settings.id.clone();
    let mut request = v1::CreateContestRequest::from(contest);
    let mut bytes = 0;
    let fitting = request.problems.iter().take_while(|problem| {
        bytes += problem.encoded_len();
        bytes <= MAX_BYTES_OF_PROBLEMS
    });
    let others = request.problems.split_off(fitting.count());
    let reply = client.call(request).await?;
    for v1::NewProblem { problem, tests } in others {
        let sent =
            client.call(v1::CreateProblemRequest { contest_id: contest_id.clone(), problem, tests }).await;
        sent.context("the contest lacks its last problems; `contest import --update` sends them")?;
    }
    Ok(reply)
}
