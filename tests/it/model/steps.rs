//! What can happen in a contest. A step is valid whichever steps before it are left out, so a failing
//! sequence can be shortened.

use std::collections::BTreeMap;

use super::boards::{Board, Puzzle};
use crate::support::{
    Judge,
    v1::{Feedback, Scoring, Unanswered, Verdict},
};

pub const CONTESTANTS: [&str; 3] = ["ann", "bob", "cy"];

/// The problem `solve` asks for solved boards, and the problem `valid` for true or false.
pub const PROBLEMS: [&str; 2] = ["solve", "valid"];

#[derive(Debug, Clone)]
pub enum Step {
    Submit(Attempt),
    ReplaceTests {
        problem: &'static str,
        revision: Revision,
    },
    ChangeProblem {
        problem: &'static str,
        setting: Setting,
    },
    ChangeScoring(Scoring),
    ChangePenalty(u32),
    ChangeTimes(Times),
    /// A duration is never set in a contest that has a freeze.
    ChangeDuration(Option<i64>),
    /// The bonus is in force only while the scoring is puzzle.
    ChangeBonus(u32),
    Start {
        contestant: &'static str,
        sender: Sender,
    },
    Extend {
        contestant: &'static str,
        seconds: i64,
    },
    ExtendAll {
        seconds: i64,
    },
    MoveBonus,
    Withdraw(&'static str),
    BringBack(&'static str),
    Unfreeze,
    Disqualify(&'static str),
    Reinstate(&'static str),
    /// With an `age` of 0 it overrides the submission that arrived last, with 1 the one before, and so on.
    Override {
        age: usize,
        verdict: Verdict,
    },
    Preview(Rejudge),
    /// Applies the latest preview by its id.
    ApplyPreview,
    /// Names no preview.
    Apply(Rejudge),
    Outage(Outage),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outage {
    Restart,
    Kill,
}

impl Outage {
    pub async fn befall(self, judge: Judge) -> Judge {
        match self {
            Self::Restart => judge.restart().await,
            Self::Kill => judge.kill_and_restart().await,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Rejudge {
    pub target: Target,
    pub choices: Choices,
}

#[derive(Debug, Clone, Copy)]
pub enum Target {
    AllProblems,
    Problem(&'static str),
    /// Takes the override off the overridden submission that arrived last.
    LastOverride,
}

/// What the jury states for a rejudge.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Choices {
    pub unanswered: Option<Unanswered>,
    pub corrected_only: Option<bool>,
}

/// Like all times here, these are seconds on the test's clock.
#[derive(Debug, Clone, Copy)]
pub struct Times {
    pub start: i64,
    pub freeze: Option<i64>,
    pub end: i64,
}

#[derive(Debug, Clone, Copy)]
pub enum Setting {
    Points(Option<u32>),
    MaxTries(Option<u32>),
    TimeLimitMs(u32),
    MemoryLimitMb(u32),
    Feedback(Feedback),
}

/// One version of a problem's tests.
#[derive(Debug, Clone)]
pub struct Revision {
    pub tests: Vec<Test>,
    pub groups: Groups,
}

/// The name of each group, and its points. Either all the groups have points or none has.
pub type Groups = BTreeMap<&'static str, Option<u32>>;

#[derive(Debug, Clone, Copy)]
pub struct Test {
    pub puzzle: Puzzle,
    /// Whether the input is written as spaced rows, and not as one line.
    pub spaced: bool,
    pub group: &'static str,
}

/// A submission that is sent, and may be refused.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// The clock is moved on to this time first.
    pub arrival: i64,
    pub contestant: &'static str,
    pub problem: &'static str,
    pub sender: Sender,
    pub work: Work,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sender {
    Contestant,
    Runner { backdated_to: Option<i64> },
}

/// An answer to a board that is not among the current tests is not sent.
#[derive(Debug, Clone)]
pub enum Work {
    Typed(BTreeMap<Board, Answer>),
    Runs(BTreeMap<Board, Run>),
    CompileError,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Answer {
    Right,
    /// Wrong for the puzzle that was served, and right for its other edition.
    SolvesOtherEdition,
    Wrong,
    Incomplete,
    Unreadable,
}

#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub output: Answer,
    pub behaviour: Behaviour,
}

/// How a program ran, compared with the limits at the time when it was sent.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Behaviour {
    Quick,
    /// The program used exactly what the limits allow.
    JustInside,
    /// The program passed the time limit and was left to finish.
    Slow,
    /// The program passed both limits and was left to finish.
    SlowAndGreedy,
    KilledForTime,
    KilledForMemory,
    /// The program used exactly what the limits allow, and then failed by itself.
    Crashed,
}

/// What a run used, or the most that it may use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Resources {
    pub time_ms: u32,
    pub memory_mb: u32,
}

impl Behaviour {
    pub fn usage(self, limits: Resources) -> Resources {
        let little = Resources { time_ms: 10, memory_mb: 1 };
        let too_much = Resources { time_ms: limits.time_ms + 1, memory_mb: limits.memory_mb + 1 };
        match self {
            Self::Quick => little,
            Self::JustInside | Self::Crashed => limits,
            Self::Slow | Self::KilledForTime => Resources { time_ms: too_much.time_ms, ..little },
            Self::KilledForMemory => Resources { memory_mb: too_much.memory_mb, ..little },
            Self::SlowAndGreedy => too_much,
        }
    }

    pub fn was_killed(self) -> bool {
        matches!(self, Self::KilledForTime | Self::KilledForMemory)
    }
}
