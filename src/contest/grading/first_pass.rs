//! The first pass of grading, which reads a submission's answers and checks its runs against the limits.
//!
//! This pass is given parsed inputs and never expected answers, so nothing that it finds reveals which answers are right.

use encoding_rs::Encoding;

use super::{
    compare::Failure,
    parse::{ParsedAnswer, parse_under},
};
use crate::{
    contest::{Answer, ParsedInput, ProblemKind, ProblemSettings, RunLimits, RunReport, Verdict},
    format::ChosenEncoding,
};

/// What it means if a test has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Omission {
    Wrong,
    Malformed,
    /// The test was not run. That is allowed if an earlier test turns out to have failed.
    LeftOut,
}

/// What the first pass makes of one test.
pub(super) enum Reading {
    Parsed(ParsedAnswer),
    Failed(Failure),
    LeftOut,
}

impl Reading {
    pub fn is_malformed(&self) -> bool {
        matches!(self, Self::Failed(failure) if failure.verdict == Verdict::Malformed)
    }
}

/// Reads the answer to each input, in order.
pub(super) fn read_answers<'a>(
    settings: &ProblemSettings,
    encoding: Option<&'static Encoding>,
    mut omission: Omission,
    answered: impl Iterator<Item = (&'a ParsedInput, Option<&'a Answer>)>,
) -> Vec<Reading> {
    let read = |(parsed, answer): (&ParsedInput, Option<&Answer>)| {
        let Some(answer) = answer else {
            return match omission {
                Omission::Wrong => Reading::Failed(Failure::no_answer(Verdict::WrongAnswer)),
                Omission::Malformed => Reading::Failed(Failure::no_answer(Verdict::Malformed)),
                Omission::LeftOut => Reading::LeftOut,
            };
        };
        let parsed = read_answer(settings, encoding, parsed, answer);
        // Anybody may stop running a program after a failure that shows without the expected answer.
        if parsed.is_err() && answer.run.is_some() && omission == Omission::Malformed {
            omission = Omission::LeftOut;
        }
        parsed.map_or_else(Reading::Failed, Reading::Parsed)
    };
    answered.map(read).collect()
}

pub(super) fn read_answer(
    settings: &ProblemSettings,
    encoding: Option<&'static Encoding>,
    parsed: &ParsedInput,
    answer: &Answer,
) -> Result<ParsedAnswer, Failure> {
    if let Some(run) = answer.run {
        check_run(run, settings.limits)?;
    } else if settings.kind == ProblemKind::Text
        && let Some(bytes) = answer.content.text_bytes()
        && has_unknown_encoding(bytes, encoding)
    {
        let message = "neither the file nor the contest states the file's encoding; save it as UTF-8";
        return Err(Failure::new(Verdict::Malformed, message));
    }
    // A person's slip in typing is forgiven, but a program that prints nonsense is wrong.
    let verdict_if_unreadable = if answer.run.is_some() { Verdict::WrongAnswer } else { Verdict::Malformed };
    parse_under(settings, encoding, parsed, &answer.content)
        .map_err(|message| Failure::new(verdict_if_unreadable, message))
}

/// UTF-16 without a byte order mark may be valid UTF-8, but then its text has zeros.
fn has_unknown_encoding(bytes: &[u8], stated: Option<&'static Encoding>) -> bool {
    let has_zeros = Encoding::for_bom(bytes).is_none() && bytes.contains(&0);
    has_zeros || matches!(ChosenEncoding::of(bytes, stated), Ok(ChosenEncoding::Guessed(_)))
}

pub(super) fn check_run(run: RunReport, limits: RunLimits) -> Result<(), Failure> {
    if run.time_ms > limits.time_ms {
        let message = format!("{} ms, where the limit is {}", run.time_ms, limits.time_ms);
        return Err(Failure::new(Verdict::TimeLimit, message));
    }
    if run.memory_bytes > limits.memory_bytes() {
        let used_mb = run.memory_bytes.div_ceil(1 << 20);
        let message = format!("{used_mb} MB, where the limit is {}", limits.memory_mb);
        return Err(Failure::new(Verdict::MemoryLimit, message));
    }
    if run.exit_status != 0 {
        return Err(Failure::new(Verdict::RuntimeError, format!("exit status {}", run.exit_status)));
    }
    Ok(())
}
