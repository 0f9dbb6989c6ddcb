//! Whether a submission is taken and whether it counts: the rules of time, tries and disqualification.

use std::num::NonZeroU32;

use super::{ContestSettings, Moment, Participant, Problem, SubmissionSummary, Timing};

/// Why a contestant may not submit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    Disqualified,
    NotStarted { start: Moment },
    NoTriesLeft { max_tries: NonZeroU32 },
}

/// Decides on a submission that is made at `time`.
///
/// `tries_used` gives the participant's [`count_tries`] at this problem. It is called only if the problem
/// has a cap, because it walks through their submissions.
pub(crate) fn admit(
    contest: &ContestSettings,
    participant: &Participant,
    problem: &Problem,
    time: Moment,
    tries_used: impl FnOnce() -> u32,
) -> Result<Timing, Refusal> {
    if participant.disqualified {
        return Err(Refusal::Disqualified);
    }
    require_started(contest, time)?;
    if !contest.window().contains(&time) {
        return Ok(Timing::Practice);
    }
    if let Some(max_tries) = contest.scoring.max_tries(problem)
        && tries_used() >= max_tries.get()
    {
        return Err(Refusal::NoTriesLeft { max_tries });
    }
    Ok(Timing::InContest)
}

/// Before the start, a contestant may neither submit nor read the problems.
pub(crate) fn require_started(contest: &ContestSettings, time: Moment) -> Result<(), Refusal> {
    let start = contest.window().start;
    if time < start { Err(Refusal::NotStarted { start }) } else { Ok(()) }
}

/// How many of `submissions` count against a cap on tries.
///
/// Tries after an accepted one count too. Otherwise the number of a contestant's pending submissions
/// could tell rivals that a frozen one was accepted.
pub(crate) fn count_tries<'a>(
    contest: &ContestSettings,
    submissions: impl IntoIterator<Item = &'a SubmissionSummary>,
) -> u32 {
    let tries = submissions
        .into_iter()
        .filter(|submission| contest.counts(submission) && submission.verdict.is_a_try());
    tries.count() as u32
}
