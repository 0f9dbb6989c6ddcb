//! Finds a problem's current tests among those of an earlier revision.
//!
//! Tests are matched by their boards and constraints, and not by their numbers. So removing a bad test, which renumbers the
//! rest, loses no answer.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    hash::Hash,
    sync::Arc,
};

use itertools::Itertools;

use super::personal_inputs::keeps_uploaded_layouts;
use crate::{
    contest::{
        CorrectedTest, EarlierForm, Moment, Problem, ProblemKind, Test, TestChanges, TestNumber, TestSet,
        TestVisibility,
    },
    limits::{MAX_EARLIER_FORMS_PER_PUZZLE, MAX_NAMED_GIVENS_PER_CORRECTION},
    sudoku::{Board, Constraint},
};

/// How a test differs from the earlier test that it stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Difference {
    None,
    /// The input has other bytes, which matters only to a program.
    Bytes,
    /// The puzzle has been corrected.
    Puzzle,
}

/// The earlier test that a current one stands for.
#[derive(Clone, Copy)]
pub(super) struct Twin {
    pub number: TestNumber,
    pub difference: Difference,
}

pub(super) struct MatchedTest<'a> {
    pub test: &'a Test,
    /// `None` for a new test.
    pub twin: Option<Twin>,
}

/// Returns an entry for each graded test of `problem`, in order.
pub(super) fn match_tests<'a>(old: &TestSet, problem: &'a Problem) -> Vec<MatchedTest<'a>> {
    let by_text = graded_tests_by(old, |test| (test.exact_input(), &test.parsed.boards));
    let by_boards = graded_tests_by(old, Test::identity);
    let by_input = graded_tests_by(old, Test::exact_input);
    let old_layout = InputLayout::of(problem, old);
    let new_layout = InputLayout::of(problem, &problem.tests);
    let has_puzzles = problem.settings.kind == ProblemKind::Solve;
    let mut matched = Vec::new();
    for test in problem.tests.graded() {
        // The same input gives different boards once its box shape or symbols are corrected.
        let candidates = (by_text.get(&(test.exact_input(), &test.parsed.boards)))
            .or_else(|| by_boards.get(&test.identity()))
            .or_else(|| by_input.get(&test.exact_input()));
        // Several tests may have the same boards. The one in the same group is preferred, and then the
        // one with the same number.
        let group_name = problem.tests.group_name(test);
        let twin = candidates.into_iter().flatten().max_by_key(|candidate| {
            (old.group_name(candidate) == group_name, candidate.number == test.number)
        });
        let twin = twin.map(|twin| {
            let difference = if has_puzzles && twin.identity() != test.identity() {
                Difference::Puzzle
            } else if old_layout == new_layout && new_layout.writes_alike(twin, test) {
                Difference::None
            } else {
                Difference::Bytes
            };
            Twin { number: twin.number, difference }
        });
        matched.push(MatchedTest { test, twin });
    }
    if has_puzzles && old.revision.next() == problem.tests.revision {
        pair_corrected_puzzles(&mut matched, old, &problem.tests);
    } else if has_puzzles {
        follow_corrections(&mut matched, old);
    }
    matched
}

fn tests_that_are_gone<'a>(matched: &[MatchedTest], old: &'a TestSet) -> Vec<&'a Test> {
    let twins: HashSet<_> = matched.iter().filter_map(|one| Some(one.twin?.number)).collect();
    old.graded().filter(|test| !twins.contains(&test.number)).collect()
}

