//! What kind of call a path names, which decides the limits that it meets.

use super::bodies::{Overflow, Pace};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CallKind {
    /// Changes nothing and is soon answered, so it can wait its turn or be refused at any point.
    Read,
    LeaderboardWatch,
    HealthWatch,
    Reflection,
    Other,
}

impl CallKind {
    pub fn of(path: &str) -> Self {
        match path.rsplit_once('/').unwrap_or_default() {
            ("/sudoku_judge.v1.ContestService", "WatchLeaderboard") => Self::LeaderboardWatch,
            ("/grpc.health.v1.Health", "Watch") => Self::HealthWatch,
            (service, _) if service.starts_with("/grpc.reflection.") => Self::Reflection,
            (_, method) if method.starts_with("Get") || method.starts_with("List") => Self::Read,
            _ => Self::Other,
        }
    }

    pub fn stays_open(self) -> bool {
        matches!(self, Self::LeaderboardWatch | Self::HealthWatch | Self::Reflection)
    }

    pub fn pace(self) -> Pace {
        if self == Self::Reflection { Pace::AtLeisure } else { Pace::Prompt }
    }

    pub fn overflow(self) -> Overflow {
        match self {
            Self::Read | Self::Reflection => Overflow::Refuse,
            Self::HealthWatch | Self::Other => Overflow::Send,
            Self::LeaderboardWatch => Overflow::NotCounted,
        }
    }
}
