//! Makes a problem's random tests, and their corrections.

use super::Generator;
use crate::model::{
    boards::{BOARD_COUNT, Edition, Puzzle},
    steps::{Groups, Revision, Step, Test},
};

const MAX_TESTS: usize = 4;

impl Generator {
    pub(super) fn first_tests(&mut self, problem: &'static str) -> Step {
        let mut tests = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            self.add_test(&mut tests);
        }
        let groups = self.groups(&tests);
        self.replace_tests(problem, Revision { tests, groups })
    }

    pub(super) fn corrected_tests(&mut self, problem: &'static str) -> Step {
        let revision = self.next_revision(problem);
        self.replace_tests(problem, revision)
    }

    fn replace_tests(&mut self, problem: &'static str, revision: Revision) -> Step {
        self.revisions.insert(problem, revision.clone());
        Step::ReplaceTests { problem, revision }
    }

    /// Makes one small correction, so that most of the stored answers still have their tests.
    fn next_revision(&mut self, problem: &str) -> Revision {
        let Revision { mut tests, mut groups } = self.revisions[problem].clone();
        let chosen = self.rng.usize(..tests.len());
        match self.rng.u32(..14) {
            0 | 1 if tests.len() > 1 => {
                tests.remove(chosen);
            }
            0..=2 if tests.len() < MAX_TESTS => self.add_test(&mut tests),
            3 => self.rng.shuffle(&mut tests),
            4 => tests[chosen].spaced = !tests[chosen].spaced,
            5 => tests[chosen].group = self.group_name(),
            6 => {
                let old_name = tests[chosen].group;
                let new_name = self.group_name();
                for test in tests.iter_mut().filter(|test| test.group == old_name) {
                    test.group = new_name;
                }
            }
            7 => groups = self.groups(&tests),
            8 => tests[chosen].puzzle = self.unused_puzzle(&tests),
            9 => {
                // With the order changed too, only their givens can pair the puzzles.
                for test in &mut tests {
                    test.puzzle = test.puzzle.other_edition();
                }
                self.rng.shuffle(&mut tests);
            }
            _ => tests[chosen].puzzle = tests[chosen].puzzle.other_edition(),
        }
        let new_groups = self.groups(&tests);
        if !new_groups.keys().eq(groups.keys()) {
            groups = new_groups;
        }
        Revision { tests, groups }
    }

    fn unused_puzzle(&mut self, tests: &[Test]) -> Puzzle {
        let unused: Vec<_> =
            (0..BOARD_COUNT).filter(|&board| tests.iter().all(|test| test.puzzle.board != board)).collect();
        Puzzle { board: self.pick(&unused), edition: Edition::First }
    }

    fn add_test(&mut self, tests: &mut Vec<Test>) {
        let test =
            Test { puzzle: self.unused_puzzle(tests), spaced: self.percent(20), group: self.group_name() };
        tests.insert(self.rng.usize(..=tests.len()), test);
    }

    fn group_name(&mut self) -> &'static str {
        self.pick(&["", "a", "b", "c"])
    }

    fn groups(&mut self, tests: &[Test]) -> Groups {
        let mut groups: Groups = tests.iter().map(|test| (test.group, None)).collect();
        if self.percent(50) {
            for points in groups.values_mut() {
                *points = Some(self.pick(&[0, 10, 25, 50]));
            }
            // The page does not say what share a group has of nothing, so one group is always worth points.
            groups.insert(tests[0].group, Some(self.pick(&[10, 25, 50])));
        }
        groups
    }
}
