//! Whether a start or a submission is taken and whether it counts: the rules of time, tries and disqualification.

use std::{collections::BTreeSet, num::NonZeroU32};

use super::{
    Contest, ContestSettings, Corrections, Moment, Participant, ParticipantSlot, Problem, SubmissionId,
    SubmissionSummary, Timing, Verdict, Window,
};

/// Why a contestant may not start or submit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    Disqualified,
    NotStarted { start: Moment },
    WindowNotStarted,
    Ended { end: Moment },
    SharedClock,
    Withdrawn,
    NoTriesLeft { max_tries: NonZeroU32 },
}

/// Decides on a submission that is made at `time`.
///
/// `tries_used` returns the participant's [`count_tries`] at this problem, and is called only if the problem has a cap.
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
    require_started(contest, Some(participant), time)?;
    if problem.is_withdrawn {
        return Err(Refusal::Withdrawn);
    }
    if !contest.window_of(participant).is_some_and(|window| window.contains(time)) {
        return Ok(Timing::Practice);
    }
    if let Some(max_tries) = contest.scoring.max_tries(problem)
        && tries_used() >= max_tries.get()
    {
        return Err(Refusal::NoTriesLeft { max_tries });
    }
    Ok(Timing::InContest)
}

/// The window that a contestant has once they have asked to start at `time`. Only their first start counts.
pub(crate) fn admit_start(
    contest: &ContestSettings,
    contestant: &Participant,
    time: Moment,
) -> Result<Window, Refusal> {
    if contest.duration.is_none() {
        return Err(Refusal::SharedClock);
    }
    if let Some(window) = contest.window_of(contestant) {
        return Ok(window);
    }
    if contestant.disqualified {
        return Err(Refusal::Disqualified);
    }
    if time < contest.start {
        return Err(Refusal::NotStarted { start: contest.start });
    }
    if time >= contest.end {
        return Err(Refusal::Ended { end: contest.end });
    }
    contest.window_by(contest.start_clock(contestant.clock, time)).ok_or(Refusal::WindowNotStarted)
}

/// Before their start, a contestant may neither submit nor read the problems. Somebody who never starts, or who is no
/// participant, has to wait for the contest's end.
pub(crate) fn require_started(
    contest: &ContestSettings,
    participant: Option<&Participant>,
    time: Moment,
) -> Result<(), Refusal> {
    if time < contest.start {
        return Err(Refusal::NotStarted { start: contest.start });
    }
    let own_window = participant.and_then(|participant| contest.window_of(participant));
    let has_begun = own_window.is_some_and(|window| window.start <= time);
    if has_begun || contest.duration.is_none() || contest.end <= time {
        Ok(())
    } else {
        Err(Refusal::WindowNotStarted)
    }
}

/// How many of `submissions` count against a cap on tries.
///
/// Tries after an accepted one count too. Otherwise the number of a contestant's pending submissions
/// could tell rivals that a frozen one was accepted.
pub(crate) fn count_tries<'a>(
    contest: &ContestSettings,
    participant: &Participant,
    submissions: impl IntoIterator<Item = &'a SubmissionSummary>,
) -> u32 {
    submissions.into_iter().filter(|submission| is_counted_try(contest, participant, submission)).count()
        as u32
}

/// The submissions that `corrections` would turn into tries beyond their problem's cap.
///
/// A malformed submission costs no try, so a contestant may have sent any number of them. Submissions that are tries, or
/// were until they became void, keep their places, and the others use up the remaining tries in order. `history_of` returns a contestant with their
/// submissions in that order.
pub(crate) fn corrections_past_max_tries<'a, Own: Iterator<Item = &'a SubmissionSummary>>(
    contest: &Contest,
    corrections: &Corrections,
    history_of: impl Fn(ParticipantSlot) -> Option<(&'a Participant, Own)>,
) -> BTreeSet<SubmissionId> {
    let settings = &contest.settings;
    let has_cap =
        |slot| contest.problem(slot).is_some_and(|problem| settings.scoring.max_tries(problem).is_some());
    let were_free = corrections
        .iter()
        .map(|correction| &correction.before)
        .filter(|before| !before.outcome.verdict.is_a_try() && has_cap(before.problem));
    let contestants: BTreeSet<_> = were_free.map(|before| before.participant).collect();
    let mut refused = BTreeSet::new();
    for (contestant, submissions) in contestants.into_iter().filter_map(history_of) {
        let tries_afterwards = submissions
            .filter(|before| is_counted_try(settings, contestant, &corrections.applied_to(before)));
        let (old_tries, new_tries): (Vec<&SubmissionSummary>, Vec<_>) =
            tries_afterwards.partition(|before| {
                before.outcome.verdict == Verdict::Void || is_counted_try(settings, contestant, before)
            });
        let mut tries_used = vec![0; contest.slot_count()];
        for submission in old_tries {
            tries_used[submission.problem.index()] += 1;
        }
        for submission in new_tries {
            let used = &mut tries_used[submission.problem.index()];
            let max_tries =
                contest.problem(submission.problem).and_then(|problem| settings.scoring.max_tries(problem));
            if max_tries.is_some_and(|max_tries| *used >= max_tries.get()) {
                refused.insert(submission.id);
            } else {
                *used += 1;
            }
        }
    }
    refused
}

fn is_counted_try(
    contest: &ContestSettings,
    participant: &Participant,
    submission: &SubmissionSummary,
) -> bool {
    // A pending program holds a try, or a contestant could pass the cap by submitting faster than the runners run.
    contest.counts(participant, submission)
        && (submission.outcome.verdict.is_a_try() || submission.is_pending())
}
