use std::path::Path;

use anyhow::{Result, bail};

use super::{
    failure::{bad_file, bad_input},
    input::read_whole,
    output::{Style, note, progress},
    program, submissions,
    times::When,
};
use crate::{
    client::{Client, ErrorKind, fresh_request_id},
    contest::{Content, ProblemKind, RunLimits, split_answers},
    limits::REQUEST_BYTES,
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
            Some(String::from_utf8_lossy(&read_whole(path, REQUEST_BYTES / 2)?).into_owned());
    } else {
        let problem = reader.problem(&args.contest, &args.problem).await?;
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
    let request_id = request.request_id.clone();
    let reply = client.call(request).await.inspect_err(|error| {
        if error.kind() == ErrorKind::Unavailable {
            note(format!("It may or may not have been stored. To be sure, repeat the command with --request-id {request_id}"));
        }
    })?;
    style.show(reply, |reply| submissions::describe(&reply.submission.unwrap_or_default()))
}

fn answer(test: u32, output: Vec<u8>, run: Option<v1::RunReport>) -> v1::Answer {
    v1::Answer { test, content: Some(v1::answer::Content::Output(output)), run }
}

fn read_files(files: &[String], problem: &v1::Problem, tests: &[v1::Test]) -> Result<Vec<v1::Answer>> {
    let read = |file: &str| read_whole(Path::new(file), REQUEST_BYTES);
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

fn run_program(
    command: &str,
    problem: &v1::Problem,
    tests: &[v1::Test],
    scoring: v1::Scoring,
) -> Result<Vec<v1::Answer>> {
    const NOT_FOUND: i32 = 127;
    let limits = RunLimits { time_ms: problem.time_limit_ms, memory_mb: problem.memory_limit_mb };
    let (bar, mut answers) = (progress(Some(tests.len() as u64), "{wide_bar} {pos}/{len} tests"), Vec::new());
    for test in bar.wrap_iter(tests.iter()) {
        let (output, run) =
            program::run(command, &test.input, limits, (REQUEST_BYTES - REQUEST_BYTES / 16) / tests.len())?;
        // A mistyped command is not worth a try.
        if run.exit_status == NOT_FOUND && answers.is_empty() && output.is_empty() {
            bail!("the shell did not find the command (exit status {NOT_FOUND}), so nothing was submitted");
        }
        answers.push(answer(test.number, output, Some(run)));
        let has_failed =
            run.exit_status != 0 || run.time_ms > limits.time_ms || run.memory_bytes > limits.memory_bytes();
        if has_failed && scoring != v1::Scoring::Ioi {
            break;
        }
    }
    Ok(answers)
}
