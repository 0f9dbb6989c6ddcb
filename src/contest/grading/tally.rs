//! Adds the results of a submission's tests up to its judgement.

use std::collections::BTreeMap;

use super::{compare::Failure, group_scores::score_groups};
use crate::{
    contest::{
        Evidence, Feedback, Findings, GroupParts, GroupSet, Judgement, Moment, Problem, RejudgeChoices,
        RunRecord, Test, TestNumber, TestResult, Verdict,
    },
    limits::{MAX_CONFLICTS_PER_SUBMISSION, MAX_TESTS_WITH_EXCERPTS},
};

/// This many cells of a variant's constraints take about as much space as a board.
const CONSTRAINED_CELLS_PER_CONFLICT: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Tally {
    results: Vec<TestResult>,
    first_failure: Option<Verdict>,
    /// The first failure that shows without the expected answer, such as a crash.
    first_failure_without_comparing: Option<Verdict>,
    failed_groups: GroupSet,
    /// The share of each test that is partly right. An excused test has `None`.
    shares: BTreeMap<TestNumber, Option<f64>>,
    /// Whether the submission is void unless it has a failure.
    is_void: bool,
    pub choices: RejudgeChoices,
    /// The size of all the evidence kept so far, counted in conflicts.
    evidence_size: usize,
    difference_count: usize,
}

impl Tally {
    /// Returns the tally of work that failed before any test was looked at.
    pub fn failed_with(verdict: Verdict) -> Self {
        Self { first_failure: Some(verdict), ..Self::default() }
    }

    pub fn has_failure(&self) -> bool {
        self.first_failure.is_some()
    }

    pub fn is_malformed(&self) -> bool {
        self.first_failure == Some(Verdict::Malformed)
    }

    pub fn is_void(&self) -> bool {
        self.is_void
    }

    pub fn make_void(&mut self) {
        self.is_void = true;
    }

    pub fn add_void(&mut self, test: &Test, reason: &str) {
        self.make_void();
        self.fail_group_of(test);
        self.add_remark(test, Verdict::Void, reason);
    }

    /// Adds a result that bears on neither the verdict nor the groups.
    pub fn add_remark(&mut self, test: &Test, verdict: Verdict, message: &str) {
        self.results.push(plain_result(test, verdict, message));
    }

    /// Adds a test that counts neither for nor against the submission.
    pub fn excuse(&mut self, test: &Test, reason: &str) {
        self.shares.insert(test.number, None);
        self.add_remark(test, Verdict::Void, reason);
    }

    /// Adds a test that earns a `share` of its points. That gives the verdict only if no test fails.
    pub fn add_partly_right(&mut self, test: &Test, share: f64) {
        self.shares.insert(test.number, Some(share));
        self.fail_group_of(test);
        let percent = (share * 100.0).floor();
        self.add_remark(test, Verdict::Incomplete, &format!("it earns {percent}% of the test's points"));
    }

    pub fn add(&mut self, test: &Test, comparison: Result<(), Failure>) {
        let mut result = plain_result(test, Verdict::Accepted, "");
        if let Err(Failure { verdict, message, evidence, difference }) = comparison {
            self.first_failure.get_or_insert(verdict);
            self.fail_group_of(test);
            result.verdict = verdict;
            result.message = message;
            result.difference = difference.filter(|_| self.difference_count < MAX_TESTS_WITH_EXCERPTS);
            self.difference_count += usize::from(result.difference.is_some());
            if let Some(evidence) = evidence {
                self.attach_within_limit(&mut result, evidence);
            }
        }
        self.results.push(result);
    }

    pub fn add_failure_without_comparing(&mut self, test: &Test, failure: Failure) {
        self.first_failure_without_comparing.get_or_insert(failure.verdict);
        self.add(test, Err(failure));
    }

    /// Attaches `run` to the result that was added last.
    pub fn record_run(&mut self, run: RunRecord) {
        if let Some(result) = self.results.last_mut() {
            result.run = Some(Box::new(run));
        }
    }

    pub fn fail_group_of(&mut self, test: &Test) {
        self.failed_groups = self.failed_groups.union(GroupSet::of(test));
    }

    /// A board with no conflicts counts as one, so that the limit bounds the number of boards too.
    fn attach_within_limit(&mut self, result: &mut TestResult, mut evidence: Box<Evidence>) {
        let room = MAX_CONFLICTS_PER_SUBMISSION.saturating_sub(self.evidence_size);
        result.conflicts_omitted = evidence.conflicts.len().max(1) > room;
        if room > 0 {
            evidence.conflicts.truncate(room);
            self.evidence_size += (evidence.conflicts.len() + evidence.violations().count()).max(1);
            self.evidence_size += evidence.constraints.cell_count() / CONSTRAINED_CELLS_PER_CONFLICT;
            result.evidence = Some(evidence);
        }
    }

    pub fn into_judgement(mut self, problem: &Problem, feedback: Feedback, time: Moment) -> Judgement {
        let tests = &problem.tests;
        let verdict = self.verdict(feedback);
        self.results.sort_by_key(|result| result.test);
        let (passed, parts) = match verdict {
            Verdict::Accepted => (GroupSet::ALL, GroupParts::NONE),
            // The passed groups are recorded under every scoring rule, since the rule may be changed later.
            _ if verdict.is_a_try() || verdict == Verdict::Void => {
                score_groups(tests, tests.groups_in_use.without(self.failed_groups), |test| {
                    self.share_of(test)
                })
            }
            _ => (GroupSet::NONE, GroupParts::NONE),
        };
        let findings = Findings::Graded {
            results: self.results,
            hidden: tests.hidden().collect(),
            choices: self.choices,
        };
        Judgement { time, revision: tests.revision, verdict, passed, parts, findings }
    }

    /// The results must be sorted.
    fn share_of(&self, test: &Test) -> Option<f64> {
        let found = self.results.binary_search_by_key(&test.number, |result| result.test);
        let is_accepted = found.is_ok_and(|index| self.results[index].verdict == Verdict::Accepted);
        self.shares.get(&test.number).copied().unwrap_or(Some(if is_accepted { 1.0 } else { 0.0 }))
    }

    fn verdict(&self, feedback: Feedback) -> Verdict {
        // A contestant, or their program, can make the run of any test fail. If a wrong answer before it took
        // precedence, the verdict would tell them whether their earlier answers are right.
        let must_tell_nothing = feedback == Feedback::VerdictOnly;
        let verdict = match self.first_failure_without_comparing {
            Some(verdict) if must_tell_nothing && !self.is_malformed() => Some(verdict),
            _ => self.first_failure,
        };
        let partly_right = self.shares.values().any(Option::is_some).then_some(Verdict::Incomplete);
        verdict.or(partly_right).unwrap_or(if self.is_void { Verdict::Void } else { Verdict::Accepted })
    }
}

fn plain_result(test: &Test, verdict: Verdict, message: &str) -> TestResult {
    let message = message.to_owned();
    TestResult {
        test: test.number,
        verdict,
        message,
        evidence: None,
        conflicts_omitted: false,
        run: None,
        difference: None,
    }
}
