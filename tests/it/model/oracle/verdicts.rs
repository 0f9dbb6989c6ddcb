//! The section "Verdicts".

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
    /// Left out by reported runs that stopped at a failure.
    NotRun,
    /// Right only for the puzzle as it was before a correction.
    EarlierForm,
    /// Only in a rejudge: the answer failed on what the jury has since corrected.
    Void,
    /// Only in a rejudge: the test was added after the submission was sent.
    Unanswered,
}

impl Outcome {
    pub(super) fn is_failed_answer(self) -> bool {
        matches!(self, Self::Mistake(_) | Self::ProgramFailed(_))
    }
}

impl Judgement {
    pub(super) fn is_well_formed(&self) -> bool {
        self.is_a_try() || self.verdict == Verdict::Void
    }

    pub(super) fn is_a_try(&self) -> bool {
        !matches!(self.verdict, Verdict::Malformed | Verdict::CompileError | Verdict::Void)
    }
}

impl Sent {
    pub(super) fn has_runs(&self) -> bool {
        match &self.work {
            Work::Runs(runs) => self.tests.iter().any(|test| runs.contains_key(&test.puzzle.board)),
            Work::Typed(_) | Work::CompileError => false,
        }
    }

    /// `test` is one of those that the sender was given.
    pub(super) fn answer(&self, test: &Test) -> Option<Answer> {
        match &self.work {
            Work::Typed(answers) => answers.get(&test.puzzle.board).copied(),
            Work::Runs(runs) => runs.get(&test.puzzle.board).map(|run| run.output),
            Work::CompileError => None,
        }
    }

    /// `test` is one of those that the sender was given.
    pub(super) fn outcome(&self, test: &Test, limits: Resources) -> Outcome {
        let stored = match &self.work {
            Work::Typed(answers) => answers.get(&test.puzzle.board).map(|&answer| outcome_of_answer(answer)),
            Work::Runs(runs) => runs.get(&test.puzzle.board).map(|&run| self.outcome_of_run(run, limits)),
            Work::CompileError => None,
        };
        let solves_earlier_form = self.answer(test) == Some(Answer::SolvesOtherEdition)
            && self.corrected_from_other_edition.contains(&test.puzzle);
        match stored {
            Some(Outcome::Mistake(_)) if solves_earlier_form => Outcome::EarlierForm,
            _ => stored.unwrap_or(Outcome::Missing),
        }
    }

    fn outcome_of_run(&self, run: Run, limits: Resources) -> Outcome {
        let usage = run.behaviour.usage(self.limits);
        if usage.time_ms > limits.time_ms {
            Outcome::ProgramFailed(Verdict::TimeLimit)
        } else if usage.memory_mb > limits.memory_mb {
            Outcome::ProgramFailed(Verdict::MemoryLimit)
        } else if run.behaviour.was_killed() {
            // The limit that it was stopped at has since been raised.
            Outcome::Void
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
        Answer::Wrong | Answer::SolvesOtherEdition => Outcome::Mistake(Verdict::WrongAnswer),
        Answer::Incomplete => Outcome::Mistake(Verdict::Incomplete),
        Answer::Unreadable => Outcome::Unreadable,
    }
}

pub(super) fn judge(sent: &Sent, problem: &Problem, scoring: Scoring) -> Judgement {
    let tests = &problem.revision().tests;
    let mut outcomes: Vec<_> = tests.iter().map(|test| sent.outcome(test, problem.limits)).collect();
    let verdict = if matches!(sent.work, Work::CompileError) {
        Verdict::CompileError
    } else if is_malformed(sent, &outcomes, scoring) {
        Verdict::Malformed
    } else {
        if scoring != Scoring::Ioi {
            outcomes
                .iter_mut()
                .filter(|one| **one == Outcome::Missing)
                .for_each(|one| *one = Outcome::NotRun);
        }
        verdict_of_try(&outcomes, problem.feedback, scoring)
    };

    let mut judgement = problem.judgement(verdict);
    if judgement.is_well_formed() {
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
            Outcome::Mistake(_) | Outcome::EarlierForm if is_a_runners_runs => may_leave_out = true,
            _ => {}
        }
    }
    false
}

pub(super) fn verdict_of_try(outcomes: &[Outcome], feedback: Feedback, scoring: Scoring) -> Verdict {
    if feedback == Feedback::VerdictOnly {
        for &outcome in outcomes {
            match outcome {
                Outcome::ProgramFailed(verdict) => return verdict,
                Outcome::Missing => return Verdict::WrongAnswer,
                Outcome::NotRun if scoring == Scoring::Ioi => return Verdict::WrongAnswer,
                _ => {}
            }
        }
    }
    for &outcome in outcomes {
        match outcome {
            Outcome::Mistake(verdict) | Outcome::ProgramFailed(verdict) => return verdict,
            Outcome::Missing => return Verdict::WrongAnswer,
            Outcome::NotRun if scoring == Scoring::Ioi => return Verdict::WrongAnswer,
            _ => {}
        }
    }
    if outcomes.contains(&Outcome::EarlierForm) { Verdict::Void } else { Verdict::Accepted }
}

pub(super) fn shown_to_contestant(verdict: Verdict, problem: &Problem) -> Verdict {
    if verdict == Verdict::Incomplete && problem.feedback == Feedback::VerdictOnly {
        Verdict::WrongAnswer
    } else {
        verdict
    }
}
