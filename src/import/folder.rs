//! Reads what a problem's folder offers, whether it is a Kattis package, a Polygon package or neither.

use std::path::Path;

use super::{
    Context,
    files::FileTree,
    folder_contents::FolderContents,
    package::{self, Package},
    polygon::{PolygonPackage, is_polygon_package},
    remarks::Remarks,
    test_files::{TestFile, graded_group_names},
    test_source::TestSource,
};
use crate::contest::{Aggregation, Group, GroupRule, ProblemKind, StatedProblem};

pub(crate) fn is_package(files: &dyn FileTree, folder: &Path) -> bool {
    package::is_package(files, folder) || is_polygon_package(files, folder)
}

/// Finds the tests, and fills in what `problem` leaves unset. Faults of its settings go to `setting_remarks` if that is
/// given.
pub(super) fn read_folder(
    context: Context,
    problem: &mut StatedProblem,
    source: &TestSource,
    remarks: &mut Remarks,
    mut setting_remarks: Option<&mut Remarks>,
) -> FolderContents {
    let only_path = if let [only] = &source.paths[..] { only } else { Path::new("-") };
    let listed = PolygonPackage::with(context, only_path, remarks, |package, remarks| package.tests(remarks))
        .flatten();
    let (tests, groups) = listed.unwrap_or_else(|| (source.find(context, remarks), Vec::new()));
    let mut contents = FolderContents { tests, groups, ..FolderContents::default() };
    let reads_tools = source.settings.kind == ProblemKind::Text && !source.judging.names_a_tool();

    if let Some(package) = Package::among(context, &source.paths, remarks) {
        package.read_data(problem, source, &mut contents, remarks);
        contents.timing = package.fill_settings(problem, setting_remarks.as_deref_mut().unwrap_or(remarks));
        package.fill_harnesses(problem, setting_remarks.as_deref_mut().unwrap_or(remarks));
    }
    // The first reading has reported a file that cannot be parsed.
    PolygonPackage::with(context, only_path, &mut Remarks::default(), |package, _| {
        package.fill_settings(problem, setting_remarks.unwrap_or(remarks));
        problem.judging = package.judging(remarks);
        problem.judging.judges_samples = contents.groups.is_empty();
        if reads_tools {
            problem.judging.checker = remarks.unless_faulty(package.tool("checker")).flatten();
            problem.judging.interactor = remarks.unless_faulty(package.tool("interactor")).flatten();
        }
        if source.settings.kind == ProblemKind::Text {
            let found = package.source_of_answers(&contents.tests, &problem.judging);
            contents.source_of_answers = remarks.unless_faulty(found).flatten();
        }
    });
    contents
}

/// Returns the groups with the user's `stated` points, or else those of `known`. A group's rule comes from `known`,
/// unless the user has stated one, or has said whether it has `points_per_test`.
pub(super) fn choose_groups(
    stated: &[Group],
    known: &[Group],
    points_per_test: Option<bool>,
    tests: &[TestFile],
) -> Vec<Group> {
    let mut groups = if stated.is_empty() { known } else { stated }.to_vec();
    if groups.is_empty() && points_per_test.is_some() {
        groups = graded_group_names(tests).into_iter().map(|name| Group::new(name, None)).collect();
    }
    let names: Vec<_> = groups.iter().map(|group| group.name.clone()).collect();
    for group in &mut groups {
        if stated.is_empty() || group.rule == GroupRule::default() {
            group.rule = known
                .iter()
                .find(|one| one.name == group.name)
                .map(|one| one.rule.clone())
                .unwrap_or_default();
            group.rule.requires.retain(|required| names.contains(required));
        }
        if let Some(is_per_test) = points_per_test {
            group.rule.aggregation = if is_per_test { Aggregation::Sum } else { Aggregation::Least };
        }
    }
    groups
}
