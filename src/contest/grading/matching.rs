//! Finds a problem's current tests among those of an earlier revision.
//!
//! Tests are matched by their boards and not by their numbers. So removing a bad test, which renumbers the
//! rest, loses no answer.

use std::{borrow::Cow, collections::HashMap, hash::Hash, sync::Arc};

use crate::contest::{Problem, Test, TestNumber, TestSet};

/// The earlier test that has the same boards as a current one, or else the same input.
pub(super) struct Twin {
    pub number: TestNumber,
    /// Whether its input was also the same to the byte, which is what matters to a program.
    pub has_same_bytes: bool,
}

pub(super) struct MatchedTest {
    pub number: TestNumber,
    pub twin: Option<Twin>,
}

pub(super) struct Matching<'a> {
    /// The current problem, with each test in the symbols of its twin, since the answers are written in those.
    pub problem: Cow<'a, Problem>,
    /// One for each graded test of the current problem.
    pub tests: Vec<MatchedTest>,
}

impl<'a> Matching<'a> {
    pub fn new(old: &TestSet, problem: &'a Problem) -> Self {
        let by_text = graded_tests_by(old, |test| (&test.input, &test.question.boards));
        let by_boards = graded_tests_by(old, |test| &test.question.boards);
        let by_input = graded_tests_by(old, |test| &test.input);
        let mut matching = Self { problem: Cow::Borrowed(problem), tests: Vec::new() };
        for test in problem.tests.graded() {
            let boards = &test.question.boards;
            let mut candidates = by_text.get(&(&test.input, boards)).or_else(|| by_boards.get(boards));
            // The same input is read as other boards once its box or symbols are corrected. A personal copy
            // is made from the boards, so it would be another puzzle.
            if candidates.is_none() && problem.secret.is_none() {
                candidates = by_input.get(&test.input);
            }
            // Several tests may have the same boards. The one in the same group is preferred, and then the
            // one with the same number.
            let group_name = problem.tests.group_of(test).map(|group| &group.name);
            let twin = candidates.into_iter().flatten().max_by_key(|candidate| {
                (
                    old.group_of(candidate).map(|group| &group.name) == group_name,
                    candidate.number == test.number,
                )
            });
            matching.add(test, twin.copied());
        }
        matching
    }

    fn add(&mut self, test: &Test, twin: Option<&Test>) {
        if let Some(twin) = twin
            && twin.question.boards == test.question.boards
            && twin.question != test.question
        {
            let tests = Arc::make_mut(&mut self.problem.to_mut().tests);
            tests.tests[test.number.0 as usize - 1].question = twin.question.clone();
        }
        let is_personal = self.problem.secret.is_some();
        let twin = twin.map(|twin| {
            // 0.1.0 wrote a personal puzzle in a layout of its own, whatever was uploaded.
            let has_other_layout =
                is_personal && twin.question.is_from_first_release() != test.question.is_from_first_release();
            Twin { number: twin.number, has_same_bytes: twin.input == test.input && !has_other_layout }
        });
        self.tests.push(MatchedTest { number: test.number, twin });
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
