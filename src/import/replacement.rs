//! Reads new tests for an existing problem, and carries over the settings of its current tests.

use std::fmt::Display;

use itertools::Itertools;

use super::{
    Context,
    folder::{choose_groups, read_folder},
    problem::blank_problem,
    remarks::{Imported, Refusal, Remarks},
    test_reader::{TestReader, graded, graded_groups},
    test_source::TestSource,
};
use crate::{
    contest::{
        Comparison, Group, MarkedLines, StatedAttachment, StatedHarness, StatedProblem, TestUpload,
        TestVisibility,
    },
    format::{ReadOptions, Setting},
};

pub(crate) struct CurrentProblem {
    pub settings: StatedProblem,
    /// What the problem is worth, whether or not its settings say so.
    pub points: u32,
    pub is_personal: bool,
    /// Each attachment's name, with its size in bytes.
    pub attachment_sizes: Vec<(String, usize)>,
    pub groups: Vec<Group>,
    pub tests: Vec<TestUpload>,
}

/// Whether the new tests inherit the size, boxes, symbols and column that the current ones are read with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeptOptions {
    All,
    None,
}

pub(crate) struct Replacement {
    pub tests: Vec<TestUpload>,
    /// Empty if the groups keep their points.
    pub groups: Vec<Group>,
}

pub(crate) fn read_replacement(
    context: Context,
    current: &CurrentProblem,
    mut source: TestSource,
    kept_options: KeptOptions,
) -> Imported<Replacement> {
    Remarks::collect("the tests", |remarks| {
        source.enter(context)?;
        let mut offered =
            StatedProblem { languages: current.settings.languages.clone(), ..blank_problem(String::new()) };
        // The settings are only compared, so their faults and warnings do not matter here.
        let contents = read_folder(context, &mut offered, &source, remarks, Some(&mut Remarks::default()));
        let others = differences(&offered, current).join(", ");
        if let Some(folder) = source.paths.first().filter(|_| !others.is_empty()) {
            remarks.warn(
                folder,
                format!("differs from the problem in its {others}, which only `problem update` changes"),
            );
        }
        if !current.tests.iter().any(|test| test.visibility == Some(TestVisibility::Hidden)) {
            source.settings.graded_visibility.get_or_insert(TestVisibility::Open);
        }

        let settings = &mut source.settings;
        settings.marked_lines.get_or_insert_with(|| shared_marked_lines(&current.tests, remarks));
        let kept = match kept_options {
            KeptOptions::All => keep_options(&mut settings.options, &current.tests)?.join(", "),
            KeptOptions::None => String::new(),
        };
        let mut advice = String::new();
        if !kept.is_empty() {
            remarks.note(format!(
                "Kept from the current tests: {kept}. To read the new ones without, add --forget-options."
            ));
            advice = format!("; to read it without the current tests' {kept}, add --forget-options");
        }
        let reader =
            TestReader { context, problem: &current.settings, settings, advice_if_unreadable: &advice };
        let tests = reader.read(&contents, remarks);

        let mut stated = source.groups;
        if stated.is_empty() {
            stated = choose_points(contents.groups.clone(), &current.groups, &tests, remarks);
        }
        if stated.is_empty() {
            stated = with_current_points(&contents.groups, &current.groups);
        }
        let mut known = if contents.groups.is_empty() { current.groups.clone() } else { contents.groups };
        if stated.is_empty() {
            // With no groups sent, the server keeps the current ones.
            let in_use = graded_groups(&tests);
            known = current.groups.iter().filter(|group| in_use.contains(&*group.name)).cloned().collect();
            if source.points_per_test.is_none() || known.len() < in_use.len() {
                known.clear();
            }
        }
        let groups = choose_groups(&stated, &known, source.points_per_test, &contents.tests);
        Ok(Replacement { tests, groups })
    })
}

/// Fills each unset option in `stated` from the current tests, and returns the filled options as flags.
///
/// The same text read with other boxes or symbols is another board, so a forgotten option would change answers.
fn keep_options(stated: &mut ReadOptions, current: &[TestUpload]) -> Result<Vec<String>, Refusal> {
    let all = || current.iter().map(|test| &test.options);
    let flags = [
        keep(Setting::Side, &mut stated.side, all().map(|old| old.side), ToString::to_string)?,
        keep(Setting::Shape, &mut stated.shape, all().map(|old| old.shape), ToString::to_string)?,
        keep(Setting::Symbols, &mut stated.symbols, all().map(|old| old.symbols), |symbols| {
            symbols.flag_value()
        })?,
        keep(Setting::Column, &mut stated.column, all().map(|old| old.column.clone()), ToString::to_string)?,
    ];
    let keeps_rules_only = !stated.rules_only && all().all(|old| old.rules_only);
    stated.rules_only |= keeps_rules_only;
    Ok(flags.into_iter().flatten().chain(keeps_rules_only.then(|| "--rules-only".to_owned())).collect())
}

