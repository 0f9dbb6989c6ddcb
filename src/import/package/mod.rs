//! Reads everything in a problem's folder except its tests. The folder may be a package in the Kattis format.
//!
//! A package is written for another judge, and its tests are usable on their own. So anything else in it that cannot be
//! read or honoured is a warning, never a fault.

mod config_file;
mod group_folders;
mod metadata;
mod scores;
mod statement;
mod values;

use std::path::{Path, PathBuf};

use self::{group_folders::DataFolder, metadata::Metadata, statement::Statement};
use super::{
    Context,
    files::FileTree,
    materials::{attach, attach_folder, attach_pictures, read_harnesses, read_statement},
    remarks::Remarks,
    test_files::TestFile,
};
use crate::contest::{Group, RunLimits, StatedProblem};

const OWN_RULES: &str = "is not used, since the judge checks and scores answers by its own rules";

/// Package folders that would affect the contest but are not supported here, each with its warning.
const UNUSED_FOLDERS: [(&str, &str); 5] = [
    ("include", "is not added to contestants' programs"),
    ("output_validator", OWN_RULES),
    ("output_validators", OWN_RULES),
    ("static_validator", OWN_RULES),
    ("graders", OWN_RULES),
];

fn is_package(files: &dyn FileTree, folder: &Path) -> bool {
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
        if is_package(context.files, folder) {
            for (name, warning) in UNUSED_FOLDERS {
                let path = folder.join(name);
                if context.files.list(&path).is_ok_and(|entries| !entries.is_empty()) {
                    remarks.warn(&path, warning);
                }
            }
        }
        Self { context, folder, metadata }
    }

    /// Adds the folder's attachments to `problem`, and fills in its statement, title and limits where they are unset.
    pub fn fill_settings(&self, problem: &mut StatedProblem, remarks: &mut Remarks) {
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

        problem.memory_limit_mb = problem.memory_limit_mb.or(self.metadata.memory_limit_mb);
        problem.time_limit_ms = problem.time_limit_ms.or(self.metadata.time_limit_ms);
        if problem.time_limit_ms.is_none() && is_package(files, self.folder) {
            let default_ms = RunLimits::DEFAULT.time_ms;
            let warning = format!(
                "gives no time limit, and none is worked out from its submissions; the limit is {default_ms} ms"
            );
            remarks.warn(self.folder, warning);
        }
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

    /// Fills in `problem` and `groups` from the package's scores, unless `groups` has points already.
    pub fn fill_points(
        &self,
        problem: &mut StatedProblem,
        groups: &mut Vec<Group>,
        tests: &[TestFile],
        remarks: &mut Remarks,
    ) {
        let mut data =
            DataFolder::read(self.context.files, self.folder, tests, &self.metadata.constants, remarks);
        if !self.metadata.is_scored {
            if data.secret.mentions(&scores::KEYS_THAT_GIVE_POINTS) {
                remarks.warn(&data.secret.path, "its scores count only with `type: scoring` in problem.yaml");
            }
        } else if groups.is_empty() {
            let scores = scores::read(&mut data, &self.metadata, remarks);
            *groups = scores.groups;
            problem.points = problem.points.or(scores.total);
        } else {
            // Read the scores only to mark their keys as read, so that the warning below lists just the other keys.
            scores::read(&mut data, &self.metadata, &mut Remarks::default());
        }
        data.warn_of_unread_keys(remarks);
    }
}
