use std::path::Path;

use anyhow::{Result, bail};

use super::{
    failure::{bad_file, bad_input, is_unavailable},
    input::read_whole,
    output::{Style, note},
    submissions,
    times::When,
};
use crate::{
    client::{self, Client, ErrorKind, fresh_request_id},
    contest::{Content, ProblemKind, split_answers},
    limits::{DEFAULT_RETRY_TIME, MAX_REQUEST_BYTES},
    wire::{decode_enum, v1},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// The problem's id
    problem: String,
    /// A file for each graded test in order, or N=FILE for test N, or one file with all the answers; standard input if none
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// Run this shell command on each test under the problem's limits, and submit its output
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
    compile_error: Option<std::path::PathBuf>,
    /// Makes the command safe to repeat: the same id is never a second submission [default: a random one]
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let mut request = v1::SubmitRequest {
        contest_id: args.contest.clone(),
        problem_id: args.problem.clone(),
        request_id: args.request_id.clone().filter(|id| !id.is_empty()).unwrap_or_else(fresh_request_id),
        participant_id: args.participant.clone().unwrap_or_default(),
        submit_time: args.at.map(When::on_wire),
        ..Default::default()
    };
    // The reads that lead up to a submission wait as long as it would.
    let reader = client.with_full_patience();
    if let Some(path) = &args.compile_error {
        request.compile_error =
            Some(String::from_utf8_lossy(&read_whole(path, MAX_REQUEST_BYTES / 2)?).into_owned());
    } else {
        let problem =
            announcing_a_wait(reader.problem(&args.contest, &args.problem)).await.inspect_err(|error| {
                if is_unavailable(error) {
                    note("Nothing was submitted.");
                }
            })?;
        let v1::SubmitRequest { contest_id, problem_id, participant_id, .. } = request.clone();
        let listed = reader
            .list(v1::ListTestsRequest { contest_id, problem_id, participant_id, ..Default::default() })
            .await?;
        let tests: Vec<_> =
            listed.tests.into_iter().filter(|test| test.visibility() != v1::TestVisibility::Sample).collect();
        request.revision = listed.revision;
        request.answers = match &args.run {
            // Nothing is sent for tests that cannot be read, and the server says why.
            _ if tests.is_empty() => Vec::new(),
            Some(command) => {
                run_program(command, &problem, &tests, reader.contest(&args.contest).await?.scoring())?
            }
            None => read_files(&args.files, &problem, &tests)?,
        };
    }
    // A length such as -5m would be another time when the command is repeated.
    let at = request.submit_time.map(|time| format!(" --at {time}")).unwrap_or_default();
    let repeat = format!("--request-id {}{at}", request.request_id);
    let reply = match announcing_a_wait(client.call(request)).await {
        Ok(reply) => reply,
        Err(error) if error.kind() == ErrorKind::Unavailable => {
            note(format!("It may or may not have been stored. To be sure, repeat the command with {repeat}"));
            return Err(error.into());
        }
        Err(error) => v1::SubmitResponse { submission: Some(earlier_run(&args, client, error).await?) },
    };
    style.show(reply, |reply| submissions::describe(&reply.submission.unwrap_or_default()))
}

async fn announcing_a_wait<T>(call: impl Future<Output = T>) -> T {
    let mut call = std::pin::pin!(call);
    if let Ok(answer) = tokio::time::timeout(DEFAULT_RETRY_TIME / 10, &mut call).await {
        return answer;
    }
    note(format!("The server is away or busy. Trying for up to {} s.", DEFAULT_RETRY_TIME.as_secs()));
    call.await
}

/// No two runs take the same time, so the server takes a repeated `--run` for other content.
async fn earlier_run(args: &Args, client: &Client, refusal: client::Error) -> Result<v1::Submission> {
    let Some(submission_id) = refusal.earlier_submission.filter(|_| args.run.is_some()) else {
        return Err(refusal.into());
    };
    let reply =
        client.call(v1::GetSubmissionRequest { contest_id: args.contest.clone(), submission_id }).await?;
    let earlier = reply.submission.filter(|earlier| earlier.problem_id == args.problem).ok_or(refusal)?;
    note("This request id has been used, so this run was not submitted. The earlier one stands:");
    Ok(earlier)
}

