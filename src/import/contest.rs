//! Reads and checks a whole contest folder.

use std::{collections::BTreeSet, path::Path};

use super::{
    BadFile, Context,
    encoding::{ContestEncoding, read_text},
    folder::is_package,
    judging::JudgingChoices,
    manifest::{self, ProblemEntry},
    problem::{NewProblem, blank_problem, complete_problem},
    remarks::{Imported, Remarks},
    test_reader::graded_groups,
    test_source::{TestSettings, TestSource},
    times::WrittenTimes,
};
use crate::{
    contest::{
        Attachment, Contest, ContestSettings, Moment, ProblemId, ProblemKind, ProblemSettings, Scoring,
        StatedContest, StatedProblem, built_in_language_names,
    },
    format::{ReadOptions, escape, natural_order},
    limits::MAX_TEST_INPUT_BYTES,
};

const MANIFEST: &str = "contest.toml";

#[derive(Clone)]
pub(crate) struct ImportedContest {
    pub settings: StatedContest,
    pub written_times: WrittenTimes,
    pub problems: Vec<NewProblem>,
}

/// What an organiser has stated in place of a manifest's own values.
pub(crate) struct Overrides {
    pub id: Option<String>,
    pub title: Option<String>,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
}

impl Overrides {
    /// Without a new end, the contest keeps its length. A freeze keeps its distance from the end.
    pub fn apply(self, own: StatedContest) -> StatedContest {
        let start = self.start.or(own.start);
        let end = self.end.or_else(|| Some(start?.plus(own.end?.since(own.start?))));
        let freeze = || Some(end?.plus(own.freeze?.since(own.end?)).max(start?));
        let freeze = freeze();
        StatedContest {
            id: self.id.unwrap_or(own.id),
            title: self.title.unwrap_or(own.title),
            start,
            end,
            freeze,
            ..own
        }
    }
}

impl ImportedContest {
    /// Returns a contest that serves only to run the jury's programs of `problem`.
    pub fn around(problem: NewProblem, now: Moment) -> Self {
        let has_points = !problem.groups.is_empty() || problem.settings.points.is_some();
        let settings = StatedContest {
            id: "package".to_owned(),
            start: Some(now),
            scoring: has_points.then_some(Scoring::Best),
            ..StatedContest::default()
        };
        Self { settings, written_times: WrittenTimes::default(), problems: vec![problem] }
    }

    pub fn with_only(&self, is_kept: impl Fn(&NewProblem) -> bool) -> Self {
        let problems = self.problems.iter().filter(|problem| is_kept(problem)).cloned().collect();
        Self { settings: self.settings.clone(), written_times: self.written_times, problems }
    }
}

/// Like [`read_contest`], but takes a package too, as a text problem in every built-in language.
pub(crate) fn read_contest_or_package(
    context: Context,
    path: &Path,
    now: Moment,
) -> Imported<ImportedContest> {
    let is_lone_package = context.files.enter(path).is_ok() && is_package(context.files, path);
    if !is_lone_package || context.files.has_file(&path.join(MANIFEST)) {
        return read_contest(context, path, now);
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let id = ProblemId::parse("id", &name).map_or("problem".to_owned(), |id| id.to_string());
    let languages = built_in_language_names().map(str::to_owned).collect();
    let problem = StatedProblem { languages, ..blank_problem(id) };
    let settings = TestSettings {
        kind: ProblemKind::Text,
        is_personal: false,
        options: ReadOptions::default(),
        encoding: None,
        graded_visibility: None,
        marked_lines: None,
    };
    let source = TestSource {
        paths: vec![path.to_owned()],
        groups: Vec::new(),
        points_per_test: None,
        judging: JudgingChoices::default(),
        settings,
    };
    Remarks::collect(path.display(), |remarks| {
        Ok(ImportedContest::around(complete_problem(context, problem, source, remarks), now))
    })
}

/// Reads the contest at `path`, which is its folder or its manifest. A time written as "now" becomes `now`.
pub(crate) fn read_contest(mut context: Context, path: &Path, now: Moment) -> Imported<ImportedContest> {
    let entered = context.files.enter(path);
    let (folder, manifest_path) = if context.files.has_file(path) {
        (path.parent().unwrap_or(path), path.to_owned())
    } else {
        (path, path.join(MANIFEST))
    };
    Remarks::collect(folder.display(), |remarks| {
        entered?;
        let text = read_text(context.files, &manifest_path, MAX_TEST_INPUT_BYTES, None)?;
        let manifest = manifest::read(&manifest_path, &text, now, remarks);
        Contest::check_problem_count("problem", manifest.problems.len())
            .map_err(|error| BadFile::new(&manifest_path, error))?;
        if let Some((contest, _)) = &manifest.contest {
            if let Err(error) = ContestSettings::new(contest.clone()) {
                // The API has fields such as `end_time`, where the manifest has keys such as `end`.
                remarks.fault(&manifest_path, error.to_string().replace("_time:", ":"));
            }
            context.encoding = ContestEncoding::named(&contest.encoding);
        }
        let mut problems = Vec::new();
        let mut ids = BTreeSet::new();
        for entry in manifest.problems {
            let problem_folder = folder.join(&entry.folder);
            let id = escape(&entry.problem.id);
            let is_repeat = !ids.insert(entry.problem.id.clone());
            for fault in entry_faults(&entry, is_repeat) {
                remarks.fault(&manifest_path, format!("problem `{id}`: {fault}"));
            }
            let source = TestSource {
                paths: vec![problem_folder.clone()],
                groups: entry.groups,
                points_per_test: entry.points_per_test,
                judging: entry.judging.within(&problem_folder),
                settings: entry.tests,
            };
            if remarks.unless_faulty(source.enter(context)).is_none() {
                continue;
            }
            let mut problem = complete_problem(context, entry.problem, source, remarks);
            if entry.orders_by_file_name {
                problem.tests.sort_by_cached_key(|test| {
                    natural_order(test.name.rsplit('/').next().unwrap_or_default())
                });
            }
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
        Ok(ImportedContest { settings, written_times, problems })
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
