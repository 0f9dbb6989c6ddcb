//! Grades stored answers against a problem as it is now. `docs/scoring.md` gives the rules.

use std::collections::HashMap;

use super::{Grader, first_pass::check_run, matching::Matching};
use crate::contest::{
    Answer, Findings, GradingSettings, Judgement, LanguageId, Moment, ParticipantId, Problem, Revision,
    RunLimits, Submission, TestNumber, TestSet, Verdict, Work,
};

/// Why a submission keeps its verdict in a rejudge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SkipReason {
    /// The problem has an input that the submission was not given, or did not answer.
    InputChanged,
    /// An official has set the verdict.
    Overridden,
    /// The run stopped at a test that no longer fails, so the program never saw the later tests.
    TestsNotRun,
    /// The submission cost no try and would now cost one, but the contestant has none left.
    NoTriesLeft,
    /// The sandbox or the toolchain failed when the program was run again.
    JudgeError,
}

pub(crate) enum Regraded {
    Graded(Judgement),
    /// The submission was not given, or not run on, some of the current tests, and might earn more if it were sent again.
    PartlyGraded(Judgement),
    Skipped(SkipReason),
    /// The submission is a program in this language, which a runner has to run again.
    NeedsRun(LanguageId),
}

/// A submission's work under the current tests' numbers.
struct CarriedOver {
    work: Work,
    /// Whether there is a current test that the submission was never given.
    lacks_input: bool,
    /// Whether there is a test that the program was given and did not run to the end.
    lacks_run: bool,
}

pub(crate) struct Regrader<'a> {
    problem: &'a Problem,
    grading: GradingSettings,
    time: Moment,
    /// A matching for each earlier revision met so far.
    matchings: HashMap<Revision, Matching<'a>>,
}

impl<'a> Regrader<'a> {
    /// New judgements are dated `time`.
    pub fn new(problem: &'a Problem, grading: GradingSettings, time: Moment) -> Self {
        Self { problem, grading, time, matchings: HashMap::new() }
    }

    /// `old_tests` are the tests that `submission` answered.
    pub fn regrade(
        &mut self,
        submission: &Submission,
        contestant: &ParticipantId,
        old_tests: &TestSet,
    ) -> Regraded {
        if submission.current_judgement().is_override() {
            return Regraded::Skipped(SkipReason::Overridden);
        }
        if let Some(program) = submission.work.program() {
            return Regraded::NeedsRun(program.language.clone());
        }
        let matching = self
            .matchings
            .entry(old_tests.revision)
            .or_insert_with(|| Matching::new(old_tests, self.problem));
        let Some(carried) = carry_over(submission, old_tests, matching) else {
            return Regraded::Skipped(SkipReason::InputChanged);
        };
        // Without partial credit a verdict covers all the tests, so the submission cannot be graded on only some.
        let gives_partial_credit = self.grading.scoring.gives_partial_credit();
        if carried.lacks_input && !gives_partial_credit {
            return Regraded::Skipped(SkipReason::InputChanged);
        }

        let grader = Grader {
            problem: &matching.problem,
            grading: self.grading,
            contestant,
            sent_by: submission.sent_by(),
        };
        let Ok(judgement) = grader.grade(&carried.work, self.time) else {
            return Regraded::Skipped(SkipReason::InputChanged);
        };
        // Answers that were well-formed when they were sent can only have become malformed through the jury's change.
        if judgement.verdict == Verdict::Malformed && submission.first_judgement.verdict.is_a_try() {
            let has_runs = submission.work.has_runs();
            return Regraded::Skipped(if has_runs {
                SkipReason::TestsNotRun
            } else {
                SkipReason::InputChanged
            });
        }
        let is_a_failed_try = judgement.verdict.is_a_try() && judgement.verdict != Verdict::Accepted;
        if gives_partial_credit && is_a_failed_try && (carried.lacks_input || carried.lacks_run) {
            Regraded::PartlyGraded(judgement)
        } else {
            Regraded::Graded(judgement)
        }
    }

    /// Moves a skipped solve to the current revision, so that it is worth as much as any other solve.
    pub fn restate_solve(&self, submission: &Submission) -> Option<Judgement> {
        let current = submission.current_judgement();
        let revision = self.problem.tests.revision;
        (current.verdict == Verdict::Accepted).then(|| Judgement {
            time: self.time,
            revision,
            ..current.clone()
        })
    }
}

/// Returns `None` if the work does not fit `old_tests`, which no stored submission should do.
fn carry_over(submission: &Submission, old_tests: &TestSet, matching: &Matching<'_>) -> Option<CarriedOver> {
    if let Work::CompileError(_) = submission.work {
        return Some(CarriedOver { work: submission.work.clone(), lacks_input: false, lacks_run: false });
    }
    let old_answers = submission.work.match_to(old_tests).ok()?;
    let has_runs = submission.work.has_runs();
    let limits = matching.problem.settings.limits;
    let mut answers = Vec::new();
    let mut lacks_input = false;
    let mut lacks_run = false;
    for test in &matching.tests {
        let Some(twin) = &test.twin else {
            lacks_input = true;
            continue;
        };
        lacks_input |= has_runs && !twin.has_same_bytes;
        match old_answers.get(twin.number) {
            Some(answer) if was_cut_short(submission, twin.number, answer, limits) => lacks_run = true,
            Some(answer) => answers.push(Answer { test: test.number, ..answer.clone() }),
            None => lacks_run |= has_runs,
        }
    }
    Some(CarriedOver { work: Work::Answers(answers), lacks_input, lacks_run })
}

/// Whether the run of `answer` was killed at a limit that has since been raised. Its exit status is then the
/// kill's, and must not be taken for a runtime error.
fn was_cut_short(submission: &Submission, test: TestNumber, answer: &Answer, limits: RunLimits) -> bool {
    let Some(run) = answer.run else { return false };
    let Findings::Graded { results, .. } = &submission.first_judgement.findings else { return false };
    let now_seems_to_crash =
        check_run(run, limits).is_err_and(|failure| failure.verdict == Verdict::RuntimeError);
    let passed_a_limit = || {
        let position = results.binary_search_by_key(&test, |result| result.test);
        position.is_ok_and(|at| matches!(results[at].verdict, Verdict::TimeLimit | Verdict::MemoryLimit))
    };
    now_seems_to_crash && passed_a_limit()
}
