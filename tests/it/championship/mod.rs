//! An online championship: a window for each solver, the time bonus, registration, answer keys and series.

mod answer_keys;
mod privacy;
mod registration;
mod series;
mod windows;

use prost_types::Duration;

use crate::support::*;

const DAY: i64 = 86_400;
const WEEKEND: i64 = 2 * DAY;
const WINDOW: i64 = 90 * 60;

/// Ninety minutes each, within a weekend.
fn weekend(scoring: v1::Scoring) -> v1::Contest {
    v1::Contest {
        end_time: at(WEEKEND),
        duration: Some(Duration { seconds: WINDOW, nanos: 0 }),
        ..scored(scoring)
    }
}

fn with_bonus() -> v1::Contest {
    v1::Contest { bonus_per_minute: 10, ..weekend(v1::Scoring::Puzzle) }
}

const SCORINGS: [v1::Scoring; 3] = [v1::Scoring::Icpc, v1::Scoring::Ioi, v1::Scoring::Puzzle];

fn window(start: i64, end: i64) -> v1::Window {
    window_with_bonus_end(start, end, end)
}

fn window_with_bonus_end(start: i64, end: i64, bonus_end: i64) -> v1::Window {
    v1::Window { start_time: at(start), end_time: at(end), bonus_end_time: at(bonus_end) }
}

impl Judge {
    /// Moves the clock, and starts with the contestant's own token.
    async fn begin(&self, second: i64, contestant: &str) -> v1::Window {
        self.set_time(second);
        self.by(contestant).start().await.unwrap()
    }
}