fn answer(test: u32, output: Vec<u8>, run: Option<v1::RunReport>) -> v1::Answer {
    v1::Answer { test, content: Some(v1::answer::Content::Output(output)), run }
}

fn read_files(files: &[String], problem: &v1::Problem, tests: &[v1::Test]) -> Result<Vec<v1::Answer>> {
    let read = |file: &str| read_whole(Path::new(file), MAX_REQUEST_BYTES);
    let numbered: Vec<(u32, &str)> = files
        .iter()
        .filter_map(|file| file.split_once('=').and_then(|(test, file)| Some((test.parse().ok()?, file))))
        .collect();
    match (files, tests) {
        ([_, ..], _) if numbered.len() == files.len() => {
            numbered.into_iter().map(|(test, file)| Ok(answer(test, read(file)?, None))).collect()
        }
        _ if !numbered.is_empty() => Err(bad_input("give every file as N=FILE, or none")),
        ([] | [_], [_, _, ..]) => {
            let file = files.first().map_or("-", String::as_str);
            let kind = decode_enum("kind", problem.kind)?.unwrap_or(ProblemKind::Solve);
            let puzzles = tests
                .iter()
                .map(|test| test.boards.iter().map(v1::Board::read).collect())
                .collect::<Result<Vec<_>, _>>()?;
            let parts = split_answers(kind, &puzzles, &read(file)?)
                .map_err(|fault| bad_file(Path::new(file), fault))?;
            let part = |(test, content): (&v1::Test, Content)| {
                crate::contest::Answer { test: crate::contest::TestNumber(test.number), content, run: None }
                    .into()
            };
            Ok(tests.iter().zip(parts).map(part).collect())
        }
        ([], [test]) => Ok(vec![answer(test.number, read("-")?, None)]),
        _ if files.len() == tests.len() => {
            tests.iter().zip(files).map(|(test, file)| Ok(answer(test.number, read(file)?, None))).collect()
        }
        _ => Err(bad_input(format!(
            "{} files for {} graded tests; give one for each, or say which as N=FILE",
            files.len(),
            tests.len()
        ))),
    }
}

#[cfg(not(unix))]
fn run_program(_: &str, _: &v1::Problem, _: &[v1::Test], _: v1::Scoring) -> Result<Vec<v1::Answer>> {
    bail!("--run needs a Unix system; run the program yourself and submit its output")
}

#[cfg(unix)]
fn run_program(
    command: &str,
    problem: &v1::Problem,
    tests: &[v1::Test],
    scoring: v1::Scoring,
) -> Result<Vec<v1::Answer>> {
    use super::{output::progress, program::Program};
    use crate::{contest::RunLimits, limits::MAX_OUTPUT_BYTES_PER_SUBMISSION};

    /// What a shell exits with for a command that it may not run, or does not find.
    const NOT_STARTED: [i32; 2] = [126, 127];
    let limits = RunLimits { time_ms: problem.time_limit_ms(), memory_mb: problem.memory_limit_mb() };
    let (program, mut room) = (Program::new(command, limits)?, MAX_OUTPUT_BYTES_PER_SUBMISSION);
    let (bar, mut answers) = (progress(Some(tests.len() as u64), "{wide_bar} {pos}/{len} tests"), Vec::new());
    for test in bar.wrap_iter(tests.iter()) {
        let (output, run) = program.run(&test.input, room)?;
        // A mistyped command is not worth a try.
        if NOT_STARTED.contains(&run.exit_status) && answers.is_empty() && output.is_empty() {
            bail!(
                "the shell could not start the command (exit status {}), so nothing was submitted",
                run.exit_status
            );
        }
        room -= output.len();
        answers.push(answer(test.number, output, Some(run)));
        let has_failed =
            run.exit_status != 0 || run.time_ms > limits.time_ms || run.memory_bytes > limits.memory_bytes();
        if has_failed && scoring != v1::Scoring::Ioi {
            break;
        }
    }
    Ok(answers)
}
