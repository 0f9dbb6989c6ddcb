//! Grades a submission in two passes. The first decides what is malformed and is given no key, so a
//! verdict that costs nothing also tells nothing.

use std::borrow::Cow;

use super::{
    Answer, Content, Evidence, Findings, GroupSet, Invalid, Judgement, Key, Moment, ParticipantId, Problem,
    ProblemKind, Question, RunLimits, RunReport, Scoring, Test, TestResult, Verdict, Work,
    answer::{Reply, read_reply},
};
use crate::{limits::MAX_CONFLICTS_PER_SUBMISSION, sudoku::Board};

/// Who sent a submission.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sender {
    Contestant,
    /// A runner or an admin, who may know that a test failed and stop there.
    Jury,
}

struct Fault {
    verdict: Verdict,
    message: String,
    evidence: Option<Box<Evidence>>,
}

fn fault(verdict: Verdict, message: impl Into<String>) -> Fault {
    Fault { verdict, message: message.into(), evidence: None }
}

fn missing(verdict: Verdict) -> Fault {
    fault(verdict, "no answer")
}

enum Reading {
    Read(Reply),
    Failed(Fault),
    /// Has no answer, which is in order after a failure.
    LeftOut,
}

pub(crate) fn grade(
    problem: &Problem,
    scoring: Scoring,
    (participant, sender): (&ParticipantId, Sender),
    work: &Work,
    time: Moment,
) -> Result<Judgement, Invalid> {
    let (set, settings) = (&problem.tests, &problem.settings);
    let judgement = |verdict, passed, results| {
        let findings = Findings::Graded { results, hidden: set.hidden().collect() };
        Judgement { time, revision: set.revision, verdict, passed, findings }
    };
    if let Work::CompileError(_) = work {
        return Ok(judgement(Verdict::CompileError, GroupSet::default(), Vec::new()));
    }
    let answers = work.by_test(set)?;
    let tests: Vec<Cow<Test>> = set.graded().map(|test| problem.test_for(test, participant)).collect();
    let questions = tests.iter().map(|test| (&test.question, answers[test.number.0 as usize - 1]));
    let may_stop = sender == Sender::Jury && work.answers().iter().any(|answer| answer.run.is_some());
    let readings = first_pass(settings.kind, settings.limits, scoring, may_stop, questions);

    let is_malformed =
        |reading: &Reading| matches!(reading, Reading::Failed(Fault { verdict: Verdict::Malformed, .. }));
    let any_malformed = readings.iter().any(is_malformed);
    let (mut results, mut first_failure, mut failed, mut room) =
        (Vec::new(), None, 0, MAX_CONFLICTS_PER_SUBMISSION);
    for (test, reading) in
        tests.iter().zip(readings).filter(|(_, reading)| !any_malformed || is_malformed(reading))
    {
        let outcome = match reading {
            Reading::Read(reply) => compare(&test.question, &test.key, reply),
            Reading::Failed(fault) => Err(fault),
            Reading::LeftOut if first_failure.is_some() => continue,
            Reading::LeftOut => Err(missing(Verdict::Malformed)),
        };
        let Fault { verdict, message, evidence } =
            outcome.err().unwrap_or_else(|| fault(Verdict::Accepted, ""));
        if verdict != Verdict::Accepted {
            first_failure.get_or_insert(verdict);
            failed |= GroupSet::of(test).0;
        }
        let evidence = evidence.filter(|_| room > 0).map(|mut evidence| {
            evidence.conflicts.truncate(room);
            room -= evidence.conflicts.len().max(1);
            evidence
        });
        results.push(TestResult { test: test.number, verdict, message, evidence });
    }
    Ok(match first_failure {
        None => judgement(Verdict::Accepted, GroupSet::ALL, results),
        Some(verdict) if scoring == Scoring::Ioi && verdict.is_a_try() => {
            judgement(verdict, GroupSet(set.in_use.0 & !failed), results)
        }
        Some(verdict) => judgement(verdict, GroupSet::default(), results),
    })
}

