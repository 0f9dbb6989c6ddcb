//! Grades stored answers against a problem as it is now. `docs/scoring.md` gives the rules.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    compare::{Failure, compare},
    first_pass::{check_run, read_answer},
    grader::ANSWERS_EARLIER_FORM,
    matching::{Difference, MatchedTest, Twin, match_tests},
    personal::test_in_disguise_of,
    tally::Tally,
};
use crate::contest::{
    Answer, CountedPuzzles, Findings, GradingSettings, Judgement, Moment, ParsedInput, ParticipantId,
    Problem, RejudgeChoices, Revision, Submission, Test, TestNumber, TestResult, TestSet, Unanswered,
    Verdict, Work,
};

const SOLVES_SERVED: &str = "it solves the puzzle as it was before the jury corrected it";
const PUZZLE_CORRECTED: &str = "the jury has corrected this puzzle since";
const INPUT_CORRECTED: &str = "the jury has corrected this input since";
const TAKES_ONLY_PROGRAMS: &str = "the problem now takes only programs, so this answer cannot be checked";
const LIMIT_RAISED: &str = "the run was stopped at a limit that the jury has raised since";
const NOT_RUN: &str = "the runs were stopped by a failure that no longer stands";
const ADDED_AND_KEPT: &str = "this test was added later, and is not held against the submission";
const ADDED_AND_FAILED: &str = "this test was added later, and has no answer";

pub(crate) struct Regraded {
    pub judgement: Judgement,
    /// Whether the submission lacks a new test, and scores differently under the two choices for that.
    pub depends_on_unanswered: bool,
}

/// How a stored submission stands on one of the current tests that it was given.
enum Standing {
    Compared(Result<(), Failure>),
    /// A failed run, or an answer that cannot be read.
    FailedWithoutComparing(Failure),
    SolvesServedPuzzle,
    /// Holds the reason.
    Void(&'static str),
    Missing,
}

impl Standing {
    fn as_it_was(TestResult { verdict, message, .. }: &TestResult) -> Self {
        Self::Compared(if *verdict == Verdict::Accepted {
            Ok(())
        } else {
            Err(Failure::new(*verdict, message))
        })
    }

    fn is_a_failure(&self) -> bool {
        matches!(self, Self::Compared(Err(_)) | Self::FailedWithoutComparing(_))
    }

    fn is_right(&self) -> bool {
        matches!(self, Self::Compared(Ok(())))
    }

    fn is_unreadable(&self) -> bool {
        matches!(self, Self::FailedWithoutComparing(failure) if failure.verdict == Verdict::Malformed)
    }
}

pub(crate) struct Regrader {
    pub problem: Arc<Problem>,
    grading: GradingSettings,
    choices: RejudgeChoices,
    time: Moment,
    /// For each earlier revision met so far, the twin of each graded test.
    twins: HashMap<Revision, Vec<Option<Twin>>>,
}

impl Regrader {
    /// New judgements are dated `time`.
    pub fn new(
        problem: Arc<Problem>,
        grading: GradingSettings,
        choices: RejudgeChoices,
        time: Moment,
    ) -> Self {
        Self { problem, grading, choices, time, twins: HashMap::new() }
    }

    /// `submission` is no program, and `old_tests` are the tests that it answered. Any override is ignored.
    pub fn regrade(
        &mut self,
        submission: &Submission,
        contestant: &ParticipantId,
        old_tests: &TestSet,
    ) -> Regraded {
        let problem = &*self.problem;
        let regrading = Regrading {
            problem,
            grading: self.grading,
            choices: self.choices.or(submission.choices_at(problem.tests.revision)),
            time: self.time,
            submission,
            contestant,
            old_tests,
        };
        let find_twins = || match_tests(old_tests, problem).iter().map(|one| one.twin).collect();
        let twins = self.twins.entry(old_tests.revision).or_insert_with(find_twins);
        let matched = problem.tests.graded().zip(twins).map(|(test, &mut twin)| MatchedTest { test, twin });
        regrading.grade(&matched.collect::<Vec<_>>())
    }
}

/// The regrading of one submission.
struct Regrading<'a> {
    problem: &'a Problem,
    grading: GradingSettings,
    choices: RejudgeChoices,
    time: Moment,
    submission: &'a Submission,
    contestant: &'a ParticipantId,
    old_tests: &'a TestSet,
}

