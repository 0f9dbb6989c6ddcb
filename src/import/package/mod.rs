//! Reads everything in a problem's folder except its tests. The folder may be a package in the Kattis format.
//!
//! A package is written for another judge. What cannot be read or honoured is a fault if a verdict or a score depends on
//! it, and otherwise a warning.

mod config_file;
mod group_folders;
mod metadata;
mod scores;
mod statement;
mod validation;
mod values;

use std::path::{Path, PathBuf};

use self::{
    group_folders::DataFolder,
    metadata::Metadata,
    statement::Statement,
    validation::{VALIDATOR_FOLDERS, read_judging},
};
use super::{
    Context,
    files::{FileTree, file_name},
    folder_contents::{FolderContents, GROUP_OF_SAMPLES, TimingRule},
    materials::{attach, attach_folder, attach_pictures, read_harnesses, read_statement},
    remarks::Remarks,
    test_files::{Purpose, STAND_INS_OF_SAMPLE, TestFile, data_folder},
    test_source::TestSource,
};
use crate::contest::{GroupRule, ProblemKind, StatedProblem};

const DEFAULT_MEMORY_MB: u32 = 2_048;

/// The folders that change how a program is judged and are not supported, each with the cause.
const UNSUPPORTED_FOLDERS: [(&str, &str); 2] = [
    (
        "include",
        "files that are built into contestants' programs are not supported; a harness may do instead",
    ),
    ("static_validator", "a static validator is not supported"),
];

pub(super) fn is_package(files: &dyn FileTree, folder: &Path) -> bool {
    metadata::FILE_NAMES.iter().any(|name| files.has_file(&folder.join(name)))
}

/// A problem's folder. If it is not a Kattis package, it supplies only a statement, attachments and harnesses.
pub(super) struct Package<'a> {
    context: Context<'a>,
    pub folder: &'a Path,
    metadata: Metadata,
}

impl<'a> Package<'a> {
    /// Reads the problem's folder, if `paths` is a single folder. With several paths, only their tests are read.
    pub fn among(context: Context<'a>, paths: &'a [PathBuf], remarks: &mut Remarks) -> Option<Self> {
        if let [only_path] = paths {
            return context.files.has_folder(only_path).then(|| Self::read(context, only_path, remarks));
        }
        for path in paths.iter().filter(|path| is_package(context.files, path)) {
            remarks.warn(path, "only its tests are read, since it is not the only path");
        }
        None
    }

    fn read(context: Context<'a>, folder: &'a Path, remarks: &mut Remarks) -> Self {
        let metadata = Metadata::read(context.files, folder, remarks);
        Self { context, folder, metadata }
    }

    /// Adds the folder's attachments to `problem`, and fills in its statement, title and limits where they are unset.
    /// If a package leaves the time limit unset too, returns its rule for finding one.
    pub fn fill_settings(&self, problem: &mut StatedProblem, remarks: &mut Remarks) -> Option<TimingRule> {
        let files = self.context.files;
        let attachment_folder = self.folder.join("attachments");
        if files.has_folder(&attachment_folder) {
            attach_folder(files, &attachment_folder, problem, remarks);
        }
        let needs_statement = problem.statement.is_empty() && !self.fill_own_statement(problem, remarks);
        // Even an unused statement may supply the title, so read it, but drop its warnings.
        let mut unreported = Remarks::default();
        let statement_remarks = if needs_statement { &mut *remarks } else { &mut unreported };
        let statement = Statement::read(files, self.folder, &self.metadata, statement_remarks);
        if problem.title.is_empty() {
            let name = self.metadata.name_in(&statement.language);
            problem.title = name.or(statement.title).unwrap_or_default();
        }
        if needs_statement {
            problem.statement = statement.text;
            problem.statement_format = Some(statement.format);
            attach_pictures(files, &statement.folder, problem, remarks);
            for pdf in &statement.pdfs {
                attach(files, pdf, problem, remarks);
            }
        }

        let is_stand_in = |path: &&PathBuf| {
            STAND_INS_OF_SAMPLE.iter().any(|end| file_name(path).ends_with(&format!(".{end}")))
        };
        let samples = files.list(&data_folder(files, self.folder).join("sample")).unwrap_or_default();
        for path in samples.iter().filter(is_stand_in) {
            attach(files, path, problem, remarks);
        }

        if !is_package(files, self.folder) {
            return None;
        }
        problem.memory_limit_mb =
            problem.memory_limit_mb.or(self.metadata.memory_limit_mb).or(Some(DEFAULT_MEMORY_MB));
        problem.time_limit_ms = problem.time_limit_ms.or(self.metadata.time_limit_ms);
        problem.time_limit_ms.is_none().then(|| self.metadata.timing_rule())
    }

