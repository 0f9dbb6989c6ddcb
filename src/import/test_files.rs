//! Finds a problem's test files.
//!
//! In the Kattis layout, samples lie in `data/sample`, and graded tests in `data/secret` or
//! `data/secret/GROUP`. A Polygon package has all its tests in `tests`.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    files::{FileTree, file_name, has_extension},
    remarks::Remarks,
};
use crate::limits::{MAX_NAME_CHARS, MAX_NESTING_DEPTH};

/// The extensions of answer files, in order of preference. Polygon writes `.a`.
const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "out", "a"];

/// The extensions of the files that a Kattis package shows to contestants instead of a sample's own.
pub(super) const STAND_INS_OF_SAMPLE: [&str; 5] =
    ["interaction", "in.statement", "ans.statement", "in.download", "ans.download"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Sample,
    Graded,
}

#[derive(Clone)]
pub(super) struct TestFile {
    pub input: PathBuf,
    /// The input's path below the problem's data folder, such as `secret/01.in`.
    pub name: String,
    pub purpose: Purpose,
    /// Empty for a test that lies in no group's folder.
    pub group: String,
}

/// Finds the tests at `path`, which is a problem's folder or the input of a single test.
pub(super) fn find_tests(files: &dyn FileTree, path: &Path, remarks: &mut Remarks) -> Vec<TestFile> {
    if files.has_file(path) {
        let name = test_name(path, path.parent().unwrap_or(path));
        return vec![TestFile {
            input: path.to_owned(),
            name,
            purpose: Purpose::Graded,
            group: String::new(),
        }];
    }
    let data = data_folder(files, path);
    let mut search = Search { files, data, found: Vec::new(), is_in_polygon_package: false, remarks };
    search.visit_problem_folder(path);
    search.found
}

/// A long name keeps its end, which is what tells it from the others.
fn test_name(input: &Path, folder: &Path) -> String {
    let parts = input.strip_prefix(folder).unwrap_or(input).iter();
    let name = parts.map(|part| part.to_string_lossy()).join("/");
    name.chars().skip(name.chars().count().saturating_sub(MAX_NAME_CHARS)).collect()
}

/// Returns the `data` subfolder, or the problem's folder itself if it has none.
pub(super) fn data_folder(files: &dyn FileTree, problem_folder: &Path) -> PathBuf {
    let data = problem_folder.join("data");
    if files.has_folder(&data) { data } else { problem_folder.to_owned() }
}

fn is_polygon_package(files: &dyn FileTree, folder: &Path) -> bool {
    let tests = files.list(&folder.join("tests")).unwrap_or_default();
    files.has_file(&folder.join("problem.xml")) && tests.iter().any(|path| has_polygon_name(files, path))
}

struct Search<'a> {
    files: &'a dyn FileTree,
    data: PathBuf,
    found: Vec<TestFile>,
    is_in_polygon_package: bool,
    remarks: &'a mut Remarks,
}

impl Search<'_> {
    /// If the folder has neither `sample` nor `secret`, all its tests are graded.
    fn visit_problem_folder(&mut self, folder: &Path) {
        let files = self.files;
        let data = self.data.clone();
        if files.has_folder(&data.join("sample")) || files.has_folder(&data.join("secret")) {
            self.visit_kattis_data(&data);
        } else if data == folder && is_polygon_package(files, folder) {
            self.visit_polygon_package(folder);
        } else if files.has_folder(&data) {
            self.visit(&data, Purpose::Graded, &[]);
        }
        let has_graded_tests = self.found.iter().any(|test| test.purpose == Purpose::Graded);
        if !has_graded_tests {
            let fault = if files.kind(folder).is_some() {
                "no *.in files in data/secret"
            } else {
                "no such file or folder"
            };
            self.remarks.fault(folder, fault);
        }
    }

    fn visit_kattis_data(&mut self, data: &Path) {
        let sample = data.join("sample");
        if self.files.has_folder(&sample) {
            self.visit(&sample, Purpose::Sample, &[]);
        }
        let secret = data.join("secret");
        if self.files.has_folder(&secret) {
            self.visit(&secret, Purpose::Graded, &[]);
        }
        for path in self.files.list(data).unwrap_or_default() {
            if has_extension(&path, "in") {
                self.remarks.fault(&path, "is in neither sample nor secret");
            } else if is_answered_polygon_input(self.files, &path) {
                self.remarks.warn(&path, "is not read, since it is in neither sample nor secret");
            }
        }
    }

    /// Visits only `tests`. The package's other folders hold numbered files too, but those test its checker and validator.
    fn visit_polygon_package(&mut self, folder: &Path) {
        self.is_in_polygon_package = true;
        self.visit(&folder.join("tests"), Purpose::Graded, &[]);
        self.remarks.warn(&folder.join("problem.xml"), "lists no tests, so every test in `tests` is graded");
    }

    /// `subfolders` are the names that lead from `sample` or `secret` down to `folder`. The first of them
    /// is the group.
    fn visit(&mut self, folder: &Path, purpose: Purpose, subfolders: &[String]) {
        let paths = match self.files.list(folder) {
            Ok(paths) => paths,
            Err(error) => {
                self.remarks.fault(folder, error);
                return;
            }
        };
        let numbers_are_inputs = self.is_in_polygon_package
            || paths.iter().any(|path| is_answered_polygon_input(self.files, path));
        let group = subfolders.first().cloned().unwrap_or_default();
        for path in paths {
            if self.files.has_folder(&path) {
                self.visit_subfolder(&path, purpose, subfolders);
                continue;
            }
            match role_of(self.files, &path) {
                FileRole::LoneNumber if !numbers_are_inputs => {
                    self.remarks.warn(&path, "is not read; if it is a test, add .in to its name");
                }
                FileRole::Input | FileRole::LoneNumber => {
                    let name = test_name(&path, &self.data);
                    self.found.push(TestFile { input: path, name, purpose, group: group.clone() });
                }
                FileRole::Fault(fault) => self.remarks.fault(&path, fault),
                FileRole::Unused(warning) => self.remarks.warn(&path, warning),
                FileRole::Other => {}
            }
        }
    }

    fn visit_subfolder(&mut self, folder: &Path, purpose: Purpose, parents: &[String]) {
        // In a Kattis package, `01.files` holds the files that a program may open on the test `01.in`.
        if has_extension(folder, "files") && self.files.sibling(folder, "in").is_some() {
            self.remarks.fault(folder, "is not supported, since a program is given only the test's input");
        } else if parents.len() >= MAX_NESTING_DEPTH {
            let warning = format!("is not read, since it is nested past the limit of {MAX_NESTING_DEPTH}");
            self.remarks.warn(folder, warning);
        } else {
            self.visit(folder, purpose, &[parents, &[file_name(folder)]].concat());
        }
    }
}