impl Regrading<'_> {
    fn grade(&self, matched: &[MatchedTest]) -> Regraded {
        let plain = |judgement| Regraded { judgement, depends_on_unanswered: false };
        if let Work::CompileError(_) = self.submission.work {
            return plain(self.conclude(Tally::failed_with(Verdict::CompileError)));
        }
        let new_tests: Vec<_> = matched.iter().filter(|one| one.twin.is_none()).map(|one| one.test).collect();
        let standings = self.standings(matched);
        if standings.is_empty() && !self.was_well_formed() {
            let outcome = self.submission.first_judgement.outcome();
            return plain(Judgement::kept(outcome, self.problem.tests.revision, self.time));
        }

        let mut tally = self.tally(standings);
        if matched.iter().any(|one| one.twin.is_some_and(|twin| twin.difference == Difference::Puzzle)) {
            tally.choices.counted_puzzles = self.choices.counted_puzzles;
        }
        if new_tests.is_empty() || tally.is_malformed() {
            return plain(self.conclude(tally));
        }
        tally.choices.unanswered = self.choices.unanswered;
        let kept = self.conclude(self.keeping(tally.clone(), &new_tests));
        let failed = self.conclude(failing(tally, &new_tests));
        Regraded {
            depends_on_unanswered: self.grading.scoring.tells_apart(
                self.problem,
                kept.outcome(),
                failed.outcome(),
            ),
            judgement: if self.choices.unanswered == Some(Unanswered::Fail) { failed } else { kept },
        }
    }

    fn conclude(&self, tally: Tally) -> Judgement {
        tally.into_judgement(self.problem, self.problem.settings.feedback, self.time)
    }

    fn was_well_formed(&self) -> bool {
        let verdict = self.submission.first_judgement.verdict;
        verdict.is_a_try() || verdict == Verdict::Void
    }

    /// The result that the submission got on an old test when it was sent.
    fn first_result(&self, test: TestNumber) -> Option<&TestResult> {
        let Findings::Graded { results, .. } = &self.submission.first_judgement.findings else { return None };
        results.get(results.binary_search_by_key(&test, |result| result.test).ok()?)
    }

    /// Returns a standing for each current test that the submission was given.
    fn standings<'t>(&self, matched: &[MatchedTest<'t>]) -> Vec<(&'t Test, Standing)> {
        // Stored work always fits the tests that it answered.
        let Ok(answers) = self.submission.work.match_to(self.old_tests) else { return Vec::new() };
        let may_leave_out = self.was_well_formed() || self.grading.scoring.gives_partial_credit();
        let standing = |&MatchedTest { test, twin }: &MatchedTest<'t>| {
            let Twin { number, difference } = twin?;
            let served = self.old_tests.get(number)?;
            Some(match (answers.get(number), difference) {
                (None, Difference::Puzzle) if may_leave_out => (test, Standing::Void(PUZZLE_CORRECTED)),
                (None, _) => (test, Standing::Missing),
                (Some(answer), Difference::Puzzle) => (test, self.on_corrected_puzzle(test, served, answer)),
                (Some(answer), _) => (test, self.on_same_test(test, served, answer, difference)),
            })
        };
        matched.iter().filter_map(standing).collect()
    }

    /// Grades `answer` on `test`, as the contestant would have been shown it in the place of `served`.
    fn check(&self, test: &Test, served: &Test, answer: &Answer) -> Standing {
        let test = in_notation_of(test, served);
        let Some(test) = test_in_disguise_of(self.problem, &test, served, self.contestant) else {
            return Standing::Void(PUZZLE_CORRECTED);
        };
        match read_answer(&self.problem.settings, self.grading.encoding, &test.parsed, answer) {
            Ok(parsed) => Standing::Compared(compare(&test.parsed, &test.expected, parsed)),
            Err(failure) => Standing::FailedWithoutComparing(failure),
        }
    }

    fn on_corrected_puzzle(&self, test: &Test, served: &Test, answer: &Answer) -> Standing {
        let on_corrected = self.check(test, served, answer);
        if on_corrected.is_right() {
            return on_corrected;
        }
        let on_served = self.check(served, served, answer);
        if on_served.is_right() && self.choices.counted_puzzles != Some(CountedPuzzles::CorrectedOnly) {
            Standing::SolvesServedPuzzle
        } else if on_served.is_unreadable() && !self.was_well_formed() {
            on_served
        } else {
            Standing::Void(PUZZLE_CORRECTED)
        }
    }

    fn on_same_test(&self, test: &Test, served: &Test, answer: &Answer, difference: Difference) -> Standing {
        if self.problem.is_checked_by_runners() {
            return Standing::Void(TAKES_ONLY_PROGRAMS);
        }
        let standing = self.check(test, served, answer);
        let first_result = self.first_result(served.number).filter(|_| self.was_well_formed());
        let first_verdict = first_result.map(|result| result.verdict);
        let run_check = answer.run.map(|run| check_run(run, self.problem.settings.limits));
        match (&standing, first_result) {
            (Standing::Compared(Ok(())), _) => standing,
            (Standing::Compared(Err(_)), _) if first_verdict == Some(Verdict::Void) => {
                Standing::Void(ANSWERS_EARLIER_FORM)
            }
            // Only the jury's change can have made the answer unreadable.
            (_, Some(first)) if standing.is_unreadable() => Standing::as_it_was(first),
            (Standing::FailedWithoutComparing(_), Some(first))
                if difference == Difference::None
                    && matches!(run_check, Some(Ok(())))
                    && first.verdict == Verdict::Accepted =>
            {
                Standing::as_it_was(first)
            }
            // A killed run's exit status is the kill's, and must not be taken for a runtime error.
            _ if matches!(first_verdict, Some(Verdict::TimeLimit | Verdict::MemoryLimit))
                && matches!(&run_check, Some(Err(now)) if now.verdict == Verdict::RuntimeError) =>
            {
                Standing::Void(LIMIT_RAISED)
            }
            _ if answer.run.is_some() && difference == Difference::Bytes => Standing::Void(INPUT_CORRECTED),
            _ => standing,
        }
    }

    /// Whether a reported run failed when it was sent, so that later tests may have been left out for that.
    fn had_failed_run(&self) -> bool {
        let Ok(answers) = self.submission.work.match_to(self.old_tests) else { return false };
        let has_failed = |test: &Test| {
            answers.get(test.number).is_some_and(|answer| answer.run.is_some())
                && self.first_result(test.number).is_some_and(|result| result.verdict != Verdict::Accepted)
        };
        self.was_well_formed() && self.old_tests.graded().any(has_failed)
    }

    fn tally(&self, mut standings: Vec<(&Test, Standing)>) -> Tally {
        let gives_partial_credit = self.grading.scoring.gives_partial_credit();
        if !self.was_well_formed() && !gives_partial_credit {
            for (_, standing) in standings.iter_mut().filter(|(_, one)| matches!(one, Standing::Missing)) {
                *standing = Standing::FailedWithoutComparing(Failure::no_answer(Verdict::Malformed));
            }
        }
        // A malformed verdict must not reveal which answers are right.
        if standings.iter().any(|(_, standing)| standing.is_unreadable()) {
            standings.retain(|(_, standing)| standing.is_unreadable());
        }
        let still_fails = standings.iter().any(|(_, standing)| standing.is_a_failure());
        let was_stopped = self.had_failed_run();
        let mut tally = Tally::default();
        for (test, standing) in standings {
            match standing {
                Standing::Compared(comparison) => tally.add(test, comparison),
                Standing::FailedWithoutComparing(failure) => {
                    tally.add_failure_without_comparing(test, failure)
                }
                Standing::SolvesServedPuzzle => tally.add_remark(test, Verdict::Accepted, SOLVES_SERVED),
                Standing::Void(reason) => tally.add_void(test, reason),
                Standing::Missing if was_stopped && !still_fails => tally.add_void(test, NOT_RUN),
                Standing::Missing if was_stopped && !gives_partial_credit => tally.fail_group_of(test),
                Standing::Missing => {
                    tally.add_failure_without_comparing(test, Failure::no_answer(Verdict::WrongAnswer));
                }
            }
        }
        tally
    }

    /// Adds `new_tests` so that they cost the submission nothing, and earn it no group that it had not earned.
    fn keeping(&self, mut tally: Tally, new_tests: &[&Test]) -> Tally {
        let tests = &self.problem.tests;
        let first = &self.submission.first_judgement;
        if new_tests.len() == tests.graded().count() && first.verdict != Verdict::Accepted {
            tally.make_void();
        }
        let is_new = |test: &Test| new_tests.binary_search_by_key(&test.number, |new| new.number).is_ok();
        let answered_groups =
            tests.graded().filter(|test| !is_new(test)).filter_map(|test| tests.group_name(test));
        let passed_groups = self.old_tests.groups_among(first.passed).map(|group| group.name.as_str());
        let own_groups: HashSet<_> = answered_groups.chain(passed_groups).collect();
        for test in new_tests {
            tally.excuse(test, ADDED_AND_KEPT);
            if !tests.group_name(test).is_some_and(|name| own_groups.contains(name)) {
                tally.fail_group_of(test);
            }
        }
        tally
    }
}

