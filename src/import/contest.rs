//! Reads and checks a whole contest folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{
    Context,
    encoding::{ContestEncoding, read_text},
    manifest::{self, ProblemEntry},
    problem::{NewProblem, TestSource, complete_problem},
    remarks::{Imported, Remarks},
    test_reader::graded_groups,
    times::WrittenTimes,
};
use crate::{
    contest::{Attachment, ContestSettings, Moment, ProblemKind, ProblemSettings, StatedContest},
    format::escape,
    limits::MAX_TEST_INPUT_BYTES,
};

pub(crate) struct ImportedContest {
    pub settings: StatedContest,
    pub written_times: WrittenTimes,
    pub problems: Vec<NewProblem>,
    /// Keyed by problem id.
    pub problem_folders: BTreeMap<String, PathBuf>,
}

/// Reads the contest at `path`, which is its folder or its manifest. A time written as "now" becomes `now`.
pub(crate) fn read_contest(mut context: Context, path: &Path, now: Moment) -> Imported<ImportedContest> {
    let (folder, manifest_path) = if context.files.has_file(path) {
        (path.parent().unwrap_or(path), path.to_owned())
    } else {
        (path, path.join("contest.toml"))
    };
    Remarks::collect(folder.display(), |remarks| {
        let text = read_text(context.files, &manifest_path, MAX_TEST_INPUT_BYTES, None)?;
        let manifest = manifest::read(&manifest_path, &text, now, context.languages, remarks);
        if let Some((contest, _)) = &manifest.contest {
            if let Err(error) = ContestSettings::new(contest.clone()) {
                // The API has fields such as `end_time`, where the manifest has keys such as `end`.
                remarks.fault(&manifest_path, error.to_string().replace("_time:", ":"));
            }
            context.encoding = ContestEncoding::named(&contest.encoding);
        }
        let mut problems = Vec::new();
        let mut problem_folders = BTreeMap::new();
        for entry in manifest.problems {
            let problem_folder = folder.join(&entry.folder);
            let id = escape(&entry.problem.id);
            let is_repeat =
                problem_folders.insert(entry.problem.id.clone(), problem_folder.clone()).is_some();
            for fault in entry_faults(&entry, is_repeat) {
                remarks.fault(&manifest_path, format!("problem `{id}`: {fault}"));
            }
            let source = TestSource {
                paths: vec![problem_folder.clone()],
                groups: entry.groups,
                settings: entry.tests,
            };
            let problem = complete_problem(context, entry.problem, source, remarks);
            if let Err(error) = Attachment::all(problem.settings.attachments.clone(), &[]) {
                remarks.fault(&problem_folder, error);
            }
            for fault in group_faults(&problem) {
                remarks.fault(&manifest_path, format!("problem `{id}`: {fault}"));
            }
            problems.push(problem);
        }
        // A manifest without a contest is refused, so the default never reaches the caller.
        let (settings, written_times) = manifest.contest.unwrap_or_default();
        Ok(ImportedContest { settings, written_times, problems, problem_folders })
    })
}

fn entry_faults(entry: &ProblemEntry, is_repeat: bool) -> Vec<String> {
    let mut faults = Vec::new();
    if let Err(error) = ProblemSettings::new(entry.problem.clone()) {
        faults.push(error.to_string());
    }
    if is_repeat {
        faults.push("the id is given twice".to_owned());
    }
    if entry.tests.is_personal && entry.tests.kind != ProblemKind::Solve {
        faults.push("only a solve problem can be personal".to_owned());
    }
    faults
}

/// Checks that the groups which the manifest gives points to, if any, are exactly the groups with graded tests.
fn group_faults(problem: &NewProblem) -> Vec<String> {
    let with_tests = graded_groups(&problem.tests);
    let with_points: BTreeSet<&str> = problem.groups.iter().map(|group| group.name.as_str()).collect();
    if with_tests.is_empty() || with_points.is_empty() {
        return Vec::new();
    }
    let describe = |name: &&str| {
        if with_points.contains(name) {
            format!("`groups` names `{name}`, but data/secret/{name} has no tests")
        } else {
            format!("`groups` gives no points for the tests in data/secret/{name}")
        }
    };
    with_tests.symmetric_difference(&with_points).map(describe).collect()
}
