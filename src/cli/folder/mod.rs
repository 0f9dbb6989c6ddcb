//! A contest as a folder: `contest.toml`, and a folder for each problem with its statement and tests.

mod manifest;
mod test_files;

use std::{fs, path::Path};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

pub(super) use self::test_files::TestSource;
use super::{
    failure::{bad_file, refuse_any},
    input::read_text,
};
use crate::{
    contest::{ContestSettings, Moment, ProblemSettings},
    limits::{MAX_STATEMENT_CHARS, MAX_TEST_INPUT_BYTES},
    wire::v1,
};

static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/contest");

pub(super) fn write_example(folder: &Path) -> Result<()> {
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(bad_file(folder, "is there already and is not empty"));
    }
    fs::create_dir_all(folder)
        .and_then(|()| EXAMPLE.extract(folder))
        .with_context(|| format!("cannot write {}", folder.display()))
}

/// The statement in a problem's folder, which may have none.
pub(super) fn read_statement(folder: &Path) -> Result<String> {
    let Some(path) = ["statement.md", "statement.txt"]
        .map(|name| folder.join(name))
        .into_iter()
        .find(|path| path.is_file())
    else {
        return Ok(String::new());
    };
    crate::contest::checked_text("statement", read_text(&path, MAX_TEST_INPUT_BYTES)?, MAX_STATEMENT_CHARS)
        .map_err(|error| bad_file(&path, error))
}

/// Reads and checks a whole folder, and reports all its faults at once.
pub(super) fn read_contest(folder: &Path, now: Moment) -> Result<v1::CreateContestRequest> {
    let (folder, path) = match folder.parent() {
        Some(parent) if folder.is_file() => (parent, folder.to_owned()),
        _ => (folder, folder.join("contest.toml")),
    };
    let mut faults = Vec::new();
    let manifest = manifest::read(&path, &read_text(&path, MAX_TEST_INPUT_BYTES)?, now, &mut faults);
    let in_manifest = |fault: String| format!("{}: {fault}", path.display());
    if let Some(Err(error)) = manifest.contest.clone().map(ContestSettings::try_from) {
        faults.push(in_manifest(error.to_string().replace("_time:", ":")));
    }
    let mut problems: Vec<v1::NewProblem> = Vec::new();
    for entry in manifest.problems {
        let (own, mut problem) = (folder.join(&entry.folder), entry.problem);
        let mut refuse = |fault: &dyn std::fmt::Display| {
            faults.push(in_manifest(format!("problem `{}`: {fault}", crate::format::escape(&problem.id))))
        };
        ProblemSettings::try_from(problem.clone()).err().into_iter().for_each(|error| refuse(&error));
        if problems.iter().flat_map(|earlier| &earlier.problem).any(|earlier| earlier.id == problem.id) {
            refuse(&"the id is given twice");
        }
        if problem.personal && problem.kind() != v1::ProblemKind::Solve {
            refuse(&"only a solve problem can be personal");
        }
        problem.statement = read_statement(&own).unwrap_or_else(|error| {
            faults.push(error.to_string());
            String::new()
        });
        let tests = TestSource { kind: entry.kind, graded: entry.graded, reading: &entry.reading }
            .read(&own, &mut faults);
        faults.extend(group_faults(&problem, &tests).map(in_manifest));
        problems.push(v1::NewProblem { problem: Some(problem), tests });
    }
    refuse_any(folder, &faults)?;
    Ok(v1::CreateContestRequest { contest: manifest.contest, problems })
}

fn group_faults<'a>(problem: &'a v1::Problem, tests: &'a [v1::Test]) -> impl Iterator<Item = String> + 'a {
    let graded = tests.iter().filter(|test| test.visibility() != v1::TestVisibility::Sample);
    let used: std::collections::BTreeSet<_> = graded.map(|test| test.group.as_str()).collect();
    let stated: std::collections::BTreeSet<_> =
        problem.groups.iter().map(|group| group.name.as_str()).collect();
    let differing: Vec<_> = used
        .symmetric_difference(&stated)
        .copied()
        .filter(|_| !stated.is_empty() && !used.is_empty())
        .collect();
    differing.into_iter().map(move |name| match stated.contains(name) {
        true => {
            format!("problem `{}`: `groups` names `{name}`, but data/secret/{name} has no tests", problem.id)
        }
        false => {
            format!("problem `{}`: `groups` gives no points for the tests in data/secret/{name}", problem.id)
        }
    })
}