/// The verdict on one answer to one test, and the reason.
pub(crate) fn check_answer(
    kind: ProblemKind,
    question: &Question,
    key: &Key,
    content: &Content,
) -> (Verdict, String) {
    let reply = read_reply(kind, question, content).map_err(|message| fault(Verdict::Malformed, message));
    match reply.and_then(|reply| compare(question, key, reply)) {
        Ok(()) => (Verdict::Accepted, "the answer is right".to_owned()),
        Err(fault) => (fault.verdict, fault.message),
    }
}

fn first_pass<'a>(
    kind: ProblemKind,
    limits: RunLimits,
    scoring: Scoring,
    mut may_stop: bool,
    questions: impl Iterator<Item = (&'a Question, Option<&'a Answer>)>,
) -> Vec<Reading> {
    let read = |(question, answer): (&Question, Option<&Answer>)| match answer {
        None if scoring == Scoring::Ioi => Reading::Failed(missing(Verdict::WrongAnswer)),
        None if may_stop => Reading::LeftOut,
        None => Reading::Failed(missing(Verdict::Malformed)),
        Some(Answer { content, run, .. }) => {
            let unreadable = if run.is_some() { Verdict::WrongAnswer } else { Verdict::Malformed };
            let reply = run.map_or(Ok(()), |run| check_run(run, limits));
            let reply = reply
                .and_then(|()| read_reply(kind, question, content).map_err(|why| fault(unreadable, why)));
            may_stop |= run.is_some() && reply.is_err();
            reply.map_or_else(Reading::Failed, Reading::Read)
        }
    };
    questions.map(read).collect()
}

fn check_run(run: RunReport, limits: RunLimits) -> Result<(), Fault> {
    if run.time_ms > limits.time_ms {
        Err(fault(Verdict::TimeLimit, format!("{} ms, where the limit is {}", run.time_ms, limits.time_ms)))
    } else if run.memory_bytes > limits.memory_bytes() {
        let used = run.memory_bytes.div_ceil(1 << 20);
        Err(fault(Verdict::MemoryLimit, format!("{used} MB, where the limit is {}", limits.memory_mb)))
    } else if run.exit_status != 0 {
        Err(fault(Verdict::RuntimeError, format!("exit status {}", run.exit_status)))
    } else {
        Ok(())
    }
}

fn compare(question: &Question, key: &Key, reply: Reply) -> Result<(), Fault> {
    match reply {
        Reply::Word(word) if *key == Key::Word(word) => Ok(()),
        Reply::Word(_) => Err(fault(Verdict::WrongAnswer, "the other answer is right")),
        Reply::Sum(sum) if key.sum() == Some(sum) => Ok(()),
        Reply::Sum(sum) => Err(fault(Verdict::WrongAnswer, format!("the sum is not {sum}"))),
        Reply::Boards(boards) => {
            boards.into_iter().zip(&question.boards).zip(1..).try_for_each(|((board, puzzle), number)| {
                check_solution(board, puzzle).map_err(|fault| match question.boards.len() {
                    1 => fault,
                    _ => Fault { message: format!("board {number}: {}", fault.message), ..fault },
                })
            })
        }
    }
}

fn check_solution(board: Board, puzzle: &Board) -> Result<(), Fault> {
    let (changed_givens, conflicts): (Vec<_>, _) =
        (board.changed_givens(puzzle).collect(), board.conflicts());
    let (verdict, message) = match (changed_givens.first(), conflicts.first()) {
        (Some(given), _) => (Verdict::WrongAnswer, format!("the given at {given} is changed")),
        (_, Some(conflict)) => (Verdict::WrongAnswer, conflict.to_string()),
        _ => match board.cells().iter().filter(|&&value| value == 0).count() {
            0 => return Ok(()),
            1 => (Verdict::Incomplete, "1 cell is empty".to_owned()),
            empty => (Verdict::Incomplete, format!("{empty} cells are empty")),
        },
    };
    Err(Fault { verdict, message, evidence: Some(Box::new(Evidence { board, conflicts, changed_givens })) })
}
