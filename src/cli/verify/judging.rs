//! Judges the jury's programs on a temporary server, with a runner in this process.

use anyhow::Result;

use super::{candidate::Candidate, report::Checked};
use crate::{
    cli::{
        disk::Disk,
        runner::{RunnerOptions, machine_name},
        serve::temporary::TemporaryServer,
        terminal::{progress, times},
        upload,
    },
    client::{Client, Submission},
    import::{ImportedContest, JuryProgram},
    runner::{Toolchains, Worker},
    wire::v1,
};

const JURY: &str = "jury";
const MINUTES_IN_A_WEEK: u32 = 7 * 24 * 60;
const NO_CAP_ON_TRIES: u32 = 0;

/// Judges those programs of the contest's problems that are `wanted`.
pub(super) async fn judge_programs(
    contest: &ImportedContest,
    wanted: impl Fn(&JuryProgram) -> bool,
    disk: &Disk,
    options: &RunnerOptions,
) -> Result<Vec<Checked>> {
    let mut languages = options.languages()?;
    let mut candidates = Vec::new();
    for problem in &contest.problems {
        for file in problem.jury_programs.iter().filter(|file| wanted(file)) {
            candidates.push(Candidate::read(file.clone(), problem, &languages, disk)?);
        }
    }
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let needed = candidates.iter().flat_map(|one| one.languages.iter().chain(one.tool_languages()));
    languages.keep_only(&needed.cloned().collect::<Vec<_>>());
    let (toolchains, unproved) = Toolchains::prove(languages).await?;
    let working = toolchains.names();
    let (mut runnable, mut not_run) = (Vec::new(), Vec::new());
    for candidate in &candidates {
        match candidate.choose_language(&working, &unproved) {
            Ok(language) => runnable.push((candidate, language)),
            Err(cause) => not_run.push(Checked::not_run(candidate, cause)),
        }
    }
    if runnable.is_empty() {
        return Ok(not_run);
    }

    let server = TemporaryServer::start(TemporaryServer::ANY_LOOPBACK_PORT).await?;
    open_for_the_jury(contest.clone(), &working, disk, &server.admin).await?;
    let worker = Worker::new(&server.admin, toolchains, &machine_name()?, options.job_slots());
    let mut checked = worker.work_during(submit_all(&contest.settings.id, runnable, &server.admin)).await??;
    server.stop().await?;
    checked.extend(not_run);
    Ok(checked)
}

/// Creates the contest as running now, with no cap on tries and all of `languages` allowed.
async fn open_for_the_jury(
    mut contest: ImportedContest,
    languages: &[String],
    disk: &Disk,
    admin: &Client,
) -> Result<()> {
    let contest_id = contest.settings.id.clone();
    let now = times::now();
    contest.settings.start = Some(now);
    contest.settings.end = Some(now.plus_minutes(MINUTES_IN_A_WEEK));
    contest.settings.freeze = None;
    for problem in &mut contest.problems {
        problem.settings.languages = languages.to_vec();
        problem.settings.max_tries = Some(NO_CAP_ON_TRIES);
    }
    upload::create_contest(contest, disk, admin).await?;
    let participants = vec![v1::Participant { id: JURY.to_owned(), ..Default::default() }];
    admin.call(v1::CreateParticipantsRequest { contest_id, participants }).await?;
    Ok(())
}

async fn submit_all(
    contest_id: &str,
    candidates: Vec<(&Candidate<'_>, &str)>,
    admin: &Client,
) -> Result<Vec<Checked>> {
    let mut ids = Vec::new();
    for &(candidate, language) in &candidates {
        let submission = Submission::new(contest_id, &candidate.problem.settings.id).participant(JURY);
        ids.push(admin.submit(&submission.program(language, candidate.source.clone())).await?.id);
    }
    let bar = progress::bar(ids.len() as u64, "{wide_bar} {pos}/{len} programs");
    let mut checked = Vec::new();
    for ((candidate, _), id) in bar.wrap_iter(candidates.iter().zip(ids)) {
        checked.push(Checked::judged(candidate, &admin.submission_once_judged(contest_id, id).await?));
    }
    Ok(checked)
}
