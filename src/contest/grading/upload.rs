//! Turns uploaded tests into a revision.

use std::{collections::HashSet, sync::Arc};

use super::{
    PreparedTest, TestUpload,
    expected_answer::read_upload,
    group_indexes::GroupIndexes,
    prepare_test,
    served_input::{StraySolution, find_stray_solution, input_without_extras, served_file},
    test_input::TestInput,
    warnings::{TestWarning, WarningFinder},
};
use crate::{
    contest::{
        Group, GroupSet, Grouping, Invalid, ParsedInput, ProblemKind, Revision, Test, TestFiles, TestNames,
        TestNumber, TestSet, TestVisibility, check_read_options, checked_text,
    },
    format::escape,
    limits::{
        MAX_NAME_CHARS, MAX_POINTS_PER_PROBLEM, MAX_START_OF_LARGE_TEST_BYTES, MAX_STORED_BYTES_PER_PROBLEM,
        MAX_TESTS_PER_PROBLEM,
    },
    sudoku::Board,
    sudoku::Budget,
};

pub(crate) struct PreparedTests {
    pub set: TestSet,
    pub warnings: Vec<TestWarning>,
}

/// The settings of a problem that are needed to prepare its tests.
#[derive(Clone, Copy)]
pub(crate) struct UploadSettings {
    pub kind: ProblemKind,
    pub is_personal: bool,
    /// The visibility of a graded test that states none.
    pub default_visibility: TestVisibility,
}

impl UploadSettings {
    /// Open tests that are the same for everybody.
    #[cfg(test)]
    pub fn kind(kind: ProblemKind) -> Self {
        Self { kind, is_personal: false, default_visibility: TestVisibility::Open }
    }
}

/// Makes the revision after `previous`, or the first one. With no `stated_groups`, groups keep their points.
pub(crate) fn prepare_tests(
    UploadSettings { kind, is_personal, default_visibility }: UploadSettings,
    uploads: Vec<TestUpload>,
    stated_groups: &[Group],
    previous: Option<&TestSet>,
    budget: &mut Budget,
) -> Result<PreparedTests, Invalid> {
    if uploads.len() > MAX_TESTS_PER_PROBLEM {
        return Err(Invalid::past_limit("tests", format!("{MAX_TESTS_PER_PROBLEM} tests a problem")));
    }
    let graded_uploads = uploads.iter().filter(|upload| upload.visibility != Some(TestVisibility::Sample));
    let mut groups = GroupIndexes::new(
        previous.map(|set| set.groups.clone()).unwrap_or_default(),
        graded_uploads.map(|upload| upload.group.clone()).collect(),
    );
    let mut warning_finder = WarningFinder::default();
    let mut tests = Vec::new();
    let mut names = Vec::new();
    for (upload, number) in uploads.into_iter().zip((1..).map(TestNumber)) {
        check_read_options(&upload.options).map_err(|error| error.under(test_path(number)))?;
        let in_this_test = |error| name_test(error, number);
        let prepared = prepare_test(kind, &upload, budget).map_err(in_this_test)?;
        warning_finder.add(number, &prepared);
        let PreparedTest { parsed, expected, served_input, .. } = prepared;
        names.push(checked_text("name", upload.name, MAX_NAME_CHARS).map_err(in_this_test)?);
        let visibility = upload.visibility.unwrap_or(default_visibility);
        let mut test = Test {
            number,
            input: served_input.unwrap_or(upload.input),
            visibility,
            group: None,
            options: upload.options,
            parsed,
            expected,
            earlier_forms: Vec::new(),
            files: upload.files.map(Arc::new),
        };
        check_files(kind, &test).map_err(in_this_test)?;
        if !is_personal && let Some(served) = input_without_extras(&test.input, &test.options, &test.parsed) {
            warning_finder.add_test_with_extras(number);
            (test.input, test.options) = (served.text, served.options);
        }
        if test.is_graded() {
            test.group = Some(groups.find_or_add(upload.group).map_err(in_this_test)?);
        }
        tests.push(test);
    }
    if let Some(StraySolution { found_in, solves }) = find_stray_solution(&tests) {
        let message = format!(
            "a board here is the solution of a puzzle in test {solves}, and would be served as a puzzle; \
             take it out, or upload it as that test's answer"
        );
        return Err(name_test(Invalid::new("input", message), found_in));
    }

    let revision = previous.map_or(Revision(1), |set| set.revision.next());
    let mut set = TestSet::new(revision, groups.into_groups(), tests, TestNames(names.into()));
    if set.graded().next().is_none() {
        return Err(Invalid::new("tests", "a problem needs a test that is not a sample"));
    }
    if !stated_groups.is_empty() {
        replace_group_points(&mut set, stated_groups)?;
    }
    check_group_points(&set)?;
    check_stored_bytes(set.files())?;
    Ok(PreparedTests { set, warnings: warning_finder.finish(budget) })
}

