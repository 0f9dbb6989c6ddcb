//! Reads a new problem, or the files that update one.

use std::path::{Path, PathBuf};

use super::{
    Context,
    materials::{attach_folder, pictures_shown, read_harnesses, read_statement},
    package::Package,
    remarks::{BadFile, Imported, Remarks},
    test_files::{TestFile, find_tests},
    test_reader::{TestReader, TestSettings},
};
use crate::contest::{Group, StatedProblem, TestUpload, Wording};

pub(crate) struct NewProblem {
    pub settings: StatedProblem,
    pub is_personal: bool,
    pub groups: Vec<Group>,
    pub tests: Vec<TestUpload>,
}

/// Where a problem's tests are, and what the user has stated about them.
pub(crate) struct TestSource {
    /// Input files of single tests, or problem folders.
    pub paths: Vec<PathBuf>,
    /// The points that the user gave to groups. These override a package's.
    pub groups: Vec<Group>,
    pub settings: TestSettings,
}

impl TestSource {
    pub(super) fn find(&self, context: Context, remarks: &mut Remarks) -> Vec<TestFile> {
        self.paths.iter().flat_map(|path| find_tests(context.files, path, remarks)).collect()
    }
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
    mut source: TestSource,
    remarks: &mut Remarks,
) -> NewProblem {
    problem.kind = Some(source.settings.kind);
    let files = source.find(context, remarks);
    if let Some(package) = Package::among(context, &source.paths, remarks) {
        package.fill_settings(&mut problem, remarks);
        package.fill_points(&mut problem, &mut source.groups, &files, remarks);
        package.fill_harnesses(&mut problem, remarks);
    }
    warn_of_unknown_languages(context, &problem, remarks);
    let TestSource { groups, settings, .. } = source;
    let reader =
        TestReader { context, problem_id: &problem.id, settings: &settings, advice_if_unreadable: "" };
    let tests = reader.read(&files, remarks);
    NewProblem { settings: problem, is_personal: settings.is_personal, groups, tests }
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
) -> Imported<StatedProblem> {
    Remarks::collect("the problem's files", |remarks| {
        update.attachments = match (named.attachment_folder, named.statement) {
            (None, _) => current.attachments,
            (Some(_), None) => pictures_shown(current),
            (Some(_), Some(_)) => Vec::new(),
        };
        named.fill_statement_and_attachments(context, &mut update, remarks)?;
        warn_of_unknown_languages(context, &update, remarks);
        if let Some(folder) = named.harness_folder {
            update.harnesses = read_harnesses(context, folder, languages, remarks);
        }
        Ok(update)
    })
}

fn warn_of_unknown_languages(context: Context, problem: &StatedProblem, remarks: &mut Remarks) {
    for warning in context.languages.warnings_of_unknown(&problem.languages) {
        remarks.add_warning(warning);
    }
}
