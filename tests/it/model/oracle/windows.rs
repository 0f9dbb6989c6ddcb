//! The section "Windows".

use std::ops::Range;

use super::{Oracle, Refusal, Submission, View};
use crate::{
    model::{
        cases::Case,
        steps::{CONTESTANTS, Times},
    },
    support::{at, v1},
};

impl Oracle {
    fn extension(&self, contestant: &str) -> i64 {
        self.extensions.get(contestant).copied().unwrap_or(0)
    }

    pub(super) fn window(&self, contestant: &str) -> Option<Range<i64>> {
        let Some(duration) = self.duration else { return Some(self.times.start..self.times.end) };
        let start = *self.starts.get(contestant)?;
        let end = (start + duration + self.extension(contestant)).min(self.times.end).max(start);
        (end > self.times.start).then_some(start..end)
    }

    pub fn window_message(&self, contestant: &str) -> Option<v1::Window> {
        self.window(contestant).map(|window| v1::Window {
            start_time: at(window.start),
            end_time: at(window.end),
            bonus_end_time: at(self.promised_end(contestant)),
        })
    }

    pub fn start(&mut self, contestant: &'static str, time: i64) -> Result<v1::Window, Refusal> {
        self.duration.ok_or("SHARED_CLOCK")?;
        if self.window(contestant).is_none() {
            if self.disqualified.contains(contestant) {
                return Err("DISQUALIFIED");
            }
            if time < self.times.start {
                return Err("NOT_STARTED");
            }
            if time >= self.times.end {
                return Err("ENDED");
            }
            self.starts.insert(contestant, time);
            self.promise_present_end(contestant);
        }
        Ok(self.window_message(contestant).unwrap())
    }

    pub fn extend(&mut self, contestant: &'static str, seconds: i64) -> Result<Option<v1::Window>, Refusal> {
        self.duration.ok_or("SHARED_CLOCK")?;
        let extension = self.extension(contestant) + seconds;
        if extension < 0 {
            return Err("INVALID_FIELD");
        }
        self.extensions.insert(contestant, extension);
        Ok(self.window_message(contestant))
    }

    /// Gives the number of windows that were running, without those of the disqualified.
    pub fn extend_all(&mut self, seconds: i64) -> Result<u32, Refusal> {
        let running: Vec<_> =
            CONTESTANTS.into_iter().filter(|one| self.is_in_window(one, self.now)).collect();
        let latest_end =
            running.iter().map(|one| self.window(one).unwrap().end).max().ok_or("NO_WINDOW_RUNNING")?;
        let end = self.times.end.max(latest_end + seconds);
        if self.duration.is_some() {
            for &contestant in &running {
                self.extensions.insert(contestant, (self.extension(contestant) + seconds).max(0));
            }
            self.cases.note(Case::ExtendedAllOwnWindows);
            self.cases.note_if(end > self.times.end, Case::ExtendingAllMovedEnd);
        } else {
            self.cases.note(Case::ExtendedSharedClock);
        }
        self.change_times(Times { end, ..self.times });
        Ok(running.iter().filter(|one| !self.disqualified.contains(*one)).count() as u32)
    }

    pub(super) fn is_in_window(&self, contestant: &str, time: i64) -> bool {
        self.window(contestant).is_some_and(|window| window.contains(&time))
    }

    /// A `reader` of `None` is a stranger.
    pub(super) fn has_started(&self, reader: Option<&str>, time: i64) -> bool {
        let own_start = reader.and_then(|contestant| self.window(contestant)).map(|window| window.start);
        let has_own_start = own_start.is_some_and(|start| start <= time);
        time >= self.times.start && (self.duration.is_none() || has_own_start || time >= self.times.end)
    }

    pub(super) fn elapsed(&self, submission: &Submission) -> i64 {
        submission.time - self.window(submission.contestant).unwrap().start
    }

    pub fn leaderboard_for(&self, reader: Option<&str>) -> Vec<v1::LeaderboardRow> {
        let mut rows = self.leaderboard(View::Public);
        let own_window = reader.and_then(|contestant| self.window(contestant));
        let has_finished = own_window.is_some_and(|window| window.end <= self.now);
        if self.duration.is_some() && self.now < self.times.end && !has_finished {
            rows.retain(|row| Some(&*row.participant_id) == reader);
            for row in &mut rows {
                row.rank = 0;
                row.cells.iter_mut().for_each(|cell| cell.first_to_solve = false);
            }
        }
        if !self.has_started(reader, self.now) {
            rows.iter_mut().for_each(|row| row.cells.clear());
        }
        rows
    }

    pub fn is_cut_short(&self, contestant: &str) -> bool {
        self.duration
            .zip(self.starts.get(contestant))
            .is_some_and(|(length, start)| start + length > self.times.end)
    }

    pub fn has_used_extension(&self, contestant: &str) -> bool {
        let mut counting =
            self.submissions.iter().filter(|one| one.contestant == contestant && self.counts(one));
        self.duration.is_some_and(|duration| counting.any(|one| self.elapsed(one) >= duration))
    }
}
