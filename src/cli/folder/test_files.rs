//! Finds a problem's test files in the Kattis layout.
//!
//! Samples lie in `data/sample`, and graded tests in `data/secret` or `data/secret/GROUP`. A test is a `.in`
//! file, which may have a `.ans` file beside it.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use super::file_names::{has_extension, list_folder, sibling_with_extension};
use crate::{cli::terminal::input::STANDARD_INPUT, limits::MAX_NESTING_DEPTH};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Sample,
    Graded,
}

pub(super) struct TestFile {
    pub input: PathBuf,
    pub purpose: Purpose,
    /// It is empty for a test that lies in no group's folder.
    pub group: String,
}

impl TestFile {
    pub fn answer(&self) -> Option<PathBuf> {
        // A user may name a `.ans` file as the input, and that is not its own answer.
        sibling_with_extension(&self.input, "ans").filter(|answer| *answer != self.input)
    }
}

/// `path` is a problem's folder, or the input of a single test.
pub(super) fn find_tests(path: &Path, faults: &mut Vec<String>) -> Vec<TestFile> {
    if path.is_file() || path == STANDARD_INPUT {
        return vec![TestFile { input: path.to_owned(), purpose: Purpose::Graded, group: String::new() }];
    }
    let mut search = Search { found: Vec::new(), faults };
    search.visit_problem_folder(path);
    search.found
}

struct Search<'a> {
    found: Vec<TestFile>,
    faults: &'a mut Vec<String>,
}

impl Search<'_> {
    /// The folder need not have a `data` level. If it has neither `sample` nor `secret`, all its tests are
    /// graded.
    fn visit_problem_folder(&mut self, folder: &Path) {
        let data = if folder.join("data").is_dir() { folder.join("data") } else { folder.to_owned() };
        let sample = data.join("sample");
        let secret = data.join("secret");
        let has_kattis_layout = sample.is_dir() || secret.is_dir();
        let graded = if has_kattis_layout { &secret } else { &data };

        if sample.is_dir() {
            self.visit(&sample, Purpose::Sample, &[]);
        }
        if graded.is_dir() {
            self.visit(graded, Purpose::Graded, &[]);
        }
        let has_graded_tests = self.found.iter().any(|test| test.purpose == Purpose::Graded);
        if !has_graded_tests {
            let fault =
                if folder.exists() { "no *.in files in data/secret" } else { "no such file or folder" };
            self.add_fault(folder, fault);
        }
        if has_kattis_layout {
            self.refuse_stray_inputs(&data);
        }
    }

    /// `subfolders` are the names that lead from `sample` or `secret` down to `folder`. The first of them
    /// is the group.
    fn visit(&mut self, folder: &Path, purpose: Purpose, subfolders: &[String]) {
        let paths = match list_folder(folder) {
            Ok(paths) => paths,
            Err(error) => {
                self.add_fault(folder, error);
                return;
            }
        };
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if path.is_dir() && subfolders.len() < MAX_NESTING_DEPTH {
                self.visit(&path, purpose, &[subfolders, &[name]].concat());
            } else if has_extension(&path, "in") {
                let group = subfolders.first().cloned().unwrap_or_default();
                self.found.push(TestFile { input: path, purpose, group });
            } else if has_extension(&path, "ans") && sibling_with_extension(&path, "in").is_none() {
                self.add_fault(&path, "has no .in file beside it");
            } else if name.ends_with(".in.txt") || name.ends_with(".ans.txt") {
                self.add_fault(&path, "is not read; take .txt off its name");
            }
        }
    }

    fn refuse_stray_inputs(&mut self, data: &Path) {
        for path in list_folder(data).unwrap_or_default() {
            if has_extension(&path, "in") {
                self.add_fault(&path, "is in neither sample nor secret");
            }
        }
    }

    fn add_fault(&mut self, path: &Path, fault: impl Display) {
        self.faults.push(format!("{}: {fault}", path.display()));
    }
}