/// Takes each new puzzle for the correction of one that is gone, the most alike first. In another group, a puzzle must
/// keep most of the clues.
fn pair_corrected_puzzles(matched: &mut [MatchedTest], old: &TestSet, current: &TestSet) {
    let gone = tests_that_are_gone(matched, old);
    let mut pairs = Vec::new();
    for (index, new) in matched.iter().enumerate().filter(|(_, one)| one.twin.is_none()) {
        let constraints = new.test.parsed.constraints.iter().collect();
        for earlier in &gone {
            let shared = shared_clues(earlier, new.test, &constraints);
            if old.group_name(earlier) == current.group_name(new.test) || 2 * shared > clue_count(earlier) {
                pairs.push((Reverse(shared), index, earlier.number));
            }
        }
    }
    let mut taken = HashSet::new();
    for (_, index, number) in pairs.into_iter().sorted_unstable() {
        if matched[index].twin.is_none() && taken.insert(number) {
            matched[index].twin = Some(Twin { number, difference: Difference::Puzzle });
        }
    }
}

/// Across several revisions, a puzzle stands for a gone one only if each replacement has paired them.
fn follow_corrections(matched: &mut [MatchedTest], old: &TestSet) {
    let gone = tests_that_are_gone(matched, old);
    let by_form: HashMap<_, _> = gone.iter().map(|test| (test.identity(), test.number)).collect();
    // Only a puzzle's first form is sure to be remembered.
    let by_first_form: HashMap<_, _> = gone.iter().map(|test| (test.first_identity(), test.number)).collect();
    let mut taken = HashSet::new();
    for MatchedTest { test, twin } in matched.iter_mut().filter(|one| one.twin.is_none()) {
        let forms = test.earlier_forms.iter().rev().filter_map(|form| by_form.get(&form.identity()));
        let first_form = test.earlier_forms.first().and_then(|form| by_first_form.get(&form.identity()));
        let number = forms.chain(first_form).find(|&&number| taken.insert(number));
        *twin = number.map(|&number| Twin { number, difference: Difference::Puzzle });
    }
}

fn clue_count(test: &Test) -> usize {
    let cells = test.parsed.boards.iter().flat_map(|board| board.cells());
    cells.filter(|&&value| value != 0).count() + test.parsed.constraints.iter().count()
}

fn shared_clues(old: &Test, new: &Test, new_constraints: &HashSet<&Constraint>) -> usize {
    let boards = old.parsed.boards.iter().zip(&new.parsed.boards);
    let cells = boards.flat_map(|(old, new)| old.cells().iter().zip(new.cells()));
    cells.filter(|(old, new)| old == new && **old != 0).count()
        + old.parsed.constraints.iter().filter(|constraint| new_constraints.contains(constraint)).count()
}

/// Gives each puzzle of `tests`, which replace those of `before`, the forms that it has had.
pub(crate) fn with_earlier_forms(mut tests: TestSet, before: &Problem) -> TestSet {
    if before.settings.kind != ProblemKind::Solve {
        return tests;
    }
    let replaced = before.with_tests(Arc::new(tests.clone()));
    let matched = match_tests(&before.tests, &replaced);
    for (test, MatchedTest { twin, .. }) in
        tests.tests.iter_mut().filter(|test| test.is_graded()).zip(matched)
    {
        let shape_of = |test: &Test| test.parsed.boards.first().map(Board::shape);
        let earlier = twin.and_then(|twin| before.tests.get(twin.number));
        let Some(earlier) = earlier.filter(|earlier| shape_of(earlier) == shape_of(test)) else { continue };
        test.earlier_forms = earlier.earlier_forms.clone();
        if earlier.identity() != test.identity() || earlier.parsed.marked_lines != test.parsed.marked_lines {
            test.earlier_forms
                .push(EarlierForm { parsed: earlier.parsed.clone(), expected: earlier.expected.clone() });
        }
        if test.earlier_forms.len() > MAX_EARLIER_FORMS_PER_PUZZLE {
            test.earlier_forms.remove(1);
        }
    }
    tests
}

