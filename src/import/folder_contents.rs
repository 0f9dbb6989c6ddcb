//! The tests and groups that a problem's folder offers.

use std::path::PathBuf;

use super::test_files::{Purpose, TestFile};
use crate::contest::Group;

/// A package that scores its samples, or makes a group depend on them, has them graded in a group of this name.
pub(super) const GROUP_OF_SAMPLES: &str = "sample";

#[derive(Default)]
pub(super) struct FolderContents {
    pub tests: Vec<TestFile>,
    /// The groups as the package scores them.
    pub groups: Vec<Group>,
    /// Set if the time limit must be found by timing the accepted programs.
    pub timing: Option<TimingRule>,
    /// The solution whose output is the answer of a test that has none.
    pub source_of_answers: Option<PathBuf>,
}

impl FolderContents {
    /// Adds a graded copy of each sample.
    pub fn grade_samples_too(&mut self) {
        let count = self.tests.iter().take_while(|test| test.purpose == Purpose::Sample).count();
        let graded = |sample: &TestFile| TestFile {
            purpose: Purpose::Graded,
            group: GROUP_OF_SAMPLES.to_owned(),
            ..sample.clone()
        };
        let copies: Vec<_> = self.tests[..count].iter().map(graded).collect();
        self.tests.splice(count..count, copies);
    }

    /// Moves the samples that `is_private` picks into the first group, where they are graded and not shown.
    pub fn grade_private_samples(&mut self, is_private: impl Fn(&TestFile) -> bool) {
        let first = self.tests.iter().find(|test| test.purpose == Purpose::Graded);
        let group = first.map(|test| test.group.clone()).unwrap_or_default();
        for test in self.tests.iter_mut().filter(|test| is_private(test)) {
            *test = TestFile { purpose: Purpose::Graded, group: group.clone(), ..test.clone() };
        }
        self.tests.sort_by_key(|test| test.purpose == Purpose::Graded);
    }
}

/// How a time limit follows from the time of the slowest accepted program.
#[derive(Clone, Copy)]
pub(crate) struct TimingRule {
    pub(super) multiplier: f64,
    pub(super) resolution_ms: u32,
}

impl TimingRule {
    pub fn limit_ms(self, slowest_ms: u32) -> u32 {
        let steps = (f64::from(slowest_ms) * self.multiplier / f64::from(self.resolution_ms)).ceil().max(1.0);
        (steps as u32).saturating_mul(self.resolution_ms)
    }
}