fn check_files(kind: ProblemKind, test: &Test) -> Result<(), Invalid> {
    let Some(files) = &test.files else { return Ok(()) };
    if kind != ProblemKind::Text || test.visibility != TestVisibility::Hidden {
        return Err(Invalid::new("files", "only a hidden test of a text problem can be stored in chunks"));
    }
    if test.input.len().max(test.expected.text(kind).len()) > MAX_START_OF_LARGE_TEST_BYTES {
        return Err(Invalid::past_limit(
            "input",
            format!("{MAX_START_OF_LARGE_TEST_BYTES} bytes for the start of a large test"),
        ));
    }
    files.check()
}

pub(crate) fn check_stored_bytes<'a>(files: impl Iterator<Item = &'a TestFiles>) -> Result<(), Invalid> {
    let distinct: HashSet<_> = files.flat_map(TestFiles::both).collect();
    if distinct.iter().map(|file| file.size_bytes).sum::<u64>() > MAX_STORED_BYTES_PER_PROBLEM {
        return Err(Invalid::past_limit("tests", format!("{MAX_STORED_BYTES_PER_PROBLEM} bytes a problem")));
    }
    Ok(())
}

/// What is known of a test without solving it.
pub(crate) struct ServedForm {
    pub input: String,
    pub parsed: ParsedInput,
    /// Set if no other board is right.
    pub setters_solution: Option<Board>,
}

/// Returns `None` if `upload` cannot be read.
pub(crate) fn served_form(kind: ProblemKind, upload: &TestUpload) -> Option<ServedForm> {
    let TestInput { parsed, document } = read_upload(kind, upload).ok()?;
    let input = document.as_ref().map_or_else(|| upload.input.clone(), served_file);
    let trimmed = input_without_extras(&input, &upload.options, &parsed);
    let setters_solution =
        document.and_then(|document| Some(document.puzzle.basis().solution()?.board.clone()));
    Some(ServedForm { input: trimmed.map_or(input, |trimmed| trimmed.text), parsed, setters_solution })
}

/// A program finds the test by the field's path, and a person by the number in the message.
fn name_test(error: Invalid, number: TestNumber) -> Invalid {
    let message = format!("test {number}: {}", error.message);
    Invalid { message, ..error }.under(test_path(number))
}

fn test_path(number: TestNumber) -> String {
    format!("tests[{}]", number.0 - 1)
}

fn replace_group_points(set: &mut TestSet, stated: &[Group]) -> Result<(), Invalid> {
    for group in &mut set.groups {
        *group = Group::new(&group.name, None);
    }
    for (position, stated_group) in stated.iter().enumerate() {
        let name = &stated_group.name;
        let index = set.groups.iter().position(|group| group.name == *name);
        let Some(index) = index.filter(|&index| set.groups_in_use.has(index)) else {
            return Err(Invalid::new("groups", format!("no graded test is in the group `{}`", escape(name))));
        };
        if stated[..position].iter().any(|earlier| earlier.name == *name) {
            return Err(Invalid::new("groups", format!("the group `{}` is given twice", escape(name))));
        }
        let requires = &stated_group.rule.requires;
        let is_other_group =
            |required: &String| required != name && stated.iter().any(|one| one.name == *required);
        if requires.len() > stated.len() || !requires.iter().all(is_other_group) {
            return Err(Invalid::new(
                "groups",
                format!("the group `{}` requires what is no other group", escape(name)),
            ));
        }
        set.groups[index] = stated_group.clone();
    }
    Ok(())
}

