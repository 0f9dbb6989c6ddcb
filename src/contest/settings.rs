use super::{ContestId, Entry, Invalid, Moment, Scoring, Timing};
use crate::limits::MAX_PENALTY_MINUTES;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Public,
    Participants,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ContestSettings {
    pub id: ContestId,
    pub title: String,
    pub start: Moment,
    pub end: Moment,
    pub freeze: Option<Moment>,
    pub scoring: Scoring,
    pub penalty_minutes: u32,
    pub visibility: Visibility,
    pub unfrozen: bool,
}

impl ContestSettings {
    pub const DEFAULT_PENALTY_MINUTES: u32 = 20;

    pub fn checked(self) -> Result<Self, Invalid> {
        if self.end <= self.start {
            return Err(Invalid::new(
                "end_time",
                format!("{} is not after the start, {}", self.end, self.start),
            ));
        }
        if let Some(freeze) = self.freeze.filter(|freeze| !(self.start..=self.end).contains(freeze)) {
            return Err(Invalid::new(
                "freeze_time",
                format!(
                    "{freeze} is not between {} and {}; move the freeze, or take it away",
                    self.start, self.end
                ),
            ));
        }
        if self.penalty_minutes > MAX_PENALTY_MINUTES {
            return Err(Invalid::past_limit("penalty_minutes", MAX_PENALTY_MINUTES));
        }
        Ok(self)
    }

    /// Whether `entry` is ranked.
    pub fn counts(&self, entry: &Entry) -> bool {
        entry.timing == Timing::InContest && (self.start..self.end).contains(&entry.time)
    }

    /// Whether the public is kept from verdicts of this time.
    pub fn is_frozen_at(&self, time: Moment) -> bool {
        !self.unfrozen && self.freeze.is_some_and(|freeze| freeze <= time)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Announcement {
    /// From 1.
    pub number: u32,
    pub time: Moment,
    pub text: String,
}
