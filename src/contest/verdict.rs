use std::fmt;

use super::{GroupSet, Moment, Revision, TestNumber};
use crate::sudoku::{Board, Conflict, Position};

/// The outcome of grading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    Incomplete,
    Malformed,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    /// Whether it is one of a contestant's tries: it costs one, or it is accepted.
    pub fn is_a_try(self) -> bool {
        !matches!(self, Self::Malformed | Self::CompileError)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::Incomplete => "incomplete",
            Self::Malformed => "malformed",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::RuntimeError => "runtime error",
            Self::CompileError => "compile error",
        })
    }
}

/// A wrong board, with the cells that make it so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Evidence {
    pub board: Board,
    pub conflicts: Vec<Conflict>,
    pub changed_givens: Vec<Position>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestResult {
    pub test: TestNumber,
    pub verdict: Verdict,
    pub message: String,
    pub evidence: Option<Box<Evidence>>,
}

/// What a judgement rests on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Findings {
    Graded {
        results: Vec<TestResult>,
        /// The tests that were hidden at the time.
        hidden: Vec<TestNumber>,
    },
    Overridden {
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Judgement {
    pub time: Moment,
    pub revision: Revision,
    pub verdict: Verdict,
    /// The groups whose tests all passed.
    pub passed: GroupSet,
    pub findings: Findings,
}
