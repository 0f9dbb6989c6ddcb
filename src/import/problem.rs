//! Reads a new problem, or the files that update one.

use std::path::{Path, PathBuf};

use super::{
    Context,
    folder::{choose_groups, read_folder},
    folder_contents::TimingRule,
    judging::JudgingChoices,
    jury_programs::{JuryProgram, find_jury_programs},
    materials::{attach_folder, pictures_shown, read_harnesses, read_statement},
    package,
    remarks::{BadFile, Imported, Remarks},
    test_reader::TestReader,
    test_source::TestSource,
    words::warnings_of_unknown_languages,
};
use crate::contest::{Group, Judging, StatedProblem, TestUpload, Wording};

#[derive(Clone)]
pub(crate) struct NewProblem {
    pub settings: StatedProblem,
    pub is_personal: bool,
    pub groups: Vec<Group>,
    pub tests: Vec<TestUpload>,
    /// The input file of each test.
    pub test_paths: Vec<PathBuf>,
    /// Set while the time limit is still to be found, by timing the accepted programs.
    pub timing: Option<TimingRule>,
    pub is_kattis_package: bool,
    pub jury_programs: Vec<JuryProgram>,
    /// Warnings about the jury's programs, which matter only to somebody who runs them all.
    pub program_warnings: Vec<String>,
}

/// Files that the user has named explicitly. Each overrides its counterpart in the problem's folder.
#[derive(Clone, Copy, Default)]
pub(crate) struct SettingFiles<'a> {
    pub statement: Option<&'a Path>,
    pub attachment_folder: Option<&'a Path>,
    pub harness_folder: Option<&'a Path>,
}

impl SettingFiles<'_> {
    fn fill_statement_and_attachments(
        self,
        context: Context,
        problem: &mut StatedProblem,
        remarks: &mut Remarks,
    ) -> Result<(), BadFile> {
        if let Some(folder) = self.attachment_folder {
            attach_folder(context.files, folder, problem, remarks);
        }
        self.statement.map_or(Ok(()), |path| read_statement(context, path, problem, remarks))
    }
}

/// Returns a problem with nothing set but its id.
pub(crate) fn blank_problem(id: String) -> StatedProblem {
    StatedProblem {
        id,
        title: String::new(),
        kind: None,
        statement: String::new(),
        statement_format: None,
        attachments: Vec::new(),
        points: None,
        time_limit_ms: None,
        memory_limit_mb: None,
        max_tries: None,
        feedback: None,
        languages: Vec::new(),
        harnesses: Vec::new(),
        judging: Judging::default(),
        wording: Wording::Lenient,
    }
}

/// Reads a new problem. Its folder or package supplies whatever `stated` and `named` leave unset.
pub(crate) fn read_problem(
    context: Context,
    mut stated: StatedProblem,
    named: SettingFiles,
    tests: TestSource,
) -> Imported<NewProblem> {
    Remarks::collect("the tests", |remarks| {
        tests.enter(context)?;
        named.fill_statement_and_attachments(context, &mut stated, remarks)?;
        let mut problem = complete_problem(context, stated, tests, remarks);
        if let Some(folder) = named.harness_folder {
            problem.settings.harnesses =
                read_harnesses(context, folder, &problem.settings.languages, remarks);
        }
        Ok(problem)
    })
}

pub(super) fn complete_problem(
    context: Context,
    mut problem: StatedProblem,
    source: TestSource,
    remarks: &mut Remarks,
) -> NewProblem {
    problem.kind = Some(source.settings.kind);
    let contents = read_folder(context, &mut problem, &source, remarks, None);
    source.judging.apply(context, &mut problem.judging, remarks);
    warn_of_unknown_languages(&problem, remarks);
    let takes_programs = !problem.languages.is_empty();
    // The manifest's own check does not see what the folder and the choices have added.
    if let Err(error) = problem.judging.check(source.settings.kind) {
        remarks.add_fault(format!("problem `{}`: {}", problem.id, error.message));
    } else if problem.judging.has_tools() && !takes_programs {
        remarks.add_fault(format!(
            "problem `{}`: with a checker or an interactor it takes only programs, so it needs `languages`",
            problem.id
        ));
    }
    problem.judging.judges_samples &= takes_programs;

    let groups = choose_groups(&source.groups, &contents.groups, source.points_per_test, &contents.tests);
    let settings = &source.settings;
    let reader = TestReader { context, problem: &problem, settings, advice_if_unreadable: "" };
    let tests = reader.read(&contents, remarks);
    let folder = source.paths.first().filter(|_| source.paths.len() == 1);
    let found =
        Remarks::collect("", |remarks| Ok(folder.map(|folder| find_jury_programs(context, folder, remarks))));
    NewProblem {
        is_personal: settings.is_personal,
        groups,
        tests,
        test_paths: contents.tests.into_iter().map(|test| test.input).collect(),
        timing: contents.timing.filter(|_| takes_programs),
        is_kattis_package: folder.is_some_and(|folder| package::is_package(context.files, folder)),
        jury_programs: found.result.ok().flatten().unwrap_or_default(),
        program_warnings: found.warnings,
        settings: problem,
    }
}

/// Reads the `named` files into `update`, and carries over the `current` attachments.
/// A new folder of attachments replaces all of those except the statement's pictures.
///
/// `languages` lists the languages that the problem will accept after the update.
pub(crate) fn read_problem_update(
    context: Context,
    mut update: StatedProblem,
    named: SettingFiles,
    current: StatedProblem,
    languages: &[String],
    judging: &JudgingChoices,
) -> Imported<StatedProblem> {
    Remarks::collect("the problem's files", |remarks| {
        update.judging = current.judging.clone();
        judging.apply(context, &mut update.judging, remarks);
        update.attachments = match (named.attachment_folder, named.statement) {
            (None, _) => current.attachments,
            (Some(_), None) => pictures_shown(current),
            (Some(_), Some(_)) => Vec::new(),
        };
        named.fill_statement_and_attachments(context, &mut update, remarks)?;
        warn_of_unknown_languages(&update, remarks);
        if let Some(folder) = named.harness_folder {
            update.harnesses = read_harnesses(context, folder, languages, remarks);
        }
        Ok(update)
    })
}

fn warn_of_unknown_languages(problem: &StatedProblem, remarks: &mut Remarks) {
    for warning in warnings_of_unknown_languages(&problem.languages) {
        remarks.add_warning(warning);
    }
}
