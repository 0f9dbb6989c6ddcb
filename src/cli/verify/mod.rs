//! The `verify` command: judges the jury's programs in a contest folder, and checks that each gets its verdict.

mod report;

use std::path::PathBuf;

use anyhow::{Result, bail};

use self::report::Checked;
use super::{
    folder::{self, Disk},
    runner::{RunnerOptions, machine_name},
    serve::temporary::TemporaryServer,
    terminal::{
        failure::{bad_file, bad_input},
        input::read_bytes,
        output::Style,
        progress, times,
    },
};
use crate::{
    client::{Client, Submission},
    import::{JuryProgram, find_jury_programs},
    limits::MAX_SOURCE_BYTES,
    runner::{Languages, Toolchains, Unproved, Worker},
    wire::v1,
};

const JURY: &str = "jury";
const MINUTES_IN_A_WEEK: u32 = 7 * 24 * 60;
const NO_CAP_ON_TRIES: u32 = 0;

#[derive(clap::Args)]
#[command(
    after_help = "It needs Linux and bubblewrap, and no server. It exits with 1 if a program gets another verdict."
)]
pub(super) struct Args {
    /// The contest's folder; a problem's programs lie in its submissions/accepted, submissions/wrong_answer and so on
    folder: PathBuf,
    /// Only these problems [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    runner: RunnerOptions,
}

/// One of the jury's programs, with its source loaded.
struct Candidate {
    file: JuryProgram,
    program: v1::Program,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    let mut languages = args.runner.languages()?;
    let contest = folder::report(folder::read_contest(&args.folder, times::now())?)?;
    if let Some(unknown) = args.problems.iter().find(|id| !contest.problem_folders.contains_key(*id)) {
        return Err(bad_input(format!("the contest has no problem `{unknown}`")));
    }
    let mut folders = contest.problem_folders.clone();
    folders.retain(|id, _| args.problems.is_empty() || args.problems.contains(id));
    let mut candidates = Vec::new();
    for file in folder::report(find_jury_programs(&Disk, &args.folder, &folders))? {
        let program = v1::Program {
            language: languages.name_for_file(&file.path).unwrap_or_default(),
            source: read_bytes(&file.path, MAX_SOURCE_BYTES)?,
        };
        candidates.push(Candidate { file, program });
    }
    if candidates.is_empty() {
        return Err(bad_file(
            &args.folder,
            "there is no program in a problem's submissions/accepted, or beside it",
        ));
    }

    languages.keep_only(&candidates.iter().map(|one| one.program.language.clone()).collect::<Vec<_>>());
    let judge_them = judge_all(contest.into(), candidates, languages, &args.runner);
    let checked = tokio::runtime::Runtime::new()?.block_on(judge_them)?;
    report::print(&checked, style)?;
    match checked.iter().filter(|one| !one.as_expected).count() {
        0 => Ok(()),
        count => bail!("programs that did not get their verdict: {count} of {}", checked.len()),
    }
}

async fn judge_all(
    contest: v1::CreateContestRequest,
    candidates: Vec<Candidate>,
    languages: Languages,
    options: &RunnerOptions,
) -> Result<Vec<Checked>> {
    let (toolchains, unproved) = Toolchains::prove(languages).await?;
    let working = toolchains.names();
    let (runnable, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|one| working.contains(&one.program.language));

    let server = TemporaryServer::start(TemporaryServer::ANY_LOOPBACK_PORT).await?;
    let contest_id = open_for_the_jury(contest, &working, &server.admin).await?;
    let worker = Worker::new(&server.admin, toolchains, &machine_name()?, options.job_slots());
    let mut checked = worker.work_during(submit_all(&contest_id, runnable, &server.admin)).await??;
    server.stop().await?;

    for candidate in others {
        let failure = unproved.iter().find(|one| *one.language == *candidate.program.language);
        let cause = match failure {
            Some(Unproved { language, cause }) => format!("{language} does not work here: {cause}"),
            None => "its extension is that of none of the runner's languages".to_owned(),
        };
        checked.push(Checked::not_run(&candidate, cause));
    }
    Ok(checked)
}

/// Creates the contest as running now, with no cap on tries and all of `languages` allowed. Returns its id.
async fn open_for_the_jury(
    mut request: v1::CreateContestRequest,
    languages: &[String],
    admin: &Client,
) -> Result<String> {
    let contest = request.contest.get_or_insert_default();
    let contest_id = contest.id.clone();
    let now = times::now();
    contest.start_time = Some(now.into());
    contest.end_time = Some(now.plus_minutes(MINUTES_IN_A_WEEK).into());
    contest.freeze_time = None;
    for problem in request.problems.iter_mut().filter_map(|new| new.problem.as_mut()) {
        problem.languages = languages.to_vec();
        problem.max_tries = Some(NO_CAP_ON_TRIES);
    }
    admin.call(request).await?;
    let participants = vec![v1::Participant { id: JURY.to_owned(), ..Default::default() }];
    admin.call(v1::CreateParticipantsRequest { contest_id: contest_id.clone(), participants }).await?;
    Ok(contest_id)
}

async fn submit_all(contest_id: &str, candidates: Vec<Candidate>, admin: &Client) -> Result<Vec<Checked>> {
    let mut ids = Vec::new();
    for Candidate { file, program } in &candidates {
        let submission = Submission::new(contest_id, &file.problem_id).participant(JURY);
        ids.push(admin.submit(&submission.program(&program.language, program.source.clone())).await?.id);
    }
    let bar = progress::bar(ids.len() as u64, "{wide_bar} {pos}/{len} programs");
    let mut checked = Vec::new();
    for (candidate, id) in bar.wrap_iter(candidates.iter().zip(ids)) {
        checked.push(Checked::judged(candidate, &admin.submission_once_judged(contest_id, id).await?));
    }
    Ok(checked)
}