/// What a file among the tests is for, judging by its name and its neighbours' names.
enum FileRole {
    Input,
    /// Named like a Polygon input, but with no answer beside it.
    LoneNumber,
    Fault(&'static str),
    /// A file that is not read, though its author may expect it to be.
    Unused(&'static str),
    /// An answer, which is read with its input, or an unrelated file.
    Other,
}

fn role_of(files: &dyn FileTree, path: &Path) -> FileRole {
    let name = file_name(path);
    if has_extension(path, "in") || is_answered_polygon_input(files, path) {
        FileRole::Input
    } else if has_polygon_name(files, path) {
        FileRole::LoneNumber
    } else if ANSWER_EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
        role_of_answer(files, path)
    } else if name.ends_with(".in.txt") || name.ends_with(".ans.txt") {
        FileRole::Fault("is not read; take .txt off its name")
    } else if name.ends_with(".out.txt") {
        FileRole::Unused("is not read; take .txt off its name")
    } else if has_extension(path, "hint") {
        FileRole::Unused("is not shown to contestants, who see a test's own input and answer")
    } else {
        FileRole::Other
    }
}

fn role_of_answer(files: &dyn FileTree, path: &Path) -> FileRole {
    let bare_name = path.with_extension("");
    let polygon_input = has_polygon_name(files, &bare_name).then_some(bare_name);
    let Some(input) = files.sibling(path, "in").or(polygon_input) else {
        // Programs and libraries also end in `.out` and `.a`, so a stray one is only a warning.
        return if has_extension(path, "ans") {
            FileRole::Fault("has no .in file beside it")
        } else {
            FileRole::Unused("is not read, since it has no input beside it")
        };
    };
    let chosen = answer_to(files, &input);
    let chosen_extension = chosen.as_deref().and_then(Path::extension).unwrap_or_default();
    if has_extension(path, &chosen_extension.to_string_lossy()) {
        FileRole::Other
    } else {
        FileRole::Unused("is not read; a test's answer is its .ans file, or else its .out or its .a")
    }
}

pub(super) fn answer_to(files: &dyn FileTree, input: &Path) -> Option<PathBuf> {
    let answer = ANSWER_EXTENSIONS.iter().find_map(|extension| files.sibling(input, extension));
    // A user may name a `.ans` file as the input, and a file cannot be its own answer.
    answer.filter(|answer| answer != input)
}

/// Whether the file has a bare number for a name, as Polygon's inputs do. If `01.in` exists, `01` is not a test.
fn has_polygon_name(files: &dyn FileTree, path: &Path) -> bool {
    let is_number =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit));
    is_number && files.has_file(path) && files.sibling(path, "in").is_none()
}

fn is_answered_polygon_input(files: &dyn FileTree, path: &Path) -> bool {
    has_polygon_name(files, path) && answer_to(files, path).is_some()
}

pub(super) fn graded_group_names(tests: &[TestFile]) -> BTreeSet<&str> {
    tests.iter().filter(|test| test.purpose == Purpose::Graded).map(|test| test.group.as_str()).collect()
}
