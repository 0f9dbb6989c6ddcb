//! The section "The time bonus".

use super::{Oracle, View};
use crate::{
    model::{
        cases::Case,
        steps::{CONTESTANTS, Times},
    },
    support::v1::Scoring,
};

impl Oracle {
    pub fn bonus_per_minute(&self) -> u32 {
        if self.scoring == Scoring::Puzzle { self.bonus_under_puzzle_scoring } else { 0 }
    }

    pub(super) fn bonus(&self, contestant: &str, last_solve: i64) -> u32 {
        let seconds_left = self.promised_end(contestant) - last_solve;
        (seconds_left.max(0) / 60) as u32 * self.bonus_per_minute()
    }

    pub(super) fn promised_end(&self, contestant: &str) -> i64 {
        self.own_promises.get(contestant).copied().unwrap_or(self.shared_promise)
    }

    /// The end that the present settings would promise.
    fn present_end(&self, contestant: &str) -> i64 {
        match (self.starts.get(contestant), self.duration) {
            (Some(start), Some(duration)) => (start + duration).min(self.times.end),
            _ => self.times.end,
        }
    }

    pub(super) fn promise_present_end(&mut self, contestant: &'static str) {
        self.own_promises.insert(contestant, self.present_end(contestant));
    }

    /// Called before the times become `new`.
    pub(super) fn promise_anew_if_due(&mut self, new: Times) {
        let old = self.times;
        let is_before_the_start = self.now < old.start || self.now < new.start;
        let is_put_off = new.start > old.start && new.end != old.end;
        if is_before_the_start || is_put_off {
            self.shared_promise = new.end;
        }
    }

    pub fn move_bonus(&mut self) {
        let before = self.leaderboard(View::Unfrozen);
        self.shared_promise = self.times.end;
        for contestant in CONTESTANTS {
            if self.starts.contains_key(contestant) {
                self.promise_present_end(contestant);
            }
        }
        self.cases.note_if(self.leaderboard(View::Unfrozen) != before, Case::MoveBonusChangedPoints);
    }

    /// `contestant` has a bonus.
    pub fn note_bonus(&mut self, contestant: &str) {
        let case =
            if self.duration.is_some() { Case::OwnBonusKeptPromise } else { Case::SharedBonusKeptPromise };
        self.cases.note_if(self.promised_end(contestant) != self.present_end(contestant), case);
        self.cases.note_if(self.problems.values().any(|one| one.withdrawn), Case::BonusWithoutWithdrawn);
    }
}
