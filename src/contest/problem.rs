use std::{num::NonZeroU32, sync::Arc};

use super::{GroupSet, ProblemId, Scoring, Secret, TestSet};

const DEFAULT_POINTS: u32 = 100;
/// A score tells a contestant which groups passed, so yes-or-no answers could be found by trying.
const DEFAULT_TRIES_AT_WORDS: NonZeroU32 = NonZeroU32::new(10).unwrap();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    Solve,
    Solved,
    Valid,
    Euler,
}

impl ProblemKind {
    pub fn asks_for_words(self) -> bool {
        matches!(self, Self::Solved | Self::Valid)
    }

    /// How this kind says yes or no.
    pub fn word(self, yes: bool) -> &'static str {
        match (self, yes) {
            (Self::Valid, true) => "true",
            (Self::Valid, false) => "false",
            (_, true) => "YES",
            (_, false) => "NO",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feedback {
    Full,
    VerdictOnly,
}

impl Feedback {
    /// Naming the test whose yes or no is wrong gives its answer away.
    pub fn default_for(kind: ProblemKind) -> Self {
        if kind.asks_for_words() { Self::VerdictOnly } else { Self::Full }
    }
}

/// What a run may use on one test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RunLimits {
    pub time_ms: u32,
    pub memory_mb: u32,
}

impl RunLimits {
    pub const DEFAULT: Self = Self { time_ms: 2_000, memory_mb: 64 };

    pub fn memory_bytes(self) -> u64 {
        u64::from(self.memory_mb) << 20
    }
}

/// What an admin states of a problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ProblemSettings {
    pub id: ProblemId,
    pub title: String,
    pub kind: ProblemKind,
    pub statement: String,
    pub points: Option<u32>,
    pub limits: RunLimits,
    /// 0 lifts the cap that would apply by default.
    pub max_tries: Option<u32>,
    pub feedback: Feedback,
}

#[derive(Debug, Clone)]
pub(crate) struct Problem {
    pub settings: ProblemSettings,
    /// Set if each contestant gets their own disguise of the puzzles.
    pub secret: Option<Secret>,
    pub tests: Arc<TestSet>,
}

impl Problem {
    pub fn points(&self) -> u32 {
        self.settings.points.or_else(|| self.tests.stated_points()).unwrap_or(DEFAULT_POINTS)
    }

    /// What passing these groups earns under IOI scoring. It is rounded once, so all of them earn everything.
    pub fn points_for(&self, passed: GroupSet) -> u32 {
        let (earned, all) = (self.tests.weight(passed), self.tests.weight(GroupSet::ALL));
        (u64::from(self.points()) * earned).checked_div(all).map_or(0, |points| points as u32)
    }

    pub fn max_tries(&self, scoring: Scoring) -> Option<NonZeroU32> {
        match self.settings.max_tries {
            Some(stated) => NonZeroU32::new(stated),
            None => (scoring == Scoring::Ioi && self.settings.kind.asks_for_words())
                .then_some(DEFAULT_TRIES_AT_WORDS),
        }
    }
}