    pub fn fill_harnesses(&self, problem: &mut StatedProblem, remarks: &mut Remarks) {
        let folder = self.folder.join("harness");
        if self.context.files.has_folder(&folder) {
            problem.harnesses = read_harnesses(self.context, &folder, &problem.languages, remarks);
        }
    }

    /// Reads `statement.md` or `statement.txt`, which wins over a package's statement. Returns whether either exists.
    fn fill_own_statement(&self, problem: &mut StatedProblem, remarks: &mut Remarks) -> bool {
        let paths = ["statement.md", "statement.txt"].map(|name| self.folder.join(name));
        let Some(path) = paths.iter().find(|path| self.context.files.has_file(path)) else { return false };
        if let Err(fault) = read_statement(self.context, path, problem, remarks) {
            remarks.add_fault(fault);
        }
        true
    }

    /// Reads how the package checks outputs into `problem`, and how it scores them into `contents`.
    pub fn read_data(
        &self,
        problem: &mut StatedProblem,
        source: &TestSource,
        contents: &mut FolderContents,
        remarks: &mut Remarks,
    ) {
        let mut data = DataFolder::read(
            self.context.files,
            self.folder,
            &contents.tests,
            &self.metadata.constants,
            remarks,
        );
        if is_package(self.context.files, self.folder) {
            self.fill_judging(problem, source, &mut data, remarks);
        }
        if self.metadata.is_scored {
            // The user's own points stand in for scores that cannot be honoured.
            let mut unreported = Remarks::default();
            let has_own_points = !source.groups.is_empty() || source.points_per_test.is_some();
            let scores = scores::read(
                &mut data,
                &self.metadata,
                if has_own_points { &mut unreported } else { remarks },
            );
            contents.groups = scores.groups;
            if !problem.judging.has_tools() && !source.judging.names_a_tool() {
                contents.groups.iter_mut().for_each(|group| group.rule.test_worth = None);
            }
            if contents
                .groups
                .iter()
                .all(|group| group.points.is_none() && group.rule == GroupRule::default())
            {
                contents.groups.clear();
            }
            problem.points = problem.points.or(scores.total.filter(|_| source.groups.is_empty()));
            let chosen = if source.groups.is_empty() { &contents.groups } else { &source.groups };
            if chosen.iter().any(|group| group.name == GROUP_OF_SAMPLES)
                && !contents.tests.iter().any(|test| test.group == GROUP_OF_SAMPLES)
            {
                contents.grade_samples_too();
            }
            contents.tests.retain(|test| !self.is_private_sample(test));
        } else {
            contents.grade_private_samples(|test| self.is_private_sample(test));
            if data.secret.mentions(&scores::KEYS_THAT_GIVE_POINTS) {
                remarks.warn(&data.secret.path, "its scores count only with `type: scoring` in problem.yaml");
            }
        }
        data.warn_of_unread_keys(remarks);
    }

    /// Whether `test` is a sample whose own files the format keeps from contestants.
    fn is_private_sample(&self, test: &TestFile) -> bool {
        let has_sibling =
            |extension: &&str| self.context.files.has_file(&test.input.with_extension(extension));
        test.purpose == Purpose::Sample
            && (self.metadata.is_interactive || STAND_INS_OF_SAMPLE.iter().any(has_sibling))
    }

    fn fill_judging(
        &self,
        problem: &mut StatedProblem,
        source: &TestSource,
        data: &mut DataFolder,
        remarks: &mut Remarks,
    ) {
        let if_filled = |name: &str| {
            Some(self.folder.join(name))
                .filter(|path| self.context.files.list(path).is_ok_and(|entries| !entries.is_empty()))
        };
        if !problem.languages.is_empty() {
            for (path, cause) in
                UNSUPPORTED_FOLDERS.iter().filter_map(|(name, cause)| Some((if_filled(name)?, cause)))
            {
                remarks.fault(&path, cause);
            }
            data.refuse_program_arguments(remarks);
        }
        if source.settings.kind == ProblemKind::Text && !source.judging.names_a_tool() {
            problem.judging = read_judging(self.context, self.folder, &self.metadata, data, remarks);
            return;
        }
        problem.judging.judges_samples = !self.metadata.is_scored;
        if source.settings.kind != ProblemKind::Text && self.metadata.is_interactive {
            remarks.fault(self.folder, "is interactive, which only a text problem can be");
        }
        for path in
            VALIDATOR_FOLDERS.into_iter().filter_map(if_filled).filter(|_| !source.judging.names_a_tool())
        {
            remarks.warn(&path, "is not used, since the judge checks and scores answers by its own rules");
        }
    }
}
