//! Reads what a problem's folder says besides its tests. It may be a package in the Kattis format.
//!
//! A package is written for another judge, and its tests are of use without the rest. So whatever of the
//! rest cannot be read or honoured is a warning, and never a fault.

mod config_file;
mod constants;
mod group_folders;
mod markup;
mod metadata;
mod scores;
mod statement;
mod values;

use std::path::{Path, PathBuf};

use self::{group_folders::DataFolder, metadata::Metadata, statement::Statement};
use super::{
    attachments::{ATTACHMENT_FOLDER, attach, attach_folder, attach_pictures},
    encoding::ContestEncoding,
    file_names::list_folder,
    harnesses::{HARNESS_FOLDER, read_harnesses},
    remarks::Remarks,
    statement::{find_statement, read_statement},
    test_files::TestFile,
};
use crate::{contest::RunLimits, wire::v1};

const OWN_RULES: &str = "is not used, since the judge checks and scores answers by its own rules";

/// A folder of a package that would change the contest, and that has no counterpart here.
struct UnusedFolder {
    name: &'static str,
    warning: &'static str,
}

const UNUSED_FOLDERS: [UnusedFolder; 5] = [
    UnusedFolder { name: "include", warning: "is not added to contestants' programs" },
    UnusedFolder { name: "output_validator", warning: OWN_RULES },
    UnusedFolder { name: "output_validators", warning: OWN_RULES },
    UnusedFolder { name: "static_validator", warning: OWN_RULES },
    UnusedFolder { name: "graders", warning: OWN_RULES },
];

pub(crate) fn is_package(folder: &Path) -> bool {
    metadata::FILE_NAMES.iter().any(|name| folder.join(name).is_file())
}

/// A problem's folder. One that is no package has only its statement, attachments and harnesses to give.
pub(crate) struct Package {
    folder: PathBuf,
    metadata: Metadata,
    encoding: ContestEncoding,
}

impl Package {
    pub fn read(folder: &Path, encoding: ContestEncoding, remarks: &mut Remarks) -> Self {
        let metadata = Metadata::read(folder, remarks);
        if is_package(folder) {
            for unused in UNUSED_FOLDERS {
                let path = folder.join(unused.name);
                if list_folder(&path).is_ok_and(|entries| !entries.is_empty()) {
                    remarks.warn(&path, unused.warning);
                }
            }
        }
        Self { folder: folder.to_owned(), metadata, encoding }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Gives `problem` the folder's attachments, and the statement, title and limits that it does not have yet.
    pub fn fill_settings(&self, problem: &mut v1::Problem, remarks: &mut Remarks) {
        let attachment_folder = self.folder.join(ATTACHMENT_FOLDER);
        if attachment_folder.is_dir() {
            attach_folder(&attachment_folder, problem, remarks);
        }
        let needs_statement = problem.statement.is_empty() && !self.fill_own_statement(problem, remarks);
        // A statement that is not needed may still hold the title, but its flaws do not matter.
        let mut unreported = Remarks::default();
        let statement_remarks = if needs_statement { &mut *remarks } else { &mut unreported };
        let statement = Statement::read(&self.folder, &self.metadata, statement_remarks);
        if problem.title.is_empty() {
            let name = self.metadata.name_in(&statement.language);
            problem.title = name.or(statement.title).unwrap_or_default();
        }
        if needs_statement {
            problem.statement = statement.text;
            problem.set_statement_format(statement.format);
            attach_pictures(&statement.folder, problem, remarks);
            for pdf in &statement.pdfs {
                attach(pdf, problem, remarks);
            }
        }

        problem.memory_limit_mb = problem.memory_limit_mb.or(self.metadata.memory_limit_mb);
        problem.time_limit_ms = problem.time_limit_ms.or(self.metadata.time_limit_ms);
        if problem.time_limit_ms.is_none() && is_package(&self.folder) {
            let default_ms = RunLimits::DEFAULT.time_ms;
            let warning = format!(
                "gives no time limit, and none is worked out from its submissions; the limit is {default_ms} ms"
            );
            remarks.warn(&self.folder, warning);
        }
    }

    pub fn fill_harnesses(&self, problem: &mut v1::Problem, remarks: &mut Remarks) {
        let folder = self.folder.join(HARNESS_FOLDER);
        if folder.is_dir() {
            problem.harnesses = read_harnesses(&folder, &problem.languages, self.encoding, remarks);
        }
    }

    /// Returns whether the folder has a statement in this judge's own place for it, which comes first.
    fn fill_own_statement(&self, problem: &mut v1::Problem, remarks: &mut Remarks) -> bool {
        let Some(path) = find_statement(&self.folder) else { return false };
        match read_statement(&path, self.encoding, problem) {
            Ok(()) => attach_pictures(&self.folder, problem, remarks),
            Err(error) => remarks.faults.push(error.to_string()),
        }
        true
    }

    /// Gives `problem` the package's scores, unless its groups have points already.
    pub fn fill_points(&self, problem: &mut v1::Problem, tests: &[TestFile], remarks: &mut Remarks) {
        let mut data = DataFolder::read(&self.folder, tests, &self.metadata.constants, remarks);
        if !self.metadata.is_scored {
            if data.secret.mentions(&scores::KEYS_THAT_GIVE_POINTS) {
                remarks.warn(&data.secret.path, "its scores count only with `type: scoring` in problem.yaml");
            }
        } else if problem.groups.is_empty() {
            let scores = scores::read(&mut data, &self.metadata, remarks);
            problem.groups = scores.groups;
            problem.points = problem.points.or(scores.total);
        } else {
            // Reading the scores marks their keys as read, so that only the other keys are warned of.
            scores::read(&mut data, &self.metadata, &mut Remarks::default());
        }
        data.warn_of_unread_keys(remarks);
    }
}
