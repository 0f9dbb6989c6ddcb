//! Grades a whole submission, in two passes.
//!
//! The first pass reads the answers, and the second compares them with the expected answers. A malformed verdict costs
//! no try, so it must not reveal which answers are right. That is why the first pass is given no expected answers, and
//! why nothing is compared if it finds a malformed answer.

use super::{
    compare::{Failure, compare},
    first_pass::{Omission, Reading, read_answer, read_answers},
    tally::Tally,
    test_for,
};
use crate::contest::{
    Answer, EarlierForm, GradingSettings, Invalid, Judgement, Moment, ParticipantId, Party, Problem, Test,
    TestNumber, Verdict, Work,
};

pub(super) const ANSWERS_EARLIER_FORM: &str =
    "this answers the puzzle as it was before the jury corrected it; look at the puzzle again";

/// All that a verdict depends on, besides the work itself.
pub(crate) struct Grader<'a> {
    pub problem: &'a Problem,
    pub grading: GradingSettings,
    /// Whose submission it is, which matters if the puzzles are personal.
    pub contestant: &'a ParticipantId,
    pub sent_by: Party,
}

impl Grader<'_> {
    /// Fails if `work` answers a test that does not exist, or one test twice. A program is only checked for its
    /// language, and is pending.
    pub fn grade(&self, work: &Work, time: Moment) -> Result<Judgement, Invalid> {
        let tally = match work {
            Work::Answers(_) => self.grade_answers(work)?,
            Work::CompileError(_) => Tally::failed_with(Verdict::CompileError),
            Work::Program(program) => {
                self.problem.settings.programs.check_takes(program)?;
                return Ok(Judgement::not_run(Verdict::Pending, "", self.problem.tests.revision, time));
            }
        };
        Ok(tally.into_judgement(self.problem, self.problem.settings.feedback, time))
    }

    fn grade_answers(&self, work: &Work) -> Result<Tally, Invalid> {
        let answers = work.match_to(&self.problem.tests)?;
        let tests: Vec<_> =
            self.problem.tests.graded().map(|test| test_for(self.problem, test, self.contestant)).collect();

        let answered = tests.iter().map(|test| (&test.parsed, answers.get(test.number)));
        let readings =
            read_answers(&self.problem.settings, self.grading.encoding, self.omission(work), answered);

        let is_malformed = readings.iter().any(Reading::is_malformed);
        let mut tally = Tally::default();
        for (test, reading) in tests.iter().zip(readings) {
            if is_malformed && !reading.is_malformed() {
                continue;
            }
            match reading {
                Reading::Parsed(answer) => match compare(&test.parsed, &test.expected, answer) {
                    Err(_) if self.solves_an_earlier_form(test.number, answers.get(test.number)) => {
                        tally.add_void(test, ANSWERS_EARLIER_FORM);
                    }
                    comparison => tally.add(test, comparison),
                },
                Reading::Failed(failure) => tally.add_failure_without_comparing(test, failure),
                Reading::LeftOut if tally.has_failure() || tally.is_void() => tally.fail_group_of(test),
                Reading::LeftOut => tally.add(test, Err(Failure::no_answer(Verdict::Malformed))),
            }
        }
        Ok(tally)
    }

    /// A solver may be working from a print, or a file, that was made before the jury corrected the puzzle.
    fn solves_an_earlier_form(&self, number: TestNumber, answer: Option<&Answer>) -> bool {
        let Some((test, answer)) = self.problem.tests.get(number).zip(answer) else { return false };
        test.earlier_forms.iter().cloned().any(|EarlierForm { parsed, expected }| {
            let earlier = Test { parsed, expected, ..test.clone() };
            let own = test_for(self.problem, &earlier, self.contestant);
            read_answer(&self.problem.settings, self.grading.encoding, &own.parsed, answer)
                .is_ok_and(|answer| compare(&own.parsed, &own.expected, answer).is_ok())
        })
    }

    fn omission(&self, work: &Work) -> Omission {
        if self.grading.scoring.gives_partial_credit() {
            Omission::Wrong
        } else if self.sent_by == Party::Jury && work.has_runs() {
            // The jury knows the answers, so it may stop running a program at any test that it sees fail.
            Omission::LeftOut
        } else {
            Omission::Malformed
        }
    }
}
