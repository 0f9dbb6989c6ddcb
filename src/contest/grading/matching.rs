//! Finds a problem's current tests among those of an earlier revision.
//!
//! Tests are matched by their boards and constraints, and not by their numbers. So removing a bad test, which renumbers the
//! rest, loses no answer.

use std::{borrow::Cow, collections::HashMap, hash::Hash, sync::Arc};

use super::personal_inputs::keeps_uploaded_layouts;
use crate::contest::{Problem, Test, TestNumber, TestSet};

/// The earlier test that has the same boards as a current one, or else the same input.
pub(super) struct Twin {
    pub number: TestNumber,
    /// Whether the two inputs are also equal byte for byte, which is what matters to a program.
    pub has_same_bytes: bool,
}

pub(super) struct MatchedTest {
    pub number: TestNumber,
    pub twin: Option<Twin>,
}

pub(super) struct Matching<'a> {
    /// The current problem, with each test in the symbols and with the marked lines of its twin, since the answers
    /// were written for those.
    pub problem: Cow<'a, Problem>,
    /// An entry for each graded test of the current problem.
    pub tests: Vec<MatchedTest>,
}

impl<'a> Matching<'a> {
    pub fn new(old: &TestSet, problem: &'a Problem) -> Self {
        let by_text = graded_tests_by(old, |test| (&test.input, &test.parsed.boards));
        let by_boards = graded_tests_by(old, Test::identity);
        let by_input = graded_tests_by(old, |test| &test.input);
        let mut matching = Self { problem: Cow::Borrowed(problem), tests: Vec::new() };
        let old_layout = InputLayout::of(problem, old);
        let new_layout = InputLayout::of(problem, &problem.tests);
        for test in problem.tests.graded() {
            let boards = &test.parsed.boards;
            let mut candidates =
                by_text.get(&(&test.input, boards)).or_else(|| by_boards.get(&test.identity()));
            // The same input gives different boards once its box shape or symbols are corrected, so fall back to
            // matching by input. Not for a personal problem: its copies are made from the boards, so they would be
            // different puzzles.
            if candidates.is_none() && problem.secret.is_none() {
                candidates = by_input.get(&test.input);
            }
            // Several tests may have the same boards. The one in the same group is preferred, and then the
            // one with the same number.
            let group_name = problem.tests.group_name(test);
            let twin = candidates.into_iter().flatten().max_by_key(|candidate| {
                (old.group_name(candidate) == group_name, candidate.number == test.number)
            });
            if let Some(twin) = twin {
                matching.take_input_of(twin, test);
            }
            let twin = twin.map(|twin| Twin {
                number: twin.number,
                has_same_bytes: old_layout == new_layout && new_layout.writes_alike(twin, test),
            });
            matching.tests.push(MatchedTest { number: test.number, twin });
        }
        matching
    }

    fn take_input_of(&mut self, twin: &Test, test: &Test) {
        if twin.identity() == test.identity() && twin.parsed != test.parsed {
            let tests = Arc::make_mut(&mut self.problem.to_mut().tests);
            let mut parsed = twin.parsed.clone();
            if parsed.marked_lines.is_empty() {
                parsed.marked_lines = test.parsed.marked_lines.clone();
            }
            tests.tests[test.number.0 as usize - 1].parsed = parsed;
        }
    }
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
            Self::AsUploaded => test.input == twin.input,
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