/// Adds `new_tests` as wrong. They give the verdict only to a submission that has no other fault.
fn failing(mut tally: Tally, new_tests: &[&Test]) -> Tally {
    let is_decided = tally.has_failure() || tally.is_void();
    for test in new_tests {
        if is_decided {
            tally.add_remark(test, Verdict::WrongAnswer, ADDED_AND_FAILED);
            tally.fail_group_of(test);
        } else {
            tally.add(test, Err(Failure::new(Verdict::WrongAnswer, ADDED_AND_FAILED)));
        }
    }
    tally
}

/// Returns `test` in the symbols and with the marked lines of `served`, since the answers were written for those.
fn in_notation_of<'a>(test: &'a Test, served: &Test) -> Cow<'a, Test> {
    let side_of = |test: &Test| test.parsed.boards.first().map(|board| board.shape().side());
    // If the same input now gives other boards, the jury has corrected how it is read.
    let is_read_anew = || test.input == served.input && test.identity() != served.identity();
    if test.parsed == served.parsed || is_read_anew() || side_of(test) != side_of(served) {
        return Cow::Borrowed(test);
    }
    let with_lines = if served.parsed.marked_lines.is_empty() { test } else { served };
    let parsed = ParsedInput {
        symbols: served.parsed.symbols,
        spelling: served.parsed.spelling,
        marked_lines: with_lines.parsed.marked_lines.clone(),
        ..test.parsed.clone()
    };
    Cow::Owned(Test { parsed, ..test.clone() })
}