fn keep<T: PartialEq, S: Display>(
    flag: Setting,
    stated: &mut Option<T>,
    current: impl Iterator<Item = Option<T>>,
    spell: impl Fn(&T) -> S,
) -> Result<Option<String>, Refusal> {
    if stated.is_some() {
        return Ok(None);
    }
    let Ok(shared) = current.dedup().at_most_one() else {
        return Err(Refusal::BadInput(format!(
            "the current tests are not all read with the same {flag}; state it for the new ones, or add --forget-options"
        )));
    };
    *stated = shared.flatten();
    Ok(stated.as_ref().map(|value| format!("{flag} {}", spell(value))))
}

fn shared_marked_lines(current: &[TestUpload], remarks: &mut Remarks) -> MarkedLines {
    let Ok(lines) = graded(current).map(|test| &test.marked_lines).all_equal_value() else {
        remarks.add_warning("the current tests have different answer keys, so none is kept");
        return MarkedLines::default();
    };
    if !lines.is_empty() {
        remarks.note(format!("Kept from the current tests: --answer-key {lines}."));
    }
    lines.clone()
}

/// Names the settings in which the folder (`offered`) differs from the current problem.
fn differences(offered: &StatedProblem, current: &CurrentProblem) -> Vec<&'static str> {
    let CurrentProblem { settings, points, attachment_sizes, .. } = current;
    let is_other_text = |offered: &str, current: &str| !offered.is_empty() && offered != current;
    let is_other_number = |offered: Option<u32>, current| offered.is_some() && offered != current;
    let has_harness = |new: &StatedHarness| {
        settings.harnesses.iter().any(|old| old.language == new.language && old.text == new.text)
    };
    let has_attachment =
        |new: &StatedAttachment| attachment_sizes.contains(&(new.name.clone(), new.content.len()));
    let comparisons = [
        ("title", is_other_text(&offered.title, &settings.title)),
        ("statement", is_other_text(&offered.statement, &settings.statement)),
        ("points", is_other_number(offered.points, Some(*points))),
        ("time limit", is_other_number(offered.time_limit_ms, settings.time_limit_ms)),
        ("memory limit", is_other_number(offered.memory_limit_mb, settings.memory_limit_mb)),
        ("checker", offered.judging.checker.is_some() && offered.judging.checker != settings.judging.checker),
        (
            "interactor",
            offered.judging.interactor.is_some() && offered.judging.interactor != settings.judging.interactor,
        ),
        (
            "comparison",
            offered.judging.comparison != Comparison::default()
                && offered.judging.comparison != settings.judging.comparison,
        ),
        (
            "input file",
            offered.judging.input_file.is_some() && offered.judging.input_file != settings.judging.input_file,
        ),
        (
            "output file",
            offered.judging.output_file.is_some()
                && offered.judging.output_file != settings.judging.output_file,
        ),
        ("harnesses", !offered.harnesses.iter().all(has_harness)),
        ("attachments", !offered.attachments.iter().all(has_attachment)),
    ];
    comparisons.into_iter().filter_map(|(name, differs)| differs.then_some(name)).collect()
}

/// Chooses the groups' points when the user states none. An empty list means that the groups keep their points.
///
/// The current points may have come from `contest.toml` or from flags, which override a package. So the package's
/// points are used only if the current ones do not cover the new groups.
fn choose_points(
    of_package: Vec<Group>,
    current: &[Group],
    tests: &[TestUpload],
    remarks: &mut Remarks,
) -> Vec<Group> {
    let names = graded_groups(tests);
    let with_points: Vec<&Group> = current.iter().filter(|group| group.points.is_some()).collect();
    let has_points = |name: &&str| with_points.iter().any(|group| group.name == *name);

    if names.iter().all(has_points) {
        if of_package.iter().any(|group| {
            group.points.is_some()
                && !current.iter().any(|old| old.name == group.name && old.points == group.points)
        }) {
            let flags = as_flags(&of_package);
            remarks.add_warning(format!("the groups keep their points; for the package's, add {flags}"));
        }
        return Vec::new();
    }
    if of_package.iter().any(|group| group.points.is_some()) {
        remarks.note(format!("The groups get the package's points: {}.", as_flags(&of_package)));
    } else if !with_points.is_empty() && !names.iter().any(has_points) {
        let flags = as_flags(current);
        remarks.add_warning(format!("no new group has the name of a current one, so {flags} is not kept"));
    }
    of_package
}

/// Returns the package's groups with their current points, if the package has other rules for them. Otherwise none.
fn with_current_points(of_package: &[Group], current: &[Group]) -> Vec<Group> {
    let old = |group: &Group| current.iter().find(|old| old.name == group.name);
    if of_package.iter().all(|group| old(group).is_some_and(|old| old.rule == group.rule)) {
        return Vec::new();
    }
    of_package
        .iter()
        .map(|group| Group { points: old(group).and_then(|old| old.points), ..group.clone() })
        .collect()
}

fn as_flags(groups: &[Group]) -> String {
    groups.iter().map(|group| format!("--group {}={}", group.name, group.points.unwrap_or(0))).join(" ")
}