/// Warns of each puzzle whose solution has changed together with only its words or drawings. The judge cannot tell
/// whether the earlier solution was right for the earlier words.
pub(crate) fn warn_of_earlier_solutions(tests: &TestSet) -> impl Iterator<Item = String> {
    let keeps_other_solution = |test: &&Test| {
        test.earlier_forms.last().is_some_and(|EarlierForm { parsed, expected }| {
            parsed.unknown_rules.is_some()
                && (&parsed.boards, &parsed.constraints) == (&test.parsed.boards, &test.parsed.constraints)
                && *expected != test.expected
        })
    };
    tests.graded().filter(keeps_other_solution).map(|test| {
        format!(
            "test {}: its words or drawings have changed too, so the earlier solution stays right for the earlier puzzle; \
             if that solution was a mistake, rejudge with --corrected-only",
            test.number
        )
    })
}

/// Says how the graded tests of `problem` differ from `old`. Returns `None` if they do not.
pub(crate) fn describe_changes(old: &TestSet, problem: &Problem, time: Moment) -> Option<TestChanges> {
    let matched = match_tests(old, problem);
    let removed_count = tests_that_are_gone(&matched, old).len() as u32;
    let mut changes = TestChanges { time, corrected: Vec::new(), added: Vec::new(), removed_count };
    for MatchedTest { test, twin } in matched {
        let Some((earlier, twin)) = twin.and_then(|twin| Some((old.get(twin.number)?, twin))) else {
            changes.added.push(test.number);
            continue;
        };
        let is_answer_stated =
            problem.settings.kind == ProblemKind::Text || test.parsed.unknown_rules.is_some();
        let has_new_answer =
            is_answer_stated && (earlier.expected != test.expected || earlier.files != test.files);
        let has_other_key = earlier.parsed.marked_lines != test.parsed.marked_lines;
        if twin.difference != Difference::None || has_new_answer || has_other_key {
            changes.corrected.push(describe_correction(earlier, test, problem));
        }
    }
    (removed_count > 0 || !changes.corrected.is_empty() || !changes.added.is_empty()).then_some(changes)
}

fn describe_correction(earlier: &Test, test: &Test, problem: &Problem) -> CorrectedTest {
    let mut givens = Vec::new();
    if let ([old], [new]) = (&earlier.parsed.boards[..], &test.parsed.boards[..])
        && old.shape() == new.shape()
        && problem.secret.is_none()
        && test.visibility == TestVisibility::Open
    {
        let changed = old.changed_givens(new).chain(new.changed_givens(old));
        givens = changed.sorted_by_key(|cell| (cell.row, cell.column)).dedup().collect();
    }
    if givens.len() > MAX_NAMED_GIVENS_PER_CORRECTION {
        givens.clear();
    }
    let constraints_changed = earlier.parsed.constraints != test.parsed.constraints
        || earlier.parsed.unknown_rules != test.parsed.unknown_rules;
    CorrectedTest { test: test.number, givens, constraints_changed }
}

/// How the inputs of one revision reach a contestant's program.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InputLayout {
    AsUploaded,
    /// The judge's own layout, used only for personal puzzles.
    JudgesOwn,
}

impl InputLayout {
    fn of(problem: &Problem, tests: &TestSet) -> Self {
        if problem.secret.is_none() || keeps_uploaded_layouts(tests) {
            Self::AsUploaded
        } else {
            Self::JudgesOwn
        }
    }

    fn writes_alike(self, test: &Test, twin: &Test) -> bool {
        match self {
            Self::AsUploaded => test.exact_input() == twin.exact_input(),
            Self::JudgesOwn => test.parsed.notation() == twin.parsed.notation(),
        }
    }
}

fn graded_tests_by<'a, Key: Hash + Eq>(
    tests: &'a TestSet,
    key: impl Fn(&'a Test) -> Key,
) -> HashMap<Key, Vec<&'a Test>> {
    let mut by_key: HashMap<Key, Vec<&Test>> = HashMap::new();
    for test in tests.graded() {
        by_key.entry(key(test)).or_default().push(test);
    }
    by_key
}
