//! Grades stored answers against a problem as it is now.

use std::collections::HashMap;

use super::{
    Answer, Findings, Judgement, Moment, ParticipantId, Problem, Scoring, Submission, TestNumber, TestSet,
    Verdict, Work, grade,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SkipReason {
    /// The problem has an input that the submission was not given.
    InputChanged,
    Overridden,
    /// A run stopped at a failure which no longer is one, so it never saw the tests after it.
    TestsNotRun,
}

/// For each graded test of `new`, the test of `old` with the same boards; none if one has no such twin.
///
/// Tests are matched by content, so removing a bad one, which renumbers the rest, loses no answer.
pub(crate) fn carry_over(old: &TestSet, new: &TestSet) -> Option<Vec<(TestNumber, TestNumber)>> {
    let by_boards: HashMap<_, _> = old.graded().map(|test| (&test.question.boards, test.number)).collect();
    let twin = |test: &super::Test| {
        let in_place = old
            .get(test.number)
            .filter(|was| was.group.is_some() && was.question.boards == test.question.boards);
        Some((
            in_place.map(|was| was.number).or_else(|| by_boards.get(&test.question.boards).copied())?,
            test.number,
        ))
    };
    new.graded().map(twin).collect()
}

/// A new judgement of `submission`, which answered `old`; `moves` is their [`carry_over`].
pub(crate) fn regrade(
    submission: &Submission,
    (old, moves): (&TestSet, Option<&[(TestNumber, TestNumber)]>),
    (participant, problem, scoring): (&ParticipantId, &Problem, Scoring),
    time: Moment,
) -> Result<Judgement, SkipReason> {
    if matches!(submission.current().findings, Findings::Overridden { .. }) {
        return Err(SkipReason::Overridden);
    }
    let work = match &submission.work {
        Work::CompileError(_) => submission.work.clone(),
        Work::Answers(_) => {
            let answers = submission.work.by_test(old).map_err(|_| SkipReason::InputChanged)?;
            let moved = |&(from, test): &(TestNumber, _)| {
                Some(Answer { test, ..answers[from.0 as usize - 1]?.clone() })
            };
            Work::Answers(moves.ok_or(SkipReason::InputChanged)?.iter().filter_map(moved).collect())
        }
    };
    let judgement = grade(problem, scoring, (participant, submission.sender()), &work, time);
    let judgement = judgement.map_err(|_| SkipReason::InputChanged)?;
    match judgement.verdict == Verdict::Malformed && submission.first.verdict != Verdict::Malformed {
        true if work.answers().iter().any(|answer| answer.run.is_some()) => Err(SkipReason::TestsNotRun),
        true => Err(SkipReason::InputChanged),
        false => Ok(judgement),
    }
}
