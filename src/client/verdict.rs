use std::fmt;

use crate::{contest, wire::OnWire};

/// The outcome of grading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every test is right.
    Accepted,
    /// A conflict, a changed given, or a wrong word or sum.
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
    /// One that a later release of the server has added.
    Unknown,
}

const KNOWN: [(Verdict, contest::Verdict); 8] = [
    (Verdict::Accepted, contest::Verdict::Accepted),
    (Verdict::WrongAnswer, contest::Verdict::WrongAnswer),
    (Verdict::Incomplete, contest::Verdict::Incomplete),
    (Verdict::Malformed, contest::Verdict::Malformed),
    (Verdict::TimeLimit, contest::Verdict::TimeLimit),
    (Verdict::MemoryLimit, contest::Verdict::MemoryLimit),
    (Verdict::RuntimeError, contest::Verdict::RuntimeError),
    (Verdict::CompileError, contest::Verdict::CompileError),
];

impl Verdict {
    pub(super) fn from_wire(number: i32) -> Self {
        KNOWN.iter().find(|(_, pure)| pure.number() == number).map_or(Self::Unknown, |&(verdict, _)| verdict)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match KNOWN.iter().find(|(verdict, _)| verdict == self) {
            Some((_, pure)) => pure.fmt(f),
            None => f.write_str("unknown"),
        }
    }
}
