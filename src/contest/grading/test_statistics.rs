//! Counts how submissions fared on each of a problem's current tests.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use super::matching::{Difference, match_tests};
use crate::contest::{
    Findings, Judgement, ParticipantSlot, Problem, ProblemId, Revision, TestNumber, TestSet, Verdict, Word,
};

pub(crate) struct TestStatistics {
    pub problem: ProblemId,
    pub test: TestNumber,
    pub test_name: String,
    pub group: String,
    pub passed_count: u32,
    pub failed_count: u32,
    pub failed_contestant_count: u32,
    /// The most frequent verdict comes first.
    pub failures: Vec<VerdictCount>,
}

pub(crate) struct VerdictCount {
    pub verdict: Verdict,
    pub count: u32,
}

#[derive(Default)]
struct Counts {
    by_verdict: HashMap<Verdict, u32>,
    failed_contestants: HashSet<ParticipantSlot>,
}

pub(crate) struct TestCounter {
    problem: Arc<Problem>,
    /// Maps each revision's tests to the current tests with the same boards. Until a rejudge, a current
    /// judgement may belong to an earlier revision.
    current_tests: HashMap<Revision, HashMap<TestNumber, Vec<TestNumber>>>,
    counts: BTreeMap<TestNumber, Counts>,
}

impl TestCounter {
    pub fn new(problem: Arc<Problem>) -> Self {
        let themselves = problem.tests.graded().map(|test| (test.number, vec![test.number])).collect();
        let current_tests = HashMap::from([(problem.tests.revision, themselves)]);
        Self { problem, current_tests, counts: BTreeMap::new() }
    }

    pub fn knows(&self, revision: Revision) -> bool {
        self.current_tests.contains_key(&revision)
    }

    /// Makes an `earlier` revision known. A judgement is counted only if its revision is known.
    pub fn learn(&mut self, earlier: &TestSet) {
        let current_tests = self.current_tests.entry(earlier.revision).or_default();
        for matched in match_tests(earlier, &self.problem) {
            if let Some(twin) = matched.twin.filter(|twin| twin.difference != Difference::Puzzle) {
                current_tests.entry(twin.number).or_default().push(matched.test.number);
            }
        }
    }

    pub fn add(&mut self, contestant: ParticipantSlot, judgement: &Judgement) {
        let Findings::Graded { results, .. } = &judgement.findings else { return };
        let Some(current_tests) = self.current_tests.get(&judgement.revision) else { return };
        for result in results.iter().filter(|result| result.verdict != Verdict::Void) {
            for &test in current_tests.get(&result.test).into_iter().flatten() {
                let counts = self.counts.entry(test).or_default();
                *counts.by_verdict.entry(result.verdict).or_default() += 1;
                if result.verdict != Verdict::Accepted {
                    counts.failed_contestants.insert(contestant);
                }
            }
        }
    }

    /// Returns the statistics of each graded test.
    pub fn finish(mut self) -> Vec<TestStatistics> {
        let mut all = Vec::new();
        for test in self.problem.tests.graded() {
            let Counts { mut by_verdict, failed_contestants } =
                self.counts.remove(&test.number).unwrap_or_default();
            let passed_count = by_verdict.remove(&Verdict::Accepted).unwrap_or(0);
            let counted = |verdict| Some(VerdictCount { verdict, count: *by_verdict.get(&verdict)? });
            let mut failures: Vec<_> = Verdict::all().filter_map(counted).collect();
            failures.sort_by_key(|failure| Reverse(failure.count));
            all.push(TestStatistics {
                problem: self.problem.settings.id.clone(),
                test: test.number,
                test_name: self.problem.tests.names.of(test.number),
                group: self.problem.tests.group_of(test).map(|group| group.name.clone()).unwrap_or_default(),
                passed_count,
                failed_count: failures.iter().map(|failure| failure.count).sum(),
                failed_contestant_count: failed_contestants.len() as u32,
                failures,
            });
        }
        all
    }
}
