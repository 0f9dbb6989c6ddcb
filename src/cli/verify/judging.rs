//! Judges the jury's programs on a temporary server, with a runner in this process.

use anyhow::Result;

use super::report::Checked;
use crate::{
    cli::{
        disk::Disk,
        remote::upload,
        runner::{RunnerOptions, machine_name},
        serve::temporary::TemporaryServer,
        terminal::{failure::bad_input, progress, times},
    },
    client::{Client, Submission},
    import::{FileTree, ImportedContest, JuryProgram, NewProblem},
    limits::MAX_SOURCE_BYTES,
    runner::{Languages, Toolchains, Unproved, Worker},
    wire::v1,
};

const JURY: &str = "jury";
const MINUTES_IN_A_WEEK: u32 = 7 * 24 * 60;
const NO_CAP_ON_TRIES: u32 = 0;

/// One of the jury's programs, with its source loaded.
pub(super) struct Candidate<'a> {
    pub file: JuryProgram,
    pub problem: &'a NewProblem,
    source: Vec<u8>,
    /// The languages that it may be run in, the best first.
    languages: Vec<String>,
}

impl<'a> Candidate<'a> {
    fn read(file: JuryProgram, problem: &'a NewProblem, table: &Languages, disk: &Disk) -> Result<Self> {
        let mut languages = vec![table.name_for_file(&file.path).unwrap_or_default()];
        // Kattis runs Python with PyPy, so a package's limits are made for that.
        if languages == ["python"]
            && problem.is_kattis_package
            && problem.settings.languages.iter().any(|one| one == "pypy")
        {
            languages.insert(0, "pypy".to_owned());
        }
        Ok(Self {
            source: disk.read(&file.path, MAX_SOURCE_BYTES).map_err(bad_input)?,
            file,
            problem,
            languages,
        })
    }

    fn tool_languages(&self) -> impl Iterator<Item = &String> {
        self.problem.settings.judging.tools().map(|tool| &tool.language)
    }

    /// The error says why the program cannot be judged here.
    fn choose_language(&self, working: &[String], unproved: &[Unproved]) -> Result<&str, String> {
        let cause = |language: &str| {
            let failure = unproved.iter().find(|one| *one.language == *language)?;
            Some(format!("{language} does not work here: {}", failure.cause))
        };
        if let Some(lacking) = self.tool_languages().find(|language| !working.contains(language)) {
            return Err(
                cause(lacking).unwrap_or(format!("the problem's checker or interactor needs {lacking}"))
            );
        }
        let chosen = self.languages.iter().find(|language| working.contains(language));
        let unknown = || "its extension is that of none of the runner's languages".to_owned();
        chosen
            .map(String::as_str)
            .ok_or_else(|| self.languages.last().and_then(|language| cause(language)).unwrap_or_else(unknown))
    }
}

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
