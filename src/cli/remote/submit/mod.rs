//! The `submit` command: submits answers from files, a program's source or its output, or a compiler's error.

mod from_files;
#[cfg(unix)]
mod from_program;
mod from_source;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;

#[cfg(unix)]
use self::from_program::answers_from_program;
use self::{
    from_files::{answers_from_files, answers_from_keys, refuse_boards_for_earlier_puzzles},
    from_source::SourceFlags,
};
use super::{
    lookup,
    submissions::{program_text::describe_trial, text::describe_verdict},
};
use crate::{
    cli::terminal::{
        failure::{bad_input, is_server_unavailable},
        input::read_bytes,
        output::{Style, note},
        times::When,
    },
    client::{self, Client, ErrorKind, fresh_request_id},
    limits::{DEFAULT_RETRY_TIME, MAX_REQUEST_BYTES},
    wire::v1,
};

const MAX_COMPILER_MESSAGE_BYTES: usize = MAX_REQUEST_BYTES / 2;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
    /// The problem's id
    problem: String,
    /// A file for each graded test in order, or N=FILE for test N, or one file with all the answers; standard input if none
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// The values of the marked rows and columns, such as 812564937,329748615; repeat it for each graded test
    #[arg(long, value_name = "VALUES", conflicts_with_all = ["files", "run", "compile_error", "program"])]
    key: Vec<String>,
    #[command(flatten)]
    source: SourceFlags,
    /// Run this shell command here, with no sandbox, on each test that you can read, and submit its output
    #[arg(long, value_name = "CMD", conflicts_with = "files")]
    run: Option<String>,
    /// Submit for this contestant (runners and admins)
    #[arg(long = "as", value_name = "PARTICIPANT")]
    participant: Option<String>,
    /// Make it count at this time (runners and admins)
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    at: Option<When>,
    /// Report that the program did not build, with the compiler's message in this file (runners and admins)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "run"])]
    compile_error: Option<PathBuf>,
    /// Makes the command safe to repeat: the same id is never a second submission [default: a random one]
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let program = args.source.read_program(&args.contest, client).await?;
    if args.source.samples {
        let request = v1::TryProgramRequest {
            contest_id: args.contest,
            problem_id: args.problem,
            program,
            ..Default::default()
        };
        let trial = client.call(request).await?;
        from_source::note_guess(trial.source_encoding.as_ref());
        return style.print(trial, |trial| describe_trial(&trial));
    }
    let mut request = v1::SubmitRequest {
        program,
        contest_id: args.contest.clone(),
        problem_id: args.problem.clone(),
        request_id: args.request_id.clone().filter(|id| !id.is_empty()).unwrap_or_else(fresh_request_id),
        participant_id: args.participant.clone().unwrap_or_default(),
        submit_time: args.at.map(When::resolve_from_now),
        ..Default::default()
    };
    if let Some(path) = &args.compile_error {
        let message = read_bytes(path, MAX_COMPILER_MESSAGE_BYTES)?;
        request.compile_error = Some(String::from_utf8_lossy(&message).into_owned());
    } else if request.program.is_none() {
        // Retry the reads before a submission for as long as the submission itself would be retried.
        add_answers(&mut request, &args, &client.with_full_patience()).await?;
    }
    let mut submission = send(request, &args, client).await?.submission.unwrap_or_default();
    from_source::note_guess(submission.source_encoding.as_ref());
    if submission.verdict() == v1::Verdict::Pending && !args.source.no_wait {
        submission = from_source::wait_for_verdict(&args.contest, submission.id, client).await?;
    }
    let reply = v1::SubmitResponse { submission: Some(submission) };
    style.print(reply, |reply| describe_verdict(&reply.submission.unwrap_or_default()))
}

