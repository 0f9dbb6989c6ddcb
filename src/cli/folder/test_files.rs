//! Finds a problem's test files.
//!
//! In the Kattis layout, samples lie in `data/sample`, and graded tests in `data/secret` or
//! `data/secret/GROUP`. A Polygon package has all its tests in `tests`.

use std::path::{Path, PathBuf};

use super::{
    file_names::{file_name, has_extension, list_folder},
    file_roles::{FileRole, has_polygon_name, is_answered_polygon_input, is_files_of_a_test, role_of},
    remarks::Remarks,
};
use crate::{
    cli::terminal::input::STANDARD_INPUT, limits::MAX_NESTING_DEPTH, runner::require_hidden_from_programs,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Sample,
    Graded,
}

pub(crate) struct TestFile {
    pub input: PathBuf,
    pub(super) purpose: Purpose,
    /// It is empty for a test that lies in no group's folder.
    pub(super) group: String,
}

/// `path` is a problem's folder, or the input of a single test.
pub(crate) fn find_tests(path: &Path, remarks: &mut Remarks) -> Vec<TestFile> {
    if path != STANDARD_INPUT
        && let Err(cause) = require_hidden_from_programs(path)
    {
        remarks.add_fault(path, cause);
    }
    if path.is_file() || path == STANDARD_INPUT {
        return vec![TestFile { input: path.to_owned(), purpose: Purpose::Graded, group: String::new() }];
    }
    let mut search = Search { found: Vec::new(), is_in_polygon_package: false, remarks };
    search.visit_problem_folder(path);
    search.found
}

/// A problem's folder need not have a `data` level.
pub(super) fn data_folder(problem_folder: &Path) -> PathBuf {
    let data = problem_folder.join("data");
    if data.is_dir() { data } else { problem_folder.to_owned() }
}

fn is_polygon_package(folder: &Path) -> bool {
    let tests = list_folder(&folder.join("tests")).unwrap_or_default();
    folder.join("problem.xml").is_file() && tests.iter().any(|path| has_polygon_name(path))
}

struct Search<'a> {
    found: Vec<TestFile>,
    is_in_polygon_package: bool,
    remarks: &'a mut Remarks,
}

impl Search<'_> {
    /// If the folder has neither `sample` nor `secret`, all its tests are graded.
    fn visit_problem_folder(&mut self, folder: &Path) {
        let data = data_folder(folder);
        if data.join("sample").is_dir() || data.join("secret").is_dir() {
            self.visit_kattis_data(&data);
        } else if data == folder && is_polygon_package(folder) {
            self.visit_polygon_package(folder);
        } else if data.is_dir() {
            self.visit(&data, Purpose::Graded, &[]);
        }
        let has_graded_tests = self.found.iter().any(|test| test.purpose == Purpose::Graded);
        if !has_graded_tests {
            let fault =
                if folder.exists() { "no *.in files in data/secret" } else { "no such file or folder" };
            self.remarks.add_fault(folder, fault);
        }
    }

    fn visit_kattis_data(&mut self, data: &Path) {
        let sample = data.join("sample");
        if sample.is_dir() {
            self.visit(&sample, Purpose::Sample, &[]);
        }
        let secret = data.join("secret");
        if secret.is_dir() {
            self.visit(&secret, Purpose::Graded, &[]);
        }
        for path in list_folder(data).unwrap_or_default() {
            if has_extension(&path, "in") {
                self.remarks.add_fault(&path, "is in neither sample nor secret");
            } else if is_answered_polygon_input(&path) {
                self.remarks.warn(&path, "is not read, since it is in neither sample nor secret");
            }
        }
    }

    /// The package's other folders hold numbered files too, but those test its checker and its validator.
    fn visit_polygon_package(&mut self, folder: &Path) {
        self.is_in_polygon_package = true;
        self.visit(&folder.join("tests"), Purpose::Graded, &[]);
        self.remarks.warn(
            &folder.join("problem.xml"),
            "is not read, so the package's name, statement, limits, samples and groups are not used; \
             every test in `tests` is graded",
        );
    }

    /// `subfolders` are the names that lead from `sample` or `secret` down to `folder`. The first of them
    /// is the group.
    fn visit(&mut self, folder: &Path, purpose: Purpose, subfolders: &[String]) {
        let paths = match list_folder(folder) {
            Ok(paths) => paths,
            Err(error) => {
                self.remarks.add_fault(folder, error);
                return;
            }
        };
        let numbers_are_inputs =
            self.is_in_polygon_package || paths.iter().any(|path| is_answered_polygon_input(path));
        let group = subfolders.first().cloned().unwrap_or_default();
        for path in paths {
            if path.is_dir() {
                self.visit_subfolder(&path, purpose, subfolders);
                continue;
            }
            match role_of(&path) {
                FileRole::LoneNumber if !numbers_are_inputs => {
                    self.remarks.warn(&path, "is not read; if it is a test, add .in to its name");
                }
                FileRole::Input | FileRole::LoneNumber => {
                    self.found.push(TestFile { input: path, purpose, group: group.clone() });
                }
                FileRole::Fault(fault) => self.remarks.add_fault(&path, fault),
                FileRole::Unused(warning) => self.remarks.warn(&path, warning),
                FileRole::Other => {}
            }
        }
    }

    fn visit_subfolder(&mut self, folder: &Path, purpose: Purpose, parents: &[String]) {
        if is_files_of_a_test(folder) {
            self.remarks.warn(folder, "is not used, since a program is given only the test's input");
        } else if parents.len() >= MAX_NESTING_DEPTH {
            let warning = format!("is not read, since it is nested past the limit of {MAX_NESTING_DEPTH}");
            self.remarks.warn(folder, warning);
        } else {
            self.visit(folder, purpose, &[parents, &[file_name(folder)]].concat());
        }
    }
}
