//! The verdicts, as a program that uses the client sees them.

use std::fmt;

use crate::{contest, wire::OnWire};

/// The outcome of grading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every test is right.
    Accepted,
    /// An answer has a conflict, a changed given, or a wrong word or sum.
    WrongAnswer,
    /// A board keeps the givens and is valid, but has empty cells.
    Incomplete,
    /// An answer cannot be read, or is missing. It costs no try.
    Malformed,
    /// A run took too long.
    TimeLimit,
    /// A run took too much memory.
    MemoryLimit,
    /// A run did not exit with 0.
    RuntimeError,
    /// The program did not build. It costs no try.
    CompileError,
    /// The server gave a verdict that was added after this release of the client.
    Unknown,
    /// The program has not been run yet. [`Client::wait_for_verdict`](super::Client::wait_for_verdict) waits until it has.
    Pending,
    /// The judge failed to run a program. It costs no try.
    JudgeError,
    /// A program printed too much, or filled its scratch folder.
    OutputLimit,
    /// The submission failed only on what the jury has since corrected. It costs no try.
    Void,
}

/// Pairs each verdict except `Unknown` with the judge's internal one, which supplies its wire number and its name.
const KNOWN: [(Verdict, contest::Verdict); 12] = [
    (Verdict::Accepted, contest::Verdict::Accepted),
    (Verdict::WrongAnswer, contest::Verdict::WrongAnswer),
    (Verdict::Incomplete, contest::Verdict::Incomplete),
    (Verdict::Malformed, contest::Verdict::Malformed),
    (Verdict::TimeLimit, contest::Verdict::TimeLimit),
    (Verdict::MemoryLimit, contest::Verdict::MemoryLimit),
    (Verdict::RuntimeError, contest::Verdict::RuntimeError),
    (Verdict::CompileError, contest::Verdict::CompileError),
    (Verdict::Pending, contest::Verdict::Pending),
    (Verdict::JudgeError, contest::Verdict::JudgeError),
    (Verdict::OutputLimit, contest::Verdict::OutputLimit),
    (Verdict::Void, contest::Verdict::Void),
];

impl Verdict {
    pub(super) fn from_wire(number: i32) -> Self {
        for (public, internal) in KNOWN {
            if internal.number() == number {
                return public;
            }
        }
        Self::Unknown
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (public, internal) in KNOWN {
            if public == *self {
                return internal.fmt(f);
            }
        }
        f.write_str("unknown")
    }
}
