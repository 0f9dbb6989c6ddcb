//! A verdict on a submission, with what it rests on.

use std::fmt;

use super::{
    Earned, GroupParts, GroupSet, Invalid, Moment, RejudgeChoices, Revision, RunRecord, TestNumber,
    TextDifference, Word, invalid::checked_note,
};
use crate::{
    format::Symbols,
    limits::{MAX_NOTE_CHARS, MAX_VIOLATIONS_PER_RESULT},
    sudoku::{Board, Conflict, Constraints, Position, Violation},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    Incomplete,
    Malformed,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
    /// A program that no runner has finished yet.
    Pending,
    JudgeError,
    OutputLimit,
    /// The submission failed only on what the jury has since corrected.
    Void,
}

impl Verdict {
    /// Whether a submission with this verdict is one of the contestant's tries. A verdict that is not
    /// listed here costs nothing and earns nothing.
    pub fn is_a_try(self) -> bool {
        matches!(
            self,
            Self::Accepted
                | Self::WrongAnswer
                | Self::Incomplete
                | Self::TimeLimit
                | Self::MemoryLimit
                | Self::RuntimeError
                | Self::OutputLimit
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.word().replace('-', " "))
    }
}

/// A wrong board, with the cells that make it so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Evidence {
    pub board: Board,
    /// The test's symbols, in which the board is shown.
    pub symbols: Symbols,
    pub conflicts: Vec<Conflict>,
    pub changed_givens: Vec<Position>,
    /// A copy of the test's constraints, since the test may have been replaced by the time that the board is shown.
    pub constraints: Constraints,
}

impl Evidence {
    pub fn violations(&self) -> impl Iterator<Item = Violation> {
        self.constraints.violations(&self.board).take(MAX_VIOLATIONS_PER_RESULT)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestResult {
    pub test: TestNumber,
    pub verdict: Verdict,
    pub message: String,
    pub evidence: Option<Box<Evidence>>,
    /// Whether the evidence, or some of its conflicts, was left out to keep the submission small.
    pub conflicts_omitted: bool,
    /// Set if a submitted program was run on the test.
    pub run: Option<Box<RunRecord>>,
    /// Set for the first few wrong text answers.
    pub difference: Option<Box<TextDifference>>,
}

/// What a judgement rests on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Findings {
    Graded {
        results: Vec<TestResult>,
        /// The tests that were hidden when the submission was graded.
        hidden: Vec<TestNumber>,
        /// The choices of a rejudge that bear on this submission.
        choices: RejudgeChoices,
    },
    /// A rejudge has left the verdict as it was, on the findings before.
    Kept,
    Overridden {
        reason: String,
    },
    /// A program has not been run. The message is the compiler's or the runner's, or empty while it is pending.
    NotRun {
        message: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Judgement {
    pub time: Moment,
    pub revision: Revision,
    pub verdict: Verdict,
    /// The groups whose tests all passed.
    pub passed: GroupSet,
    pub parts: GroupParts,
    pub findings: Findings,
}

impl Judgement {
    /// A long message is cut and not refused: a compiler may say any amount, and the start is what helps.
    pub fn not_run(verdict: Verdict, message: &str, revision: Revision, time: Moment) -> Self {
        let findings = Findings::NotRun { message: message.chars().take(MAX_NOTE_CHARS).collect() };
        Self { time, revision, verdict, passed: GroupSet::NONE, parts: GroupParts::NONE, findings }
    }

    /// Moves the outcome of a submission that is no try, and so passes no group, to `revision`.
    pub fn kept(outcome: Outcome, revision: Revision, time: Moment) -> Self {
        Self {
            time,
            revision,
            verdict: outcome.verdict,
            passed: GroupSet::NONE,
            parts: GroupParts::NONE,
            findings: Findings::Kept,
        }
    }

    pub fn choices(&self) -> RejudgeChoices {
        match self.findings {
            Findings::Graded { choices, .. } => choices,
            _ => RejudgeChoices::default(),
        }
    }

    pub fn outcome(&self) -> Outcome {
        Outcome { verdict: self.verdict, passed: self.passed, parts: self.parts, revision: self.revision }
    }

    pub fn is_override(&self) -> bool {
        matches!(self.findings, Findings::Overridden { .. })
    }
}

/// The part of a judgement that scoring goes by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Outcome {
    pub verdict: Verdict,
    pub passed: GroupSet,
    pub parts: GroupParts,
    /// The revision whose groups `passed` and `parts` refer to.
    pub revision: Revision,
}

impl Outcome {
    pub fn earned(self) -> Earned {
        Earned { passed: self.passed, parts: self.parts }
    }
}

/// A verdict that the jury gives in place of the judge's.
pub(crate) struct Ruling {
    verdict: Verdict,
    reason: String,
}

impl Ruling {
    pub fn new(verdict: Verdict, reason: String) -> Result<Self, Invalid> {
        let reason = checked_note("reason", reason)?;
        // The verdicts are listed, so that a new one cannot be given by hand until somebody decides that it may.
        match verdict {
            Verdict::Accepted
            | Verdict::WrongAnswer
            | Verdict::Incomplete
            | Verdict::Malformed
            | Verdict::TimeLimit
            | Verdict::MemoryLimit
            | Verdict::RuntimeError
            | Verdict::OutputLimit
            | Verdict::Void
            | Verdict::CompileError => Ok(Self { verdict, reason }),
            Verdict::Pending | Verdict::JudgeError => {
                Err(Invalid::new("verdict", format!("`{verdict}` cannot be given by hand")))
            }
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The judgement passes every group or none.
    pub fn into_judgement(self, time: Moment, revision: Revision) -> Judgement {
        let Self { verdict, reason } = self;
        let passed = if verdict == Verdict::Accepted { GroupSet::ALL } else { GroupSet::NONE };
        Judgement {
            time,
            revision,
            verdict,
            passed,
            parts: GroupParts::NONE,
            findings: Findings::Overridden { reason },
        }
    }
}
