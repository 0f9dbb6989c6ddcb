//! Creating a contest or a problem from files, which `import` reads just as it does for the commands.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio::runtime::Handle;

use super::uploaded_zip::UploadedZip;
use crate::{
    contest::{
        ChunkDigest, ContestSettings, Invalid, Judging, ProblemSettings, Program, ReaderLanguage, Verdict,
        usual_language_name,
    },
    format::ReadOptions,
    import::{
        self, ContestEncoding, FileTree, Imported, JudgingChoices, Machine, NewProblem, Overrides,
        SettingFiles, Solve, Template, TestSettings, TestSource,
    },
    judge::{Caller, Judge, ProblemUpload, ProblemView, Result, WithWarnings},
    limits::{MAX_PAGE_BYTES, MAX_SOURCE_BYTES},
};

pub(crate) enum ContestSource {
    Template(Template, ReaderLanguage),
    Zip(UploadedZip),
}

pub(crate) struct ContestImport {
    pub source: ContestSource,
    pub overrides: Overrides,
    pub takes_problems: bool,
    /// For a package that states none.
    pub time_limit_ms: Option<u32>,
}

/// One of the jury's own programs, which were among the files.
pub(crate) struct JurySource {
    pub problem_id: String,
    pub name: String,
    pub program: Program,
    pub expected_verdicts: &'static [Verdict],
}

pub(crate) struct WithJuryPrograms<T> {
    pub value: T,
    pub programs: Vec<JurySource>,
}

impl Judge {
    pub async fn import_contest(
        self: &Arc<Self>,
        caller: &Caller,
        import: ContestImport,
    ) -> Result<WithWarnings<WithJuryPrograms<ContestSettings>>> {
        caller.require_admin()?;
        let ContestImport { source, overrides, takes_problems, time_limit_ms } = import;
        if let ContestSource::Zip(zip) = &source {
            self.check_upload(zip).await?;
        }
        let judge = self.clone();
        let read = move || {
            let (path, files): (_, Box<dyn FileTree>) = match source {
                ContestSource::Template(template, language) => {
                    (PathBuf::new(), Box::new(template.files(language)))
                }
                ContestSource::Zip(zip) => {
                    (zip.path(), Box::new(zip.open(judge.reads.clone()).map_err(bad_zip)?))
                }
            };
            let context = judge.import_context(&*files, ContestEncoding::default());
            let Imported { mut warnings, result, .. } = import::read_contest(context, &path, judge.now());
            let mut contest = result.map_err(bad_zip)?;
            contest.problems.retain(|_| takes_problems);
            let programs = read_jury_programs(&*files, &contest.problems, &mut warnings);
            Ok::<_, Invalid>((contest, programs, warnings))
        };
        let (contest, programs, warnings) = self.pools.jury_work.run(read).await??;
        let uploads = contest.problems.into_iter().map(|problem| to_upload(problem, time_limit_ms));
        let uploads = uploads.collect::<std::result::Result<_, _>>()?;
        // The import has given the same warnings as the upload does, with the files' names.
        let value = self.create_contest(caller, overrides.apply(contest.settings), uploads).await?.value;
        Ok(WithWarnings::new(WithJuryPrograms { value, programs }, warnings))
    }

    /// The settings in `stated` replace those of the files.
    pub async fn import_problem(
        self: &Arc<Self>,
        caller: &Caller,
        contest_id: String,
        zip: UploadedZip,
        stated: ProblemUpload,
    ) -> Result<WithWarnings<WithJuryPrograms<ProblemView>>> {
        caller.require_admin()?;
        let encoding = ContestEncoding::named(self.get_contest(caller, &contest_id)?.encoding_name());
        let kind = ProblemSettings::new(stated.problem.clone()).map_err(|error| error.under("problem"))?.kind;
        self.check_upload(&zip).await?;
        let source = TestSource {
            paths: vec![zip.path()],
            groups: stated.groups,
            points_per_test: None,
            judging: JudgingChoices::default(),
            settings: TestSettings {
                kind,
                is_personal: stated.personal,
                options: ReadOptions::default(),
                encoding: None,
                graded_visibility: None,
                marked_lines: None,
            },
        };
        let judge = self.clone();
        let read = move || {
            let files = zip.open(judge.reads.clone()).map_err(bad_zip)?;
            let context = judge.import_context(&files, encoding);
            let Imported { mut warnings, result, .. } =
                import::read_problem(context, stated.problem, SettingFiles::default(), source);
            let problem = result.map_err(bad_zip)?;
            let programs = read_jury_programs(&files, std::slice::from_ref(&problem), &mut warnings);
            Ok::<_, Invalid>((problem, programs, warnings))
        };
        let (problem, programs, warnings) = self.pools.jury_work.run(read).await??;
        let value = self.create_problem(caller, contest_id, to_upload(problem, None)?).await?.value;
        Ok(WithWarnings::new(WithJuryPrograms { value, programs }, warnings))
    }

    fn import_context<'a>(
        &'a self,
        files: &'a dyn FileTree,
        encoding: ContestEncoding,
    ) -> import::Context<'a> {
        import::Context { files, machine: self, encoding, on_progress: &|_| {} }
    }
}

impl Machine for Judge {
    fn keep_chunk(&self, content: &[u8]) -> io::Result<ChunkDigest> {
        let digest = ChunkDigest::of(content);
        Handle::current()
            .block_on(self.queue.put_chunk(digest, content.to_vec()))
            .map_err(io::Error::other)?;
        Ok(digest)
    }

    fn build_solution(&self, _: Program, _: &Judging) -> std::result::Result<Solve, String> {
        Err("the server runs no program".to_owned())
    }
}

fn bad_zip(cause: impl std::fmt::Display) -> Invalid {
    Invalid::new("zip", cause)
}

fn to_upload(problem: NewProblem, time_limit_ms: Option<u32>) -> std::result::Result<ProblemUpload, Invalid> {
    let NewProblem { mut settings, is_personal, groups, tests, timing, .. } = problem;
    if timing.is_some() {
        let cause = || format!("the package of `{}` gives no time limit, so state one", settings.id);
        settings.time_limit_ms = Some(time_limit_ms.ok_or_else(|| Invalid::new("time_limit_ms", cause()))?);
    }
    Ok(ProblemUpload { problem: settings, personal: is_personal, groups, tests })
}

/// Reads as many programs as fit in a reply, and warns of the others.
fn read_jury_programs(
    files: &dyn FileTree,
    problems: &[NewProblem],
    warnings: &mut Vec<String>,
) -> Vec<JurySource> {
    let mut room = MAX_PAGE_BYTES;
    let mut read = |path: &Path| {
        let source = files.read(path, room.min(MAX_SOURCE_BYTES)).map_err(|cause| cause.to_string())?;
        room -= source.len();
        let language = usual_language_name(&path.extension().unwrap_or_default().to_string_lossy());
        Program::new(&language, source).map_err(|cause| format!("{}: {}", path.display(), cause.message))
    };
    let mut programs = Vec::new();
    for problem in problems {
        for found in &problem.jury_programs {
            match read(&found.path) {
                Ok(program) => programs.push(JurySource {
                    problem_id: problem.settings.id.clone(),
                    name: found.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    program,
                    expected_verdicts: found.expectation.verdicts,
                }),
                Err(cause) => warnings.push(format!("{cause}; this program of the jury is left out")),
            }
        }
    }
    programs
}
