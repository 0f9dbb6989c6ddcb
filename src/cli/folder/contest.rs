//! Reads and checks a whole contest folder, and makes the request that creates the contest.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::{
    encoding::{ContestEncoding, TestReading},
    manifest::{self, ProblemEntry},
    package::Package,
    remarks::Remarks,
    test_files::find_tests,
    test_reader::{TestChecker, read_tests},
};
use crate::{
    cli::terminal::input::read_text,
    contest::{Attachment, ContestSettings, Moment, ProblemSettings},
    format::escape,
    limits::MAX_TEST_INPUT_BYTES,
    wire::v1,
};

pub(crate) struct CheckedContest {
    pub request: v1::CreateContestRequest,
    /// By the problems' ids.
    pub problem_folders: BTreeMap<String, PathBuf>,
    /// The warnings themselves have been printed.
    pub warning_count: usize,
}

/// `path` is the folder, or its manifest. A time written as "now" in the manifest becomes `now`.
pub(crate) fn read_contest(path: &Path, now: Moment) -> Result<CheckedContest> {
    let mut reader = ContestReader::new(path);
    let text = read_text(&reader.manifest_path, MAX_TEST_INPUT_BYTES)?;
    let manifest = manifest::read(&reader.manifest_path, &text, now, &mut reader.remarks.faults);
    if let Some(contest) = &manifest.contest {
        reader.check_contest(contest);
        reader.encoding = ContestEncoding::of(contest);
    }
    let mut problems = Vec::new();
    let mut problem_folders = BTreeMap::new();
    for entry in manifest.problems {
        problem_folders.insert(entry.problem.id.clone(), reader.folder.join(&entry.folder));
        problems.push(reader.read_problem(entry));
    }
    reader.remarks.report(reader.folder.display())?;
    Ok(CheckedContest {
        request: v1::CreateContestRequest { contest: manifest.contest, problems },
        problem_folders,
        warning_count: reader.remarks.warning_count(),
    })
}

struct ContestReader<'a> {
    folder: &'a Path,
    manifest_path: PathBuf,
    encoding: ContestEncoding,
    seen_problem_ids: HashSet<String>,
    remarks: Remarks,
}

impl<'a> ContestReader<'a> {
    fn new(path: &'a Path) -> Self {
        let is_manifest = path.is_file();
        Self {
            folder: if is_manifest { path.parent().unwrap_or(path) } else { path },
            manifest_path: if is_manifest { path.to_owned() } else { path.join("contest.toml") },
            encoding: ContestEncoding::default(),
            seen_problem_ids: HashSet::new(),
            remarks: Remarks::default(),
        }
    }

    fn check_contest(&mut self, contest: &v1::Contest) {
        if let Err(error) = ContestSettings::try_from(contest.clone()) {
            // The API has fields such as `end_time`, where the manifest has keys such as `end`.
            self.add_manifest_fault(error.to_string().replace("_time:", ":"));
        }
    }

    fn read_problem(&mut self, entry: ProblemEntry) -> v1::NewProblem {
        let problem_folder = self.folder.join(&entry.folder);
        let mut problem = entry.problem;
        self.check_problem(&problem);
        let files = find_tests(&problem_folder, &mut self.remarks);
        let package = Package::read(&problem_folder, self.encoding, &mut self.remarks);
        package.fill_settings(&mut problem, &mut self.remarks);
        let attachments = problem.attachments.iter().cloned().map(Into::into).collect();
        if let Err(error) = Attachment::all(attachments, &[]) {
            self.remarks.add_fault(&problem_folder, error);
        }
        package.fill_points(&mut problem, &files, &mut self.remarks);
        package.fill_harnesses(&mut problem, &mut self.remarks);
        self.remarks.warn_of_unknown_languages(&problem.languages);
        let reading = TestReading { kind: entry.kind, flags: &entry.read_flags, encoding: self.encoding };
        let texts = read_tests(files, reading, &mut self.remarks);
        let checker = TestChecker {
            kind: entry.kind,
            graded_visibility: entry.graded_visibility,
            is_personal: false,
            marked_lines: entry.marked_lines,
        };
        let tests = checker.for_new(&problem).check(&problem.id, texts, &mut self.remarks);
        self.check_groups(&problem, &tests);
        v1::NewProblem { problem: Some(problem), tests }
    }

    fn check_problem(&mut self, problem: &v1::Problem) {
        let id = escape(&problem.id);
        if let Err(error) = ProblemSettings::try_from(problem.clone()) {
            self.add_problem_fault(&id, error);
        }
        let is_new_id = self.seen_problem_ids.insert(problem.id.clone());
        if !is_new_id {
            self.add_problem_fault(&id, "the id is given twice");
        }
        if problem.personal && problem.kind() != v1::ProblemKind::Solve {
            self.add_problem_fault(&id, "only a solve problem can be personal");
        }
    }

    /// If the manifest gives points to groups, they must be exactly the groups that have graded tests.
    fn check_groups(&mut self, problem: &v1::Problem, tests: &[v1::Test]) {
        let graded_tests = tests.iter().filter(|test| test.visibility() != v1::TestVisibility::Sample);
        let with_tests: BTreeSet<&str> = graded_tests.map(|test| test.group.as_str()).collect();
        let with_points: BTreeSet<&str> = problem.groups.iter().map(|group| group.name.as_str()).collect();
        if with_tests.is_empty() || with_points.is_empty() {
            return;
        }
        for name in with_tests.symmetric_difference(&with_points) {
            let fault = if with_points.contains(name) {
                format!("`groups` names `{name}`, but data/secret/{name} has no tests")
            } else {
                format!("`groups` gives no points for the tests in data/secret/{name}")
            };
            self.add_problem_fault(&problem.id, fault);
        }
    }

    fn add_problem_fault(&mut self, problem_id: &str, fault: impl Display) {
        self.add_manifest_fault(format!("problem `{problem_id}`: {fault}"));
    }

    fn add_manifest_fault(&mut self, fault: String) {
        self.remarks.add_fault(&self.manifest_path, fault);
    }
}
