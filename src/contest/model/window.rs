//! The time in which a contestant competes. [`ContestSettings::window_of`] alone works it out.

use super::{ContestSettings, Moment, OwnClock, Participant, SubmissionSummary, Timing};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window {
    pub start: Moment,
    /// The first time that is practice.
    pub end: Moment,
    /// The end that was promised when the window began.
    pub bonus_end: Moment,
    /// Whether the contest's end cuts the window short.
    pub is_cut_short: bool,
}

impl Window {
    pub fn contains(self, time: Moment) -> bool {
        (self.start..self.end).contains(&time)
    }
}

impl ContestSettings {
    /// Returns `clock` as it is after a start at `time`. `store::starts` repeats this rule in SQL.
    pub fn start_clock(&self, clock: OwnClock, time: Moment) -> OwnClock {
        let bonus_end = self.duration.map_or(self.end, |duration| time.plus(duration).min(self.end));
        OwnClock { start: Some(time), bonus_end: Some(bonus_end), ..clock }
    }

    /// Without a duration, the window is the contest's own times. With one, a contestant has no window until they start.
    pub fn window_of(&self, participant: &Participant) -> Option<Window> {
        self.window_by(participant.clock)
    }

    pub(in crate::contest) fn window_by(&self, clock: OwnClock) -> Option<Window> {
        let Some(duration) = self.duration else {
            // A contestant who started before the duration was taken away keeps their own promise.
            let own_promise = clock.bonus_end.filter(|&end| self.start < end);
            let bonus_end = own_promise.or(self.promised_end).unwrap_or(self.end);
            return Some(Window { start: self.start, end: self.end, bonus_end, is_cut_short: false });
        };
        let start = clock.start?;
        let full_end = start.plus(duration).plus(clock.extension);
        // The contest has been postponed until after this window, so the contestant may start again.
        if full_end <= self.start {
            return None;
        }
        let end = full_end.min(self.end).max(start);
        let bonus_end = clock.bonus_end.unwrap_or(start.plus(duration).min(end));
        Some(Window { start, end, bonus_end, is_cut_short: end < full_end })
    }

    /// Where `time` would lie if `window` had begun with the contest. Scores use this time, so that it does not matter
    /// when somebody plays.
    pub fn contest_time(&self, window: Window, time: Moment) -> Moment {
        self.start.plus(time.since(window.start))
    }

    /// Whether `submission` is ranked: it was in time when it arrived, and still is after any change of the times.
    pub fn counts(&self, participant: &Participant, submission: &SubmissionSummary) -> bool {
        submission.timing == Timing::InContest
            && self.start <= submission.time
            && self.window_of(participant).is_some_and(|window| window.contains(submission.time))
    }

    /// Whether `reader` may see other people's results at `time`. The jury always may.
    pub fn shows_results_to(&self, reader: Option<&Participant>, time: Moment) -> bool {
        let own_window = reader.and_then(|reader| self.window_of(reader));
        self.duration.is_none() || self.end <= time || own_window.is_some_and(|window| window.end <= time)
    }
}
