//! The section "Verdicts", and how "Rejudges" matches stored answers to the current tests.

use std::collections::BTreeSet;

use super::{Judgement, Problem, Sent};
use crate::{
    model::steps::{Answer, Behaviour, Resources, Run, Sender, Test, Work},
    support::v1::{Feedback, Scoring, Verdict},
};

/// What a submission has for one of the current tests.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Right,
    /// A wrong or incomplete answer.
    Mistake(Verdict),
    /// A failed run or unreadable output, which needs no expected answer to be seen.
    ProgramFailed(Verdict),
    /// A typed answer that cannot be read.
    Unreadable,
    Missing,
}

impl Judgement {
    pub(super) fn is_a_try(&self) -> bool {
        !matches!(self.verdict, Verdict::Malformed | Verdict::CompileError)
    }
}

impl Sent {
    pub(super) fn has_runs(&self) -> bool {
        match &self.work {
            Work::Runs(runs) => self.tests.iter().any(|test| runs.contains_key(&test.board)),
            Work::Typed(_) | Work::CompileError => false,
        }
    }

    fn was_given_the_board_of(&self, test: &Test) -> bool {
        self.tests.iter().any(|given| given.board == test.board)
    }

    /// A person is given a board, and a program is given bytes.
    pub(super) fn was_given(&self, test: &Test) -> bool {
        if self.has_runs() {
            self.tests.iter().any(|given| given.board == test.board && given.spaced == test.spaced)
        } else {
            self.was_given_the_board_of(test)
        }
    }

    pub(super) fn outcome(&self, test: &Test, limits: Resources) -> Outcome {
        if !self.was_given_the_board_of(test) {
            return Outcome::Missing;
        }
        let stored = match &self.work {
            Work::Typed(answers) => answers.get(&test.board).map(|&answer| outcome_of_answer(answer)),
            Work::Runs(runs) => runs.get(&test.board).map(|&run| self.outcome_of_run(run, limits)),
            Work::CompileError => None,
        };
        stored.unwrap_or(Outcome::Missing)
    }

    fn outcome_of_run(&self, run: Run, limits: Resources) -> Outcome {
        let usage = run.behaviour.usage(self.limits);
        if usage.time_ms > limits.time_ms {
            Outcome::ProgramFailed(Verdict::TimeLimit)
        } else if usage.memory_mb > limits.memory_mb {
            Outcome::ProgramFailed(Verdict::MemoryLimit)
        } else if run.behaviour.was_killed() {
            // The limit that it was stopped at has since been raised.
            Outcome::Missing
        } else if run.behaviour == Behaviour::Crashed {
            Outcome::ProgramFailed(Verdict::RuntimeError)
        } else if run.output == Answer::Unreadable {
            Outcome::ProgramFailed(Verdict::WrongAnswer)
        } else {
            outcome_of_answer(run.output)
        }
    }
}

fn outcome_of_answer(answer: Answer) -> Outcome {
    match answer {
        Answer::Right => Outcome::Right,
        Answer::Wrong => Outcome::Mistake(Verdict::WrongAnswer),
        Answer::Incomplete => Outcome::Mistake(Verdict::Incomplete),
        Answer::Unreadable => Outcome::Unreadable,
    }
}

pub(super) fn judge(sent: &Sent, problem: &Problem, scoring: Scoring) -> Judgement {
    let tests = &problem.revision.tests;
    let outcomes: Vec<_> = tests.iter().map(|test| sent.outcome(test, problem.limits)).collect();
    let verdict = if matches!(sent.work, Work::CompileError) {
        Verdict::CompileError
    } else if is_malformed(sent, &outcomes, scoring) {
        Verdict::Malformed
    } else {
        verdict_of_try(&outcomes, problem.feedback, scoring)
    };

    let mut judgement = Judgement {
        verdict,
        groups: problem.revision.groups.clone(),
        moves: problem.moves,
        passed: BTreeSet::new(),
    };
    if judgement.is_a_try() {
        judgement.passed = judgement.groups.keys().copied().collect();
        for (test, &outcome) in tests.iter().zip(&outcomes) {
            if outcome != Outcome::Right {
                judgement.passed.remove(test.group);
            }
        }
    }
    judgement
}

fn is_malformed(sent: &Sent, outcomes: &[Outcome], scoring: Scoring) -> bool {
    let is_a_runners_runs = sent.has_runs() && sent.sender != Sender::Contestant;
    let mut may_leave_out = scoring == Scoring::Ioi;
    for outcome in outcomes {
        match outcome {
            Outcome::Unreadable => return true,
            Outcome::Missing if !may_leave_out => return true,
            Outcome::ProgramFailed(_) => may_leave_out = true,
            Outcome::Mistake(_) if is_a_runners_runs => may_leave_out = true,
            _ => {}
        }
    }
    false
}

fn verdict_of_try(outcomes: &[Outcome], feedback: Feedback, scoring: Scoring) -> Verdict {
    if feedback == Feedback::VerdictOnly {
        for &outcome in outcomes {
            match outcome {
                Outcome::ProgramFailed(verdict) => return verdict,
                Outcome::Missing if scoring == Scoring::Ioi => return Verdict::WrongAnswer,
                _ => {}
            }
        }
    }
    for &outcome in outcomes {
        match outcome {
            Outcome::Mistake(verdict) | Outcome::ProgramFailed(verdict) => return verdict,
            Outcome::Missing => return Verdict::WrongAnswer,
            _ => {}
        }
    }
    Verdict::Accepted
}

pub(super) fn shown_to_contestant(verdict: Verdict, problem: &Problem) -> Verdict {
    if verdict == Verdict::Incomplete && problem.feedback == Feedback::VerdictOnly {
        Verdict::WrongAnswer
    } else {
        verdict
    }
}
