//! Grades stored answers against a problem as it is now.
//!
//! The tests may have been replaced since. They are matched by their boards and not by their numbers, so
//! removing a bad test, which renumbers the rest, loses no answer.

use std::collections::HashMap;

use super::Grader;
use crate::contest::{
    Answer, Findings, Judgement, Moment, ParticipantId, Problem, Revision, Scoring, Submission, Test,
    TestNumber, TestSet, Verdict, Work,
};

/// Why a submission keeps its verdict in a rejudge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SkipReason {
    /// The problem has an input that the submission was not given.
    InputChanged,
    /// An admin has set its verdict.
    Overridden,
    /// Its run stopped at a failure that no longer is one, so it never saw the tests after that.
    TestsNotRun,
}

/// The numbers of one test in an earlier revision and in the current one.
struct Renumbering {
    old: TestNumber,
    new: TestNumber,
}

pub(crate) struct Regrader<'a> {
    problem: &'a Problem,
    scoring: Scoring,
    time: Moment,
    /// What [`match_tests`] gave for each earlier revision met so far.
    renumberings: HashMap<Revision, Option<Vec<Renumbering>>>,
}

impl<'a> Regrader<'a> {
    /// Its judgements are made at `time`.
    pub fn new(problem: &'a Problem, scoring: Scoring, time: Moment) -> Self {
        Self { problem, scoring, time, renumberings: HashMap::new() }
    }

    /// `old_tests` are those that `submission` answered.
    pub fn regrade(
        &mut self,
        submission: &Submission,
        contestant: &ParticipantId,
        old_tests: &TestSet,
    ) -> Result<Judgement, SkipReason> {
        if matches!(submission.current_judgement().findings, Findings::Overridden { .. }) {
            return Err(SkipReason::Overridden);
        }
        let work = self.renumber(&submission.work, old_tests).ok_or(SkipReason::InputChanged)?;
        let grader = Grader {
            problem: self.problem,
            scoring: self.scoring,
            contestant,
            sent_by: submission.sent_by(),
        };
        let judgement = grader.grade(&work, self.time).map_err(|_| SkipReason::InputChanged)?;
        // Answers that were in order when they were sent can only have become malformed through the jury's change.
        let became_malformed = judgement.verdict == Verdict::Malformed
            && submission.first_judgement.verdict != Verdict::Malformed;
        if became_malformed {
            return Err(if work.has_runs() { SkipReason::TestsNotRun } else { SkipReason::InputChanged });
        }
        Ok(judgement)
    }

    /// `work` with its answers under the current tests' numbers, or `None` if one of those tests is new to it.
    fn renumber(&mut self, work: &Work, old_tests: &TestSet) -> Option<Work> {
        if let Work::CompileError(_) = work {
            return Some(work.clone());
        }
        let answers = work.match_to(old_tests).ok()?;
        let renumberings = self
            .renumberings
            .entry(old_tests.revision)
            .or_insert_with(|| match_tests(old_tests, &self.problem.tests))
            .as_ref()?;
        let renumbered = renumberings.iter().filter_map(|numbers| {
            let answer = answers.get(numbers.old)?;
            Some(Answer { test: numbers.new, ..answer.clone() })
        });
        Some(Work::Answers(renumbered.collect()))
    }
}

/// Finds each graded test of `new` among those of `old`. It gives `None` if one is not there.
fn match_tests(old: &TestSet, new: &TestSet) -> Option<Vec<Renumbering>> {
    let by_boards: HashMap<_, _> = old.graded().map(|test| (&test.question.boards, test.number)).collect();
    let find = |test: &Test| {
        let boards = &test.question.boards;
        // Several tests may have the same boards. The one that has kept its number is preferred.
        let kept_number =
            old.get(test.number).is_some_and(|was| was.is_graded() && was.question.boards == *boards);
        let old_number = if kept_number { test.number } else { *by_boards.get(boards)? };
        Some(Renumbering { old: old_number, new: test.number })
    };
    new.graded().map(find).collect()
}