fn check_group_points(set: &TestSet) -> Result<(), Invalid> {
    let groups = || set.groups_among(GroupSet::ALL);
    if groups().any(|group| group.points.is_some())
        && let Some(group) = groups().find(|group| group.points.is_none())
    {
        let name = escape(&group.name);
        let message = format!("the group `{name}` has no points; give them for all groups or for none");
        return Err(Invalid::new("groups", message));
    }
    if Grouping::of(set).weight(GroupSet::ALL) > MAX_POINTS_PER_PROBLEM.into() {
        return Err(Invalid::past_limit("groups", format!("{MAX_POINTS_PER_PROBLEM} points")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{super::warnings::Concern, *};

    const SOLUTION: &str = "1234341221434321";
    const PROPER_PUZZLE: &str = ".2343.1221.3432.";
    const EMPTY_PUZZLE: &str = "................";

    fn unanswered(puzzle: &str) -> TestUpload {
        TestUpload { input: puzzle.to_owned(), ..TestUpload::default() }
    }

    fn answered(puzzle: &str) -> TestUpload {
        TestUpload { answer: Some(SOLUTION.to_owned()), ..unanswered(puzzle) }
    }

    fn warnings(uploads: Vec<TestUpload>, budget: &mut Budget) -> Vec<TestWarning> {
        prepare_tests(UploadSettings::kind(ProblemKind::Solve), uploads, &[], None, budget).unwrap().warnings
    }

    #[test]
    fn a_puzzle_is_searched_once_with_or_without_its_answer() {
        let mut after_one_search = Budget::default();
        prepare_test(ProblemKind::Solve, &unanswered(EMPTY_PUZZLE), &mut after_one_search).unwrap();
        for upload in [unanswered(EMPTY_PUZZLE), answered(EMPTY_PUZZLE)] {
            let mut budget = Budget::default();
            let expected = TestWarning { test: TestNumber(1), concern: Concern::SeveralSolutions };
            assert_eq!(warnings(vec![upload], &mut budget), [expected]);
            assert_eq!(budget, after_one_search);
        }
    }

    #[test]
    fn a_puzzle_that_the_uploader_has_proved_is_not_searched_again() {
        let proved =
            |solution, upload| TestUpload { only_solution: Some(Board::literal(solution)), ..upload };
        let cells =
            PROPER_PUZZLE.chars().map(|cell| json!({"value": cell.to_digit(10), "given": cell != '.'}));
        let cells: Vec<_> = cells.collect();
        let published = json!({"size": 4, "grid": cells.chunks(4).collect::<Vec<_>>(), "ruleset": "Smile."});
        for upload in [unanswered(PROPER_PUZZLE), answered(PROPER_PUZZLE), unanswered(&published.to_string())]
        {
            let mut budget = Budget::default();
            warnings(vec![proved(SOLUTION, upload.clone())], &mut budget);
            assert_eq!(budget, Budget::default());

            let misled = prepare_test(ProblemKind::Solve, &proved("4321214334121234", upload), &mut budget);
            assert_eq!(misled.unwrap().expected.solution(), Some(&Board::literal(SOLUTION)));
        }
    }

    #[test]
    fn a_setters_solution_with_repeats_proves_nothing() {
        let with_repeats = "3214143232141432";
        let cells: Vec<_> = with_repeats.chars().map(|cell| cell.to_digit(10)).collect();
        let grid = vec![vec![json!({}); 4]; 4];
        let published = json!({"size": 4, "grid": grid, "norowcol": true, "ruleset": "Digits may repeat.", "solution": cells});
        let honest = unanswered(&published.to_string());
        let claimed = TestUpload { only_solution: Some(Board::literal(with_repeats)), ..honest.clone() };
        let [honest, claimed] =
            [honest, claimed].map(|upload| prepare_test(ProblemKind::Solve, &upload, &mut Budget::default()));
        assert_eq!(claimed.unwrap().parsed.unknown_rules, honest.unwrap().parsed.unknown_rules);
    }

    #[test]
    fn a_warning_takes_no_steps_that_a_key_needs() {
        let budget_of = |steps| Budget::default().with_total(steps);
        let is_enough = |&steps: &u64| {
            prepare_test(ProblemKind::Solve, &unanswered(PROPER_PUZZLE), &mut budget_of(steps)).is_ok()
        };
        let steps_for_the_key = (0..10_000).find(is_enough).unwrap();
        let uploads = vec![answered(EMPTY_PUZZLE), unanswered(PROPER_PUZZLE)];
        let expected = TestWarning { test: TestNumber(1), concern: Concern::UniquenessUnsettled };
        assert_eq!(warnings(uploads, &mut budget_of(steps_for_the_key)), [expected]);
    }
}