async fn add_answers(request: &mut v1::SubmitRequest, args: &Args, client: &Client) -> Result<()> {
    let problem = fetch_problem(args, client).await?;
    let tests_request = v1::ListTestsRequest {
        contest_id: request.contest_id.clone(),
        problem_id: request.problem_id.clone(),
        participant_id: request.participant_id.clone(),
        ..Default::default()
    };
    let reply = client.list(tests_request).await?;
    request.revision = reply.revision;
    let mut graded_tests = reply.tests;
    graded_tests.retain(|test| test.visibility() != v1::TestVisibility::Sample);
    if graded_tests.is_empty() && !problem.languages.is_empty() {
        let languages = problem.languages.join(", ");
        return Err(bad_input(format!(
            "this problem takes a program in {languages}; submit it with --program FILE"
        )));
    }
    // If every graded test is hidden from the caller, no answers are sent, and the server says why.
    if graded_tests.is_empty() {
        return Ok(());
    }
    request.answers = match &args.run {
        Some(command) => {
            let contest = lookup::contest(client, &args.contest).await?;
            answers_from_program(command, &problem, &graded_tests, lookup::scoring(&contest))?
        }
        None if !args.key.is_empty() => answers_from_keys(&args.key, &graded_tests)?,
        None => answers_from_files(&args.files, &problem, &graded_tests)?,
    };
    if reply.revision > 1 && problem.kind() == v1::ProblemKind::Solve && args.run.is_none() {
        refuse_boards_for_earlier_puzzles(&request.answers, &graded_tests)?;
    }
    Ok(())
}

async fn fetch_problem(args: &Args, client: &Client) -> Result<v1::Problem> {
    let problem = with_note_if_slow(lookup::problem(client, &args.contest, &args.problem)).await;
    if problem.as_ref().is_err_and(is_server_unavailable) {
        note("Nothing was submitted.");
    }
    problem
}

#[cfg(not(unix))]
fn answers_from_program(
    _command: &str,
    _problem: &v1::Problem,
    _tests: &[v1::Test],
    _scoring: crate::contest::Scoring,
) -> Result<Vec<v1::Answer>> {
    anyhow::bail!("--run needs a Unix system; run the program yourself and submit its output")
}

async fn send(request: v1::SubmitRequest, args: &Args, client: &Client) -> Result<v1::SubmitResponse> {
    let flags = flags_to_repeat(&request);
    match with_note_if_slow(client.call(request)).await {
        Ok(reply) => Ok(reply),
        Err(error) if error.kind() == ErrorKind::Unavailable => {
            note(format!("It may or may not have been stored. To be sure, repeat the command with {flags}"));
            Err(error.into())
        }
        Err(refusal) if args.run.is_some() => {
            let earlier = find_earlier_run(refusal, args, client).await?;
            Ok(v1::SubmitResponse { submission: Some(earlier) })
        }
        Err(refusal) => Err(refusal.into()),
    }
}

/// Returns the flags that make a repeat of the command send this same request.
fn flags_to_repeat(request: &v1::SubmitRequest) -> String {
    let mut flags = format!("--request-id {}", request.request_id);
    // A length such as -5m would mean another time when the command is repeated.
    if let Some(time) = request.submit_time {
        flags += &format!(" --at {time}");
    }
    flags
}

/// Finds the submission that already has this request id, and passes any other refusal on. Run times vary, so when
/// `--run` is repeated with the same id, the server sees different content and refuses it.
async fn find_earlier_run(refusal: client::Error, args: &Args, client: &Client) -> Result<v1::Submission> {
    let Some(submission_id) = refusal.earlier_submission else {
        return Err(refusal.into());
    };
    let reply =
        client.call(v1::GetSubmissionRequest { contest_id: args.contest.clone(), submission_id }).await?;
    let earlier = reply.submission.filter(|earlier| earlier.problem_id == args.problem).ok_or(refusal)?;
    note("This request id has been used, so this run was not submitted. The earlier one stands:");
    Ok(earlier)
}

/// Prints a note if `call` is slow. The client retries silently, which would look as if the command had hung.
async fn with_note_if_slow<T>(call: impl Future<Output = T>) -> T {
    let text = format!("The server is away or busy. Trying for up to {} s.", DEFAULT_RETRY_TIME.as_secs());
    with_note_after(DEFAULT_RETRY_TIME / 10, text, call).await
}

async fn with_note_after<T>(delay: Duration, text: String, call: impl Future<Output = T>) -> T {
    let mut call = std::pin::pin!(call);
    if let Ok(outcome) = tokio::time::timeout(delay, &mut call).await {
        return outcome;
    }
    note(text);
    call.await
}
